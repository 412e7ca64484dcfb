using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using Object = UnityEngine.Object;
using Random = System.Random;

namespace AreaTriggers.Tests
{
    public sealed class AreaShapeTests : Game
    {
        private static readonly Vector3[] Downhill = { new(0, 10, 0), new(0, 5, 10), new(10, 0, 10) };

        [Test]
        public void A_hole_is_outside_and_one_that_is_still_being_drawn_is_ignored()
        {
            Area.SetOutline(LShape, new Vector2[] { new(1, 9), new(3, 9), new(3, 11), new(1, 11) }, new Vector2[] { new(2, 2) });
            TrackedBody point = CreatePoint(Inside);
            Expect();
            ExpectAfterMove(point, new Vector3(2, 1, 2), "Enter point");
        }

        [Test]
        public void An_edit_gives_events_only_to_those_whose_answer_changes()
        {
            CreateBall(new Vector3(2, 0, 10), "low");
            Expect("Enter low");
            CreateBall(new Vector3(2, 6, 10), "high");
            Area.Top = 7;
            Expect("Enter high");
        }

        [Test]
        public void An_edit_in_the_inspector_applies_in_Play_mode()
        {
            CreateBall(InTheBend);
            Expect();
            Area.outline[3] = new Vector2(15, 15);
            Engine.SendMessage(Area, "OnValidate");
            Expect("Enter ball");
        }

        [Test]
        public void The_area_follows_its_transform_with_any_scale_and_zero_scale_means_disabled()
        {
            Area.transform.SetPositionAndRotation(new Vector3(50, 0, 0), Quaternion.Euler(0, 90, 0));
            Area.transform.localScale = new Vector3(-2, 1, 3);
            CreateBall(Area.transform.TransformPoint(new Vector3(2, 1, 19)));
            CreateBall(Area.transform.TransformPoint(InTheBend), "outsider");
            Expect("Enter ball");
            Area.transform.localScale = new Vector3(-2, 0, 3);
            Expect("Disabled ball");
            Area.transform.localScale = new Vector3(-2, 1, 3);
            Expect("Enter ball");
        }

        [Test]
        public void A_sloping_path_is_entered_once_along_its_length_and_round_its_bend()
        {
            Area.SetPath(Downhill);
            Collider ball = CreateBall(new Vector3(0, 9, 0.5f));
            Expect("Enter ball");
            foreach (Vector3 place in new Vector3[] { new(1, 6.5f, 5), new(-1.3f, 4, 11.3f), new(5, 1.5f, 10) })
            {
                ExpectAfterMove(ball, place);
            }
            ExpectAfterMove(ball, new Vector3(9, 4, 10), "Left ball");
        }

        [Test]
        public void A_waterfall_is_a_column()
        {
            Area.SetPath(new Vector3[] { new(0, 20, 0), new(0, 20, 5), new(0, 0, 5), new(0, 0, 10) });
            Assert.That(Area.DistanceTo(new Vector3(0, 10, 9)), Is.EqualTo(2).Within(0.02f));
        }

        [Test]
        public void A_level_path_holds_the_points_within_half_its_width_of_its_line()
        {
            var random = new Random(7);
            Vector3 Anywhere() => new(random.Next(-2000, 2000) / 100f, 0, random.Next(-2000, 2000) / 100f);
            for (int round = 0; round < 20; round++)
            {
                Vector3[] path = Enumerable.Range(0, 6).Select(_ => Anywhere()).ToArray();
                Area.SetPath(path);
                for (int i = 0; i < 300; i++)
                {
                    Vector3 point = path[1 + i % 4] + Anywhere() / 5;
                    float distance = path.Zip(path.Skip(1), (a, b) => DistanceToSegment(point, a, b)).Min();
                    bool nearAnEnd = Vector3.Distance(point, path[0]) < 4 || Vector3.Distance(point, path[^1]) < 4;
                    if (Math.Abs(distance - 2) > 0.02f && !nearAnEnd)
                    {
                        Assert.That(
                            Area.ContainsPoint(point + Vector3.down), Is.EqualTo(distance < 2), $"round {round}, {point}");
                    }
                }
            }
        }

        [TestCase(Discovery.Query), TestCase(Discovery.TriggerCallbacks)]
        public void A_room_of_several_boxes_gives_one_Enter_and_one_Exit(Discovery discovery)
        {
            CreateRoom();
            Area.Discovery = discovery;
            Transform player = Create("player", new Vector3(-5, 0, 0)).AddComponent<CharacterController>().transform;
            for (int i = 0; i < 120; i++)
            {
                player.position += i < 50 ? Vector3.right * 0.26f : Vector3.forward * 0.25f;
                Engine.Frame();
            }
            Assert.That(Events.Take(), Is.EqualTo(new[] { "Enter player", "Left player" }));
            Assert.That(Area.transform.childCount, Is.EqualTo(4), "it needs no box of its own");
        }

