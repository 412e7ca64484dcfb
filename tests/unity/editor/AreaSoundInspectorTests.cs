using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class AreaSoundInspectorTests : EditorFixture
    {
        [TestCase(true)]
        [TestCase(false)]
        public void ASoundWarnsUntilItHasAnAreaOrIsTheChildOfOne(bool asChild)
        {
            AreaSound sound = new GameObject("Water").AddComponent<AreaSound>();
            Session.Select(sound);
            Assert.That(Inspector.Texts(RowKind.Field), Has.Member("fadeDistance"));
            Assert.That(Warnings.Single(), Contains.Substring("no area"));

            sound.transform.SetParent(asChild ? Area.transform : null);
            sound.Area = asChild ? null : Area;
            Assert.That(Warnings, Is.Empty);
        }

        [Test]
        public void ASoundOnTheAreasOwnObjectIsAnError()
        {
            Session.Select(Area.gameObject.AddComponent<AreaSound>());
            Assert.That(Warnings.Single(), Contains.Substring("Put it on a child object"));
        }
    }
}
