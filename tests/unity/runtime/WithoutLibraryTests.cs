using System;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>scripts/test-unity runs these in processes of their own, with a library that is missing or wrong.</summary>
    [Category("WithoutLibrary")]
    public sealed class WithoutLibraryTests : Game
    {
        private static string Cause => Environment.GetEnvironmentVariable("AREA_TRIGGERS_EXPECTED_ERROR");

        [Test]
        public void Each_Play_gives_one_error_that_says_what_to_do_and_the_game_goes_on()
        {
            TrackedBody point = CreatePoint(Inside);
            point.MarkTeleported();
            Create("Sound", default, Area).AddComponent<AreaSound>();
            SceneWorld.ShiftOrigin(Vector3.one);
            Frames(3);
            Assert.That(Area.ContainsPoint(Inside) || Area.IsOccupied, Is.False);
            ExpectLogged(LogType.Error, Cause, "restart the editor");

            EditorLifetime.StopPlaying(keepScene: true);
            Engine.EnterPlayMode();
            ExpectLogged(LogType.Error, Cause);
        }

        [Test]
        public void A_world_cannot_be_made()
        {
            Engine.Log.Clear();
            WorldException refusal = Assert.Throws<WorldException>(() => new World().Dispose());
            Assert.That(refusal.Kind, Is.EqualTo(ErrorKind.Library));
        }
    }
}
