using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using Object = UnityEngine.Object;

namespace AreaTriggers.Tests
{
    public sealed class FlockTests : Game
    {
        // The library's, 100 m from the origin.
        private const float Tolerance = 1.3e-4f;

        private Flock flock = null!;

        [SetUp]
        public void CreateAFlock() => flock = Create("school").AddComponent<Flock>();

        [Test]
        public void A_member_moves_and_turns_in_every_frame_and_rests_while_time_or_the_flock_does()
        {
            Transform fish = Join(Vector3.up, Vector3.right * 2);
            Engine.Frame(0.005f);
            AssertNear(fish.position, new Vector3(0.01f, 1, 0));
            AssertNear(fish.forward, Vector3.right);

            Engine.Frame(0);
            flock.enabled = false;
            Frames(2);
            AssertNear(fish.position, new Vector3(0.01f, 1, 0));

            (flock.enabled, flock.FaceVelocity) = (true, false);
            flock.SetVelocity(fish, Vector3.up * 3);
            Engine.Frame(0.1f);
            AssertNear(fish.position, new Vector3(0.01f, 1.3f, 0));
            AssertNear(fish.forward, Vector3.right);
        }

        [Test]
        public void Every_setting_steers_as_it_does_in_a_world_of_your_own()
        {
            var def = new FlockDef { Radius = 4, Nearest = 3, SeparationRadius = 2, MinSpeed = 1.5f, MaxSpeed = 2.5f };
            (def.Cohesion, def.Alignment, def.Separation, def.Goal, def.GoalWeight) = (0.05f, 0.2f, 0.1f, FarAway, 0.03f);
            (flock.Radius, flock.Nearest, flock.SeparationRadius, flock.MinSpeed, flock.MaxSpeed) = (4, 3, 2, 1.5f, 2.5f);
            (flock.Cohesion, flock.Alignment, flock.Separation, flock.GoalWeight) = (0.05f, 0.2f, 0.1f, 0.03f);
            (def.Flat, flock.Flat, flock.Goal) = (true, true, Create("goal", FarAway).transform);
            Scatter(30, Vector3.zero, 14);
            Vec3[] positions = flock.Members.Select(member => (Vec3)member.position).ToArray();
            Vec3[] velocities = flock.Velocities.Select(velocity => (Vec3)velocity).ToArray();

            using var world = new World();
            world.StepFlock(world.CreateFlock(def), 0.02f, positions, velocities);
            Engine.Frame();
            for (int i = 0; i < positions.Length; i++)
            {
                AssertNear(flock.Velocities[i], velocities[i], 1e-5f);
                AssertNear(flock.Members[i].position, positions[i] + (Vector3)velocities[i] * 0.02f, 1e-5f);
            }
        }

        [Test]
        public void Each_member_keeps_its_own_velocity_as_others_join_leave_and_are_destroyed()
        {
            (flock.Radius, flock.SeparationRadius, flock.MinSpeed) = (0, 0, 0);
            var random = new System.Random(2);
            var expected = new Dictionary<Transform, (Vector3 Position, Vector3 Velocity)>();
            var gone = new List<(Transform Fish, Vector3 Position)>();
            for (int step = 0; step < 300; step++)
            {
                var (position, velocity) = (Vector3.up * (10 * step), Vector3.right * (4 * (float)random.NextDouble()));
                expected.Add(Join(position, velocity), (position, velocity));
                Transform some = expected.Keys.ElementAt(random.Next(expected.Count));
                switch (random.Next(8))
                {
                    case 0:
                        Assert.That((flock.Remove(some), flock.Remove(some)), Is.EqualTo((true, false)));
                        gone.Add((some, some.position));
                        expected.Remove(some);
                        break;
                    case 1:
                        Object.DestroyImmediate(some.gameObject);
                        expected.Remove(some);
                        break;
                    case 2:
                        flock.Add(some, velocity);
                        expected[some] = (expected[some].Position, velocity);
                        break;
                }

                flock.enabled = random.Next(6) > 0;
                if (flock.enabled && random.Next(3) == 0)
                {
                    Engine.Frame();
                    Assert.That(flock.Members.Count, Is.EqualTo(expected.Count));
                    foreach ((Transform fish, (Vector3 before, Vector3 own)) in expected.ToList())
                    {
                        AssertNear(flock.GetVelocity(fish), own);
                        AssertNear(fish.position, before + own * 0.02f);
                        expected[fish] = (fish.position, own);
                    }
                }
            }
            Assert.That(gone.All(each => each.Fish.position == each.Position && !flock.Contains(each.Fish)));
            flock.Clear();
            Engine.Frame();
            Assert.That(flock.Members, Is.Empty);
        }

