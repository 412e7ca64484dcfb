using System;
using System.Linq;
using System.Reflection;
using AreaTriggers.Native;
using NUnit.Framework;

namespace AreaTriggers.Tests
{
    /// <summary>A body at the origin, with user data 0, and three more at z = 2, z = 4 and z = -3.</summary>
    public sealed unsafe class WorldProximityTests
    {
        private static readonly float[] Places = { 0, 2, 4, -3 };

        private World world = null!;
        private Handle[] bodies = null!;

        [SetUp]
        public void PlaceBodies()
        {
            world = new World();
            bodies = Places
                .Select((z, i) => new BodyDef { UserData = (ulong)i, Position = new Vec3(0, 0, z), Layer = i, Tag = (uint)i })
                .Select(def => world.CreateBody(def))
                .ToArray();
        }

        [TearDown]
        public void DisposeTheWorld() => world.Dispose();

        [Test]
        public void The_defaults_are_the_librarys()
        {
            at_sensor_def sensor;
            at_flock_def flock;
            NativeMethods.at_sensor_def_init(&sensor, (uint)sizeof(at_sensor_def));
            NativeMethods.at_flock_def_init(&flock, (uint)sizeof(at_flock_def));
            AssertSameNumbers(new SensorDef(), sensor);
            AssertSameNumbers(new FlockDef(), flock);
        }

        [Test]
        public void Each_field_of_a_sensors_definition_takes_effect()
        {
            AddWall();
            Assert.That(Sense(new SensorDef { Radius = 3 }), Is.EqualTo("1 3"));
            Assert.That(Sense(new SensorDef { Radius = 5, Enabled = false }), Is.Empty);
            Assert.That(Sense(new SensorDef { Position = new Vec3(0, 0, 4) }), Is.EqualTo("2"));
            Assert.That(Sense(new SensorDef { Radius = 5, Cone = 90, Rotation = new Quat(0, 1, 0, 0) }), Is.EqualTo("3"));
            Assert.That(Sense(new SensorDef { Radius = 5, Layers = 1 << 2 }), Is.EqualTo("2"));
            Assert.That(Sense(new SensorDef { Radius = 5 }, 2, 3), Is.EqualTo("2 3"));
            Assert.That(Sense(new SensorDef { Radius = 5, Blockers = 1 }), Is.EqualTo("1 3"));
            Assert.That(Sense(new SensorDef { Radius = 5, Events = false, Nearest = 1 }), Is.EqualTo("1"));

            world.SetParts(bodies[1], new[] { new Part(world.CreateSphere(1.5f)) });
            Assert.That(Sense(new SensorDef { Mode = Mode.Overlap }), Is.EqualTo("1"));
            Handle sticky = world.CreateSensor(new SensorDef { Radius = 2, ExitMargin = 2 }, bodies[0]);
            world.Step();
            world.SetRadius(sticky, 1);
            Assert.That(List(sticky), Is.EqualTo("1"));
        }

        [Test]
        public void A_sensor_reports_and_can_be_changed()
        {
            AddWall();
            Handle sensor = world.CreateSensor(new SensorDef { Radius = 2, UserData = 9 }, bodies[0]);
            world.Step();
            var events = new WorldEvent[4];
            Assert.That(world.PollEvents(events), Is.EqualTo(1));
            Assert.That((events[0].Subject, events[0].SubjectUserData, events[0].Object), Is.EqualTo((sensor, 9ul, bodies[1])));

            world.SetRadius(sensor, 5);
            Assert.That(List(sensor), Is.EqualTo("1 2 3"));
            world.SetEvents(sensor, false, nearest: 2);
            Assert.That(List(sensor), Is.EqualTo("1 3"));
            world.SetCone(sensor, 90);
            Assert.That(List(sensor), Is.EqualTo("1 2"));
            world.SetBlockers(sensor, 1);
            Assert.That(List(sensor), Is.EqualTo("1"));
        }

