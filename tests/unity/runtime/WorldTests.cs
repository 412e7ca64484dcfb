using System;
using System.Linq;
using NUnit.Framework;

namespace AreaTriggers.Tests
{
    public sealed class WorldTests
    {
        private World world = null!;
        private Handle area;

        [SetUp]
        public void CreateATenMetreCube()
        {
            world = new World();
            Handle cube = world.CreateBox(new Vec3(10, 10, 10));
            area = world.CreateArea(new AreaDef { UserData = 7 }, new[] { new Part(cube) });
            world.ReleaseShape(cube);
        }

        [TearDown]
        public void DisposeTheWorld() => world.Dispose();

        [Test]
        public void An_event_carries_both_sides()
        {
            Handle body = world.CreateBody(new BodyDef { UserData = ulong.MaxValue });
            Step();
            world.Remove(body);
            WorldEvent exit = Step().Single();
            Assert.That((exit.Kind, exit.Reason), Is.EqualTo((EventKind.Exit, ExitReason.Removed)));
            Assert.That((exit.Subject, exit.Object), Is.EqualTo((area, body)));
            Assert.That((exit.SubjectUserData, exit.ObjectUserData), Is.EqualTo((7UL, ulong.MaxValue)));
            Assert.That((exit.Count, exit.Step), Is.EqualTo((0UL, 2UL)));
        }

        [Test]
        public void No_event_is_lost_to_a_small_buffer()
        {
            Enumerable.Range(0, 3).ToList().ForEach(_ => world.CreateBody(new BodyDef()));
            world.Step();
            var buffer = new WorldEvent[2];
            int[] counts =
                { world.PollEvents(default), world.PollEvents(buffer), world.PollEvents(buffer), world.PollEvents(buffer) };
            Assert.That(counts, Is.EqualTo(new[] { 0, 2, 1, 0 }));
        }

        [Test]
        public void Every_field_of_a_definition_reaches_the_library()
        {
            var turn = new Quat(0, MathF.Sqrt(0.5f), 0, MathF.Sqrt(0.5f));
            var def = new AreaDef
            {
                Position = new Vec3(100, 0, 0),
                Rotation = turn,
                Scale = new Vec3(10, 1, 1),
                Mode = Mode.Pivot,
                Layers = 1 << 31,
                ExitMargin = 2,
                Swept = true,
            };
            Part[] cube = { new(world.CreateBox(new Vec3(2, 2, 2))) };
            world.CreateArea(def, cube, new uint[] { 5 });
            BodyDef At(float x, int layer = 31, uint tag = 5) => new() { Position = new Vec3(x, 0, 9), Layer = layer, Tag = tag };
            Handle[] body = { world.CreateBody(At(100)) };
            world.CreateBody(At(100, layer: 30));
            world.CreateBody(At(100, tag: 6));
            world.CreateBody(At(101.5f), cube);
            Assert.That(Step().Single().Object, Is.EqualTo(body[0]));

            ExitReason[] MoveTo(float x)
            {
                world.SetPoses(body, new[] { new Vec3(x, 0, 9) });
                return Array.ConvertAll(Step(), each => each.Reason);
            }
            Assert.That(MoveTo(102.5f), Is.Empty);
            Assert.That(MoveTo(110), Is.EqualTo(new[] { ExitReason.Left }));
            Assert.That(MoveTo(90), Is.EqualTo(new[] { ExitReason.None, ExitReason.Passed }));
        }

        [Test]
        public void A_bad_pose_is_skipped_and_the_rest_apply()
        {
            var outside = new BodyDef { Position = new Vec3(50, 0, 0) };
            Handle[] bodies = { world.CreateBody(outside), world.CreateBody(outside) };
            Assert.That(world.SetPoses(bodies, new[] { new Vec3(float.NaN, 0, 0), default }), Is.False);
            Assert.That(World.LastError, Contains.Substring("position"));
            Assert.That(Step().Single().Object, Is.EqualTo(bodies[1]));
        }

        [Test]
        public void Spans_that_differ_in_length_are_refused_before_the_library_reads_past_one()
        {
            Handle[] two = { area, area };
            TestDelegate[] calls =
            {
                () => world.SetPoses(two, new Vec3[1]),
                () => world.SetPoses(two, new Vec3[2], new Quat[1]),
                () => world.SetPartPoses(two, new int[1], new Vec3[2]),
                () => world.SetPartPoses(two, new int[2], new Vec3[1]),
                () => world.SetPartPoses(two, new int[2], new Vec3[2], new Quat[1]),
                () => world.GetOccupants(two, new int[2], default),
                () => world.GetAreasAt(new Vec3[2], new int[2], default),
                () => world.GetClosestPoints(two, new Vec3[1], new Vec3[2]),
                () => world.GetClosestPoints(two, new Vec3[2], new Vec3[1]),
                () => world.GetClosestPoints(two, new Vec3[2], default, new float[1]),
                () => world.CreateMesh(new Vec3[3], new int[4]),
            };
            Assert.That(calls.Select(call => Assert.Throws<WorldException>(call).Message).ToList(), Is.All.Contains("items"));
        }

        [Test]
        public void A_refusal_has_a_kind_and_names_the_cause()
        {
            WorldException refusal = Assert.Throws<WorldException>(() => world.CreateSphere(-1));
            Assert.That(refusal.Kind, Is.EqualTo(ErrorKind.InvalidArgument));
            Assert.That(refusal.Message, Contains.Substring("radius"));
            Assert.That(Assert.Throws<WorldException>(() => world.SetLayer(area, 1)).Kind, Is.EqualTo(ErrorKind.InvalidHandle));
            refusal = Assert.Throws<WorldException>(() => world.Configure(new WorldDef { Threads = 1000 }));
            Assert.That(refusal.Kind, Is.EqualTo(ErrorKind.Limit));
            Assert.Throws<WorldException>(() => world.Configure(new WorldDef { MaxEvents = -1 }));
            Assert.Throws<WorldException>(() => world.CreateBody(new BodyDef { Layer = -2 }));
        }

        [Test]
        public void A_list_reports_the_length_that_it_needs()
        {
            Handle[] bodies = { world.CreateBody(new BodyDef()), world.CreateBody(new BodyDef()) };
            Step();
            var offsets = new int[2];
            var found = new Handle[world.GetOccupants(new[] { area }, offsets, default)];
            world.GetOccupants(new[] { area }, offsets, found);
            Assert.That(found, Is.EquivalentTo(bodies));
            Assert.That(offsets, Is.EqualTo(new[] { 0, 2 }));
        }

        [Test]
        public void Visits_and_user_data_can_be_set()
        {
            world.SetVisits(area, 41);
            world.SetUserData(area, 8);
            world.CreateBody(new BodyDef());
            Assert.That(Step().Single().SubjectUserData, Is.EqualTo(8));
            Assert.That(world.GetVisits(area), Is.EqualTo(42));
        }

        [Test]
        public void A_disposed_world_says_so() => Assert.Throws<ObjectDisposedException>(() =>
        {
            world.Dispose();
            world.Step();
        });

        private WorldEvent[] Step()
        {
            world.Step();
            var buffer = new WorldEvent[16];
            return buffer.Take(world.PollEvents(buffer)).ToArray();
        }
    }
}
