using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>A guard with nothing but a sensor of 10 m stands at the origin and faces +Z.</summary>
    public abstract class SensorGame : Game
    {
        protected static readonly Vector3 Ahead = new(0, 0, 8);
        protected static readonly Vector3 Behind = new(0, 0, -8);

        protected ProximitySensor Sensor { get; private set; } = null!;

        protected Recorder Sensed { get; private set; } = null!;

        [SetUp]
        public void PostTheGuard()
        {
            Object.DestroyImmediate(Area.gameObject);
            Sensor = Create("guard").AddComponent<ProximitySensor>();
            Sensor.Radius = 10;
            Sensed = Record(Sensor);
        }

        /// <summary>A wall of 4 m by 4 m, half way to <see cref="Ahead"/>.</summary>
        protected static BoxCollider CreateWall()
        {
            BoxCollider wall = Create("wall", Ahead / 2).AddComponent<BoxCollider>();
            wall.size = new Vector3(4, 4, 0.2f);
            return wall;
        }

        /// <summary>Runs one frame, and checks the sensor's events since the last check.</summary>
        protected void Sense(params string[] events)
        {
            Engine.Frame();
            Assert.That(Sensed.Take(), Is.EqualTo(events));
        }

        protected void SenseAfterMove(Component mover, Vector3 to, params string[] events)
        {
            mover.transform.position = to;
            Sense(events);
        }
    }
}