        [TestCase(0.02f), TestCase(0.33f)]
        public void Members_stay_in_a_disabled_area_and_out_of_an_obstacle(float seconds)
        {
            Area.enabled = false;
            Area.transform.position = FarAway;
            SphereCollider rock = Create("rock", FarAway + new Vector3(2, 1, 5)).AddComponent<SphereCollider>();
            rock.radius = 1.5f;
            rock.gameObject.AddComponent<SightOccluder>();
            (flock.Area, flock.Goal) = (Area, Create("goal", FarAway + new Vector3(18, 1, -3)).transform);
            Scatter(20, FarAway + Inside, 3);
            for (float time = 0; time < 12; time += seconds)
            {
                Engine.Frame(seconds);
                Assert.That(flock.Members.Max(fish => Area.DistanceTo(fish.position)), Is.AtMost(Tolerance));
                Assert.That(flock.Members.Min(fish => (fish.position - rock.transform.position).magnitude), Is.AtLeast(1.5f));
            }
            Assert.That(flock.Members.Count(fish => fish.position.x > FarAway.x + 8), Is.GreaterThan(10));

            Object.DestroyImmediate(Area.gameObject);
            Frames(200);
            Assert.That(flock.Members.Any(fish => fish.position.z < FarAway.z));
        }

        [TestCase(~0, 3, true), TestCase(~0, 1, false), TestCase(~1, 3, false)]
        public void A_member_turns_from_an_obstacle_on_its_layers_within_its_distance(int layers, float distance, bool turns)
        {
            Create("rock", Vector3.forward * 2.5f).AddComponent<SightOccluder>().gameObject.AddComponent<SphereCollider>();
            (flock.AvoidLayers, flock.AvoidDistance) = (layers, distance);
            Transform fish = Join(Vector3.right * 0.1f, Vector3.forward * 2);
            Engine.Frame();
            Assert.That(flock.GetVelocity(fish) != Vector3.forward * 2, Is.EqualTo(turns));
        }

        [Test]
        public void For_Rigidbodies_it_only_gives_velocities_at_physics_steps_from_where_physics_has_them()
        {
            (flock.MoveMembers, flock.Goal, flock.GoalWeight) = (false, Create("goal", Vector3.right * 60).transform, 1);
            Rigidbody body = CreateBall(default).GetComponent<Rigidbody>();
            body.interpolation = RigidbodyInterpolation.Interpolate;
            flock.Add(body.transform, Vector3.up);
            Engine.Frame(0.01f);
            Assert.That(flock.GetVelocity(body.transform), Is.EqualTo(Vector3.up));

            // It jumps past the goal, but is still drawn short of it.
            body.MovePosition(Vector3.right * 100);
            Engine.Frame(0.011f);
            Assert.That(flock.GetVelocity(body.transform).x, Is.LessThan(0));
            Frames(3);
            AssertNear(body.transform.position, Vector3.right * 100);
        }

        [TestCase(float.NaN), TestCase(2e7f)]
        public void A_member_with_a_bad_position_gives_one_error_and_the_rest_swim_on(float x)
        {
            Transform fish = Join(default, Vector3.forward), lost = Join(new Vector3(x, 0, 0), Vector3.forward);
            lost.name = "lost";
            Frames(5);
            ExpectLogged(LogType.Error, "lost", "position");
            AssertNear(fish.position, Vector3.forward * 0.1f);
            Assert.That(flock.GetVelocity(lost), Is.EqualTo(Vector3.zero));
        }

        [Test]
        public void A_bad_setting_gives_one_error_and_stops_the_flock_until_it_is_put_right()
        {
            Transform fish = Join(default, Vector3.forward);
            flock.Radius = -1;
            Frames(3);
            ExpectLogged(LogType.Error, "school", "radius");
            Assert.That(fish.position, Is.EqualTo(Vector3.zero));
            flock.Radius = 1;
            Engine.Frame();
            AssertNear(fish.position, Vector3.forward * 0.02f);
            Assert.That(flock.Problem, Is.Null);
        }

        [Test]
        public void Bad_arguments_are_refused()
        {
            Transform stranger = Create("stranger").transform;
            Assert.Throws<ArgumentException>(() => flock.Add(stranger, new Vector3(0, float.NaN, 0)));
            string message = Assert.Throws<ArgumentException>(() => flock.GetVelocity(stranger)).Message;
            Assert.That(message, Contains.Substring("stranger"));
            Object.DestroyImmediate(stranger.gameObject);
            Assert.Throws<ArgumentNullException>(() => flock.Add(stranger));
            Assert.That(flock.Members, Is.Empty);
        }

        [Test]
        public void The_members_outlast_a_script_reload()
        {
            Object.DestroyImmediate(Join(FarAway, Vector3.up).gameObject);
            Transform fish = Join(default, Vector3.forward);
            EditorLifetime.ReloadScripts();
            Engine.Frame();
            AssertNear(fish.position, Vector3.forward * 0.02f);
            Assert.That((flock.Remove(fish), flock.Members.Count), Is.EqualTo((true, 0)));
        }

        private Transform Join(Vector3 position, Vector3 velocity)
        {
            Transform fish = Create("fish", position).transform;
            flock.Add(fish, velocity);
            return fish;
        }

        private void Scatter(int count, Vector3 centre, float size)
        {
            var random = new System.Random(3);
            float Spread() => (float)random.NextDouble() - 0.5f;
            for (int i = 0; i < count; i++)
            {
                Vector3 position = centre + new Vector3(Spread(), Spread() / 4, Spread()) * size;
                Join(position, new Vector3(Spread(), Spread(), Spread()) * 8);
            }
        }
    }
}