        [Test]
        public void A_room_follows_its_boxes()
        {
            BoxCollider box = CreateRoom()[0];
            CreateBall(Vector3.zero);
            Expect("Enter ball");
            box.enabled = false;
            Expect("Left ball");
            box.enabled = true;
            Expect("Enter ball");
            ExpectAfterMove(box, FarAway, "Left ball");
            box.size = Vector3.one * 300;
            Expect("Enter ball");
            Object.Destroy(box.gameObject);
            Expect("Left ball");
        }

        [Test]
        public void A_room_with_every_box_off_is_disabled()
        {
            BoxCollider[] boxes = CreateRoom();
            CreateBall(Vector3.zero);
            Expect("Enter ball");
            Array.ForEach(boxes, box => box.gameObject.SetActive(false));
            Expect("Disabled ball");
        }

        [Test]
        public void A_room_neither_reports_its_own_boxes_nor_grows_by_a_passenger()
        {
            CreateRoom()[0].isTrigger = false;
            (Area.IncludeStatic, Area.IncludeTriggers) = (true, true);
            Collider passenger = CreateBody<SphereCollider>(Vector3.zero, "passenger", Area);
            Expect("Enter passenger");
            ExpectAfterMove(passenger, FarAway, "Left passenger");
        }

        [Test]
        public void A_closed_mesh_that_is_not_convex_is_a_solid()
        {
            Area.Shape = AreaShape.Colliders;
            Area.transform.localScale = Vector3.one * 10;
            Area.gameObject.AddComponent<MeshCollider>().sharedMesh = CreateSpike();
            Collider ball = CreateBall(new Vector3(3, 0, 0));
            Expect("Enter ball");
            ExpectAfterMove(ball, new Vector3(9, 5, 0), "Left ball");
        }

        [Test]
        public void Point_questions_see_edits_and_moves_at_once()
        {
            Assert.That(Area.ContainsPoint(Inside) && !Area.ContainsPoint(InTheBend));
            Area.transform.position = Vector3.up * 10;
            Area.Bottom = 0;
            Assert.That(Area.TryGetClosestPoint(Inside, out Vector3 closest, out float distance));
            AssertNear(closest, new Vector3(2, 10, 10));
            Assert.That(distance, Is.EqualTo(9).Within(1e-3f));
        }

        [Test]
        public void An_inactive_room_still_answers_point_questions()
        {
            CreateRoom();
            Area.gameObject.SetActive(false);
            Assert.That(Area.DistanceTo(new Vector3(-5, 0, 0)), Is.EqualTo(3).Within(1e-3f));
        }

        [Test]
        public void Random_points_are_inside_and_follow_from_the_seed()
        {
            Vector3 Pick(int seed) =>
                Area.TryGetRandomPoint(seed, out Vector3 point) ? point : throw new InvalidOperationException();
            List<Vector3> points = Enumerable.Range(-25, 50).Select(Pick).ToList();
            Assert.That(points.Max(Area.DistanceTo), Is.LessThan(1e-3f));
            Assert.That(points.Distinct().Count(), Is.EqualTo(50));
            Assert.That(Pick(-25), Is.EqualTo(points[0]));
        }

        [Test]
        public void The_areas_at_a_point_are_listed_however_many()
        {
            List<AreaTrigger> all = Enumerable.Range(0, 40).Select(_ => CreateArea("More")).Append(Area).ToList();
            Frames(1);
            var found = new List<AreaTrigger>();
            SceneWorld.GetAreasAt(Inside, found);
            Assert.That(found, Is.EquivalentTo(all));
            SceneWorld.GetAreasAt(InTheBend, found);
            Assert.That(found, Is.Empty);
        }

        private static float DistanceToSegment(Vector3 point, Vector3 a, Vector3 b) =>
            Vector3.Distance(point, Vector3.Lerp(a, b, Vector3.Dot(point - a, b - a) / (b - a).sqrMagnitude));

        /// <summary>Four 4 m cubes that touch: three along X from the origin, and one along Z from the last.</summary>
        private BoxCollider[] CreateRoom()
        {
            Area.Shape = AreaShape.Colliders;
            return Array.ConvertAll(new Vector3[] { new(0, 0, 0), new(4, 0, 0), new(8, 0, 0), new(8, 0, 4) }, place =>
            {
                BoxCollider box = Create("box", place, Area).AddComponent<BoxCollider>();
                (box.size, box.isTrigger) = (Vector3.one * 4, true);
                return box;
            });
        }
    }
}
