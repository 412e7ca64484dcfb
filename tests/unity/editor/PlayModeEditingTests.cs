using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    /// <summary>The editor beside a running game, with the real native library.</summary>
    public sealed class PlayModeEditingTests : EditorFixture
    {
        [Test]
        public void AnOutlineThatWasClickedTogetherReportsARigidbodyOnPlay()
        {
            Area.transform.position = At(0, 0, 12);
            Scene.Ground = new Plane(Vector3.up, Vector3.zero);
            CtrlClick(At(-5, -5), At(5, -5), At(0, 5));
            var crate = new GameObject("Crate");
            crate.AddComponent<BoxCollider>();
            crate.AddComponent<Rigidbody>();
            Play();
            Assert.That(Inspector.Texts(RowKind.Object), Is.EqualTo(new[] { "Crate" }));
            Assert.That(Engine.Log, Is.Empty);
        }

        [Test]
        public void OccupantsAndVisitsShowLiveAndOnlyInPlayMode()
        {
            MakeSquare();
            GameObject otter = AddBody("Otter", At(0, 0));
            Assert.That(Inspector.Texts(RowKind.Label), Is.Empty);
            Assert.That(Inspector.RepaintsConstantly, Is.False);

            Play();
            Assert.That(Inspector.RepaintsConstantly);
            Assert.That(Inspector.ValueOf("Otter"), Is.SameAs(otter));
            Assert.That(Inspector.ValueOf("Visits"), Is.EqualTo("1"));

            Object.DestroyImmediate(otter);
            Assert.That(Inspector.Texts(RowKind.Object), Is.EqualTo(new[] { "None" }));
            Engine.Frame();
            Assert.That(Inspector.ValueOf("Occupants"), Is.EqualTo("0"));
            Assert.That(Inspector.Texts(RowKind.Object), Is.Empty);
        }

        [Test]
        public void ACrowdIsCountedInFullButListedInPart()
        {
            MakeSquare();
            for (int i = 0; i < 60; i++)
            {
                AddBody("Fish", At(0, 0));
            }

            Play();
            Assert.That(Inspector.ValueOf("Occupants"), Is.EqualTo("60"));
            Assert.That(Inspector.Texts(RowKind.Object), Has.Length.EqualTo(50));
            Assert.That(Inspector.ValueOf("Not Listed"), Is.EqualTo("10"));
        }

        [Test]
        public void ADragAndItsUndoGiveAnExitAndAnEnter()
        {
            MakeSquare();
            AddBody("Otter", At(4, 4));
            Play();
            var events = new List<string>();
            Area.Entered += _ => events.Add("enter");
            Area.Exited += contact => events.Add($"exit {contact.Reason}");

            Scene.Drag(At(5, 5), At(1, 1));
            Engine.Frame();
            UndoHistory.Undo();
            Engine.Frame();
            Assert.That(events, Is.EqualTo(new[] { "exit Left", "enter" }));
        }

        [Test]
        public void DrawingAHoleAroundAnOccupantLogsNothingAndPutsItOut()
        {
            MakeSquare();
            AddBody("Otter", At(0, 0));
            Play();
            Inspector.Press("Add Hole");
            foreach (Vector3 corner in new[] { At(-2, -2), At(2, -2), At(0, 2) })
            {
                Engine.Frame();
                Assert.That(Area.IsOccupied);
                CtrlClick(corner);
            }

            Engine.Frame();
            Assert.That(Area.IsOccupied, Is.False);
            Assert.That(Engine.Log, Is.Empty);
        }

        [Test]
        public void AHoleInALineCutsNothingOut()
        {
            Area.SetOutline(Flat.Square(5), Flat.Ring(-1, -1, 0, 0, 1, 1));
            Play();
            Assert.That(Area.ContainsPoint(At(0, 0)));
        }

        [Test]
        public void ARefusalShowsUntilTheShapeIsMended()
        {
            Area.SetOutline(Flat.Ring(0, 0, 4, 0));
            Play();
            Assert.That(Warnings, Has.Some.Contains("needs at least 3"));
            CtrlClick(At(0, 4));
            Engine.Frame();
            Assert.That(Warnings, Is.Empty);
        }

        [TestCase(true)]
        [TestCase(false)]
        public void TheBlueVolumeIsWhatTheNativeLibraryFills(bool onGrid)
        {
            Area.transform.position = At(0.5f, -0.25f);
            Area.transform.rotation = Quaternion.Euler(0, 25, 0);
            Area.transform.localScale = new Vector3(-1.2f, 1, 0.8f);
            MakeSquare();
            Play();
            int inside = 0;
            for (int seed = 0; seed < 100; seed++)
            {
                var random = new System.Random(seed);
                Vector2[] Ring(int count) => Flat.Scribble(random, count, onGrid);
                Area.SetOutline(Ring(9), Ring(5), Ring(3));
                Vector2[][] faces = FacesAt(Area.Top);
                Vector2[] probes = Flat.Scribble(random, 30, false);
                foreach (Vector2 probe in probes.Where(each => !Flat.IsNear(faces.SelectMany(Flat.Edges), each, 1e-3f)))
                {
                    bool isBlue = faces.Any(face => Flat.Encloses(face, probe));
                    Assert.That(Area.ContainsPoint(At(probe.x, probe.y)), Is.EqualTo(isBlue), $"seed {seed} at {probe}");
                    inside += isBlue ? 1 : 0;
                }
            }

            Assert.That(inside, Is.GreaterThan(300));
        }

        private static void Play()
        {
            Engine.EnterPlayMode();
            Engine.Frame();
        }

        private static GameObject AddBody(string name, Vector3 position)
        {
            var body = new GameObject(name);
            body.transform.position = position;
            body.AddComponent<TrackedBody>();
            return body;
        }
    }
}
