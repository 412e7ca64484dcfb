using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.LowLevel;

namespace AreaTriggers.Tests
{
    /// <summary>
    /// Plays a game with one L-shaped area. After every test, Enter and Exit must have paired up, nothing may have leaked, and
    /// the console may hold no complaint that the test did not expect.
    /// </summary>
    public abstract class Game
    {
        /// <summary>Two arms 4 m wide along X and Z, 20 m long. It reaches from y = -1 to 3.</summary>
        protected static readonly Vector2[] LShape = { new(0, 0), new(20, 0), new(20, 4), new(4, 4), new(4, 20), new(0, 20) };

        protected static readonly Vector3 Inside = new(2, 1, 10);

        /// <summary>Outside the area, but inside its bounds and its convex hull.</summary>
        protected static readonly Vector3 InTheBend = new(9, 1, 9);

        protected static readonly Vector3 FarAway = new(-100, 1, -100);

        private readonly List<Recorder> recorders = new();

        protected AreaTrigger Area { get; private set; } = null!;

        protected Recorder Events => recorders[0];

        protected static int LoopEntries => CountEntries(PlayerLoop.GetCurrentPlayerLoop());

        [SetUp]
        public void StartGame()
        {
            Engine.Reset();
            recorders.Clear();
            Engine.EnterPlayMode();
            Area = CreateArea("Area");
            Record(Area);
        }

        [TearDown]
        public void EndGame()
        {
            EditorLifetime.StopPlaying();
            Assert.That(
                Engine.Log.Where(entry => entry.Type != LogType.Log).Select(entry => entry.ToString()).ToList(), Is.Empty);
            Assert.That(recorders.SelectMany(recorder => recorder.Faults).ToList(), Is.Empty);
            AssertNothingIsLeft();
        }

        protected static void AssertNothingIsLeft()
        {
            Assert.That(Engine.NativeAllocations, Is.EqualTo(0), "native arrays");
            Assert.That(EditorLifetime.Handlers, Is.EqualTo(0), "handlers of the engine's static events");
            Assert.That(LoopEntries, Is.EqualTo(0), "player loop entries");
        }

        protected static GameObject Create(string name, Vector3 localPosition = default, Component? parent = null)
        {
            var created = new GameObject(name);
            created.transform.SetParent(parent?.transform, false);
            created.transform.localPosition = localPosition;
            return created;
        }

        protected static AreaTrigger CreateArea(string name, Component? parent = null)
        {
            AreaTrigger area = Create(name, default, parent).AddComponent<AreaTrigger>();
            area.SetOutline(LShape);
            return area;
        }

        /// <summary>A collider with a Rigidbody.</summary>
        protected static T CreateBody<T>(Vector3 position, string name = "ball", Component? parent = null) where T : Collider
        {
            GameObject body = Create(name, position, parent);
            body.AddComponent<Rigidbody>();
            return body.AddComponent<T>();
        }

        /// <summary>A sphere of radius 0.5 with a Rigidbody.</summary>
        protected static SphereCollider CreateBall(Vector3 position, string name = "ball") =>
            CreateBody<SphereCollider>(position, name);

        protected static SphereCollider CreateBall(Vector3 position, bool tracked)
        {
            SphereCollider ball = CreateBall(position);
            if (tracked)
            {
                ball.gameObject.AddComponent<TrackedBody>();
            }
            return ball;
        }

        protected static TrackedBody CreatePoint(Vector3 position, string name = "point") =>
            Create(name, position).AddComponent<TrackedBody>();

        /// <summary>A closed mesh with its tip at (1, 0, 0) and its base on x = 0.</summary>
        protected static Mesh CreateSpike() => new()
        {
            name = "Spike",
            vertices = new Vector3[] { new(1, 0, 0), new(0, 1, 0), new(0, -1, 1), new(0, -1, -1) },
            triangles = new[] { 0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2 },
        };

        protected static void Frames(int count)
        {
            for (int i = 0; i < count; i++)
            {
                Engine.Frame();
            }
        }

        /// <summary>Checks that the console holds exactly one entry, with these words in it, and clears it.</summary>
        protected static LogEntry ExpectLogged(LogType type, params string[] words)
        {
            Assert.That(Engine.Log.Select(each => each.Type).ToList(), Is.EqualTo(new[] { type }), string.Join("\n", Engine.Log));
            LogEntry entry = Engine.Log[0];
            Assert.That(words.Where(word => !entry.Message.Contains(word)).ToList(), Is.Empty, entry.Message);
            Engine.Log.Clear();
            return entry;
        }

        protected static void AssertNear(Vector3 actual, Vector3 expected, float tolerance = 1e-3f) =>
            Assert.That(Vector3.Distance(actual, expected), Is.LessThan(tolerance), $"{actual} should be {expected}");

        protected Recorder Record(Watcher watcher)
        {
            recorders.Add(new Recorder(watcher));
            return recorders[^1];
        }

        /// <summary>Runs one frame, and checks the area's events since the last check.</summary>
        protected void Expect(params string[] events)
        {
            Engine.Frame();
            Assert.That(Events.Take(), Is.EqualTo(events));
        }

        protected void ExpectAfterMove(Component mover, Vector3 to, params string[] events)
        {
            mover.transform.position = to;
            Expect(events);
        }

        private static int CountEntries(PlayerLoopSystem system) =>
            (system.type?.Assembly == typeof(World).Assembly ? 1 : 0) + (system.subSystemList?.Sum(CountEntries) ?? 0);
    }
}