        [Test]
        public void All_lists_come_in_one_call_which_says_what_room_it_needs()
        {
            Handle[] sensors = bodies.Select(body => world.CreateSensor(new SensorDef { Radius = 2.5f }, body)).ToArray();
            world.Step();
            (int[] offsets, ulong[] neighbours) = (new int[5], new ulong[4]);
            Assert.That(world.GetOccupantUserData(sensors, offsets, default), Is.EqualTo(4));
            Assert.That(world.GetOccupantUserData(sensors, offsets, neighbours), Is.EqualTo(4));
            Assert.That(offsets, Is.EqualTo(new[] { 0, 1, 3, 4, 4 }));
            Assert.That((neighbours[0], neighbours[1] + neighbours[2], neighbours[3]), Is.EqualTo((1ul, 2ul, 1ul)));
        }

        [Test]
        public void A_flock_step_applies_the_weights_and_stops_a_bad_member()
        {
            var def = new FlockDef { Cohesion = 0.5f, Alignment = 0, MinSpeed = 0 };
            Handle flock = world.CreateFlock(def);
            Vec3[] positions = { default, new(4, 0, 0), new(float.NaN, 0, 0) }, velocities = { default, default, Vec3.One };
            Assert.That(world.StepFlock(flock, 0.02f, positions, velocities), Is.False);
            Assert.That(World.LastError, Contains.Substring("positions"));
            Assert.That(velocities.Select(velocity => velocity.X).ToArray(), Is.EqualTo(new[] { 2f, -2, 0 }).Within(1e-4));

            (def.Cohesion, def.Alignment) = (0, 0.25f);
            world.ConfigureFlock(flock, def);
            Assert.That(world.StepFlock(flock, 0.02f, positions.AsSpan(0, 2), velocities.AsSpan(0, 2)));
            Assert.That(velocities.Select(velocity => velocity.X).ToArray(), Is.EqualTo(new[] { 1f, -1, 0 }).Within(1e-4));
        }

        [Test]
        public void A_refusal_names_its_cause()
        {
            Handle flock = world.CreateFlock(new FlockDef());
            AssertRefused("radius", () => world.CreateSensor(new SensorDef { Radius = -1 }, bodies[0]));
            AssertRefused("events", () => world.CreateSensor(new SensorDef { Nearest = 2 }, bodies[0]));
            AssertRefused("Nearest", () => world.CreateFlock(new FlockDef { Nearest = -1 }));
            AssertRefused("area", () => world.ConfigureFlock(flock, new FlockDef { Area = bodies[0] }));
            AssertRefused("velocities", () => world.StepFlock(flock, 0.02f, new Vec3[2], new Vec3[1]));
            AssertRefused("offsets", () => world.GetOccupantUserData(default, default, default));
        }

        private static void AssertRefused(string word, TestDelegate call) =>
            Assert.That(Assert.Throws<WorldException>(call).Message, Contains.Substring(word));

        private static void AssertSameNumbers(object def, object native)
        {
            foreach (PropertyInfo property in def.GetType().GetProperties().Where(each => each.GetValue(def) is IConvertible))
            {
                FieldInfo field = native.GetType().GetFields()
                    .Single(each => each.Name.Replace("_", "") == property.Name.ToLowerInvariant());
                object value = property.GetValue(def);
                double number = Convert.ToDouble(value is int bits ? (uint)bits : value);
                Assert.That(number, Is.EqualTo(Convert.ToDouble(field.GetValue(native))), property.Name);
            }
        }

        private void AddWall() =>
            world.CreateOccluder(new OccluderDef(), new[] { new Part(world.CreateBox(Vec3.One), new Vec3(0, 0, 3)) });

        private string Sense(SensorDef def, params uint[] tags) => List(world.CreateSensor(def, bodies[0], tags));

        private string List(Handle sensor)
        {
            world.Step();
            var found = new ulong[bodies.Length];
            return string.Join(" ", found.Take(world.GetOccupantUserData(new[] { sensor }, new int[2], found)).OrderBy(id => id));
        }
    }
}
