using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class VolumeTests : EditorFixture
    {
        [Test]
        public void ATranslucentBlueVolumeShowsFromTheThirdPointOn()
        {
            CtrlClick(At(0, 0), At(6, 0));
            Assert.That(Scene.DrawGizmos(Area), Is.Empty);

            CtrlClick(At(0, 4));
            Assert.That(FacesAt(Area.Top).Sum(Flat.Area), Is.EqualTo(12).Within(0.01));
            Assert.That(FacesAt(Area.Bottom).Sum(Flat.Area), Is.EqualTo(12).Within(0.01));
            Color color = Scene.DrawGizmos(Area).First(stroke => stroke.Kind == StrokeKind.Face).Color;
            Assert.That(color.b > color.r + color.g && color.a is > 0 and < 0.5f);
        }

        [Test]
        public void AHoleIsCutOutAndHasWalls()
        {
            Area.SetOutline(Flat.Square(5), Flat.Square(1));
            Assert.That(FacesAt(Area.Top).Sum(Flat.Area), Is.EqualTo(96));
            float walls = VolumeFaces().Where(face => face[0].y != face[2].y).Sum(wall => (wall[1] - wall[0]).magnitude);
            Assert.That(walls, Is.EqualTo(48));
        }

        [Test]
        public void TheVolumeShowsWhileUnselectedAndCanBeHidden()
        {
            MakeSquare();
            Session.Select();
            Assert.That(VolumeFaces().Length, Is.EqualTo(6));

            Session.Select(Area);
            Inspector.Edit("showVolume", field => field.boolValue = false);
            Assert.That(Scene.DrawGizmos(Area), Is.Empty);
        }

        [Test]
        public void TheVolumeFollowsTheListUndoAndTheTransform()
        {
            MakeSquare();
            Assert.That(FacesAt(Area.Top).Sum(Flat.Area), Is.EqualTo(100));
            Inspector.Edit("outline", list => list.DeleteArrayElementAtIndex(0));
            Assert.That(FacesAt(Area.Top).Sum(Flat.Area), Is.EqualTo(50));
            UndoHistory.Undo();
            Area.transform.position = At(0, 0, 7);
            Area.transform.localScale = new Vector3(-2, 1, 1);
            Assert.That(FacesAt(Area.Top + 7).Sum(Flat.Area), Is.EqualTo(200));
        }

        [Test]
        public void EditingAddsNothingToTheObjectThatCouldReachABuild()
        {
            CtrlClick(At(0, 0), At(6, 0), At(0, 4));
            Assert.That(VolumeFaces(), Is.Not.Empty);
            var components = new List<Component>();
            Area.GetComponentsInChildren(true, components);
            Assert.That(components, Is.EquivalentTo(new Component[] { Area.transform, Area }));
        }
    }
}
