using System.Collections.Generic;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>A camera at the origin looks along +Z at a target of 2 m by 2 m, 10 m away. The level is empty.</summary>
    public abstract class SightGame : Game
    {
        protected static readonly Vector3 Ahead = new(0, 0, 10);
        protected static readonly Vector3 Between = new(0, 0, 5);
        protected static readonly Vector3 Aside = new(50, 0, 5);

        protected List<string> Heard { get; } = new();

        protected SightObserver Observer { get; private set; } = null!;

        protected Camera View => Observer.GetComponent<Camera>();

        protected SightTarget Target { get; private set; } = null!;

        protected SightOccluder Level { get; private set; } = null!;

        [SetUp]
        public void BuildTheSet()
        {
            Object.DestroyImmediate(Area.gameObject);
            Heard.Clear();
            Level = Create("Level").AddComponent<SightOccluder>();
            Observer = CreateObserver("Camera");
            Target = CreateTarget("Target", Ahead);
            Target.VisibilityChanged += seen => Heard.Add(seen ? "Seen" : "Hidden");
        }

        protected static SightObserver CreateObserver(string name, Vector3 position = default)
        {
            SightObserver observer = Create(name, position).AddComponent<SightObserver>();
            observer.Method = SightMethod.Exact;
            return observer;
        }

        protected static SightTarget CreateTarget(string name, Vector3 position)
        {
            SightTarget target = Create(name, position).AddComponent<SightTarget>();
            target.Size = new Vector3(2, 2, 0);
            return target;
        }

        protected static void Turn(Component turner, float degrees) =>
            turner.transform.rotation = Quaternion.Euler(0, degrees, 0);

        /// <summary>A wall of 4 m by 4 m, under the level unless it is given another parent.</summary>
        protected BoxCollider CreateWall(Vector3 position, Component? parent = null)
        {
            BoxCollider wall = Create("Wall", position, parent ?? Level).AddComponent<BoxCollider>();
            wall.size = new Vector3(4, 4, 0.2f);
            return wall;
        }

        /// <summary>Runs one frame, and checks what has been heard since the last check.</summary>
        protected void Hear(params string[] events) => HearAfter(0.02f, events);

        /// <summary>The same, for a frame that is too short for a physics step.</summary>
        protected void HearWithoutPhysics(params string[] events) => HearAfter(1e-4f, events);

        private void HearAfter(float seconds, string[] events)
        {
            Engine.Frame(seconds);
            Assert.That(Heard, Is.EqualTo(events));
            Heard.Clear();
        }
    }
}
