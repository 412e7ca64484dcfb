using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class ProximityEditorTests : EditorFixture
    {
        private string[] Fields => Inspector.Texts(RowKind.Field);

        [Test]
        public void ASensorShowsOnlyTheFieldsInUseAndWarnsOfMissingOccluders()
        {
            ProximitySensor sensor = Select<ProximitySensor>();
            Assert.That(Fields, Has.Member("onEntered").And.No.Member("nearest").And.No.Member("blockedBy"));

            (sensor.Events, sensor.Blockers) = (false, ~0);
            Assert.That(Fields, Has.Member("nearest").And.Member("blockedBy").And.No.Member("onEntered"));
            Assert.That(Warnings, Is.Empty);
            sensor.BlockedBy = BlockedBy.Occluders;
            Assert.That(Warnings.Single(), Contains.Substring("no Sight Occluder"));
        }

        [TestCase(360, -1), TestCase(120, 0.5f)]
        public void ASensorsGizmoSpansItsConeFromTheEye(float cone, float cosine)
        {
            ProximitySensor sensor = Select<ProximitySensor>();
            (sensor.Eye, sensor.Cone, sensor.ExitMargin) = (new GameObject().transform, cone, 1);
            sensor.Eye.SetPositionAndRotation(At(3, 4), Quaternion.Euler(0, 90, 0));

            IReadOnlyList<Stroke> strokes = Scene.DrawGizmos(sensor);
            foreach ((Stroke stroke, float radius) in new[] { (strokes[0], 5), (strokes[1], 6) })
            {
                Vector3[] offsets = stroke.Points.Select(point => point - At(3, 4)).Where(each => each != Vector3.zero).ToArray();
                Assert.That(offsets.Select(offset => offset.magnitude).ToArray(), Is.All.EqualTo(radius).Within(1e-3f));
                Assert.That(offsets.Min(offset => offset.x), Is.EqualTo(radius * cosine).Within(1e-3f));
                Assert.That(offsets.Max(offset => offset.x), Is.EqualTo(radius).Within(1e-3f));
            }
        }

        [Test]
        public void InPlayASensorListsItsOccupantsAndDrawsLinesToThem()
        {
            MakeSquare();
            ProximitySensor sensor = Select<ProximitySensor>();
            Transform visitor = new GameObject("Visitor").AddComponent<TrackedBody>().transform;
            visitor.position = At(1, 2);
            Engine.EnterPlayMode();
            Engine.Frame();
            Assert.That(Inspector.Texts(RowKind.Object), Is.EqualTo(new[] { "Visitor" }));
            AssertPoints(Scene.DrawGizmos(sensor).Last().Points, At(0, 0), At(1, 2));

            Object.DestroyImmediate(visitor.gameObject);
            Assert.That(Scene.DrawGizmos(sensor).Count, Is.EqualTo(1));
        }

        [Test]
        public void AFlockSaysHowToAddMembersAndWarnsOfCrossedSpeeds()
        {
            Flock flock = Select<Flock>();
            Assert.That(Inspector.Texts(RowKind.Hint)[0], Contains.Substring("flock.Add"));
            Assert.That(Fields, Has.No.Member("goalWeight").And.No.Member("members"));
            Assert.That(Warnings, Is.Empty);
            flock.MinSpeed = 9;
            Assert.That(Warnings.Single(), Contains.Substring("Max Speed"));
        }

        [Test]
        public void AFlocksGizmoShowsItsRadiiItsGoalAndWhereItsMembersGo()
        {
            Flock flock = Select<Flock>();
            Transform dead = new GameObject().transform, fish = new GameObject().transform;
            (fish.position, flock.Goal) = (At(1, 2), flock.transform);
            flock.Add(dead);
            flock.Add(fish, At(4, 0));
            Object.DestroyImmediate(dead.gameObject);

            IReadOnlyList<Stroke> strokes = Scene.DrawGizmos(flock);
            float[] radii = strokes.Take(2).Select(stroke => Vector3.Distance(stroke.Points[0], fish.position)).ToArray();
            Assert.That(radii, Is.EqualTo(new[] { flock.Radius, flock.SeparationRadius }).Within(1e-3f));
            AssertPoints(strokes[2].Points, At(1, 2), At(0, 0));
            AssertPoints(strokes[3].Points, At(1, 2), At(2, 2));
        }

        private T Select<T>() where T : Component
        {
            T component = new GameObject(typeof(T).Name).AddComponent<T>();
            Session.Select(component);
            return component;
        }
    }
}
