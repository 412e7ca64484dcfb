#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Builds a meadow with a grazer, and a visitor who paces past it. Select the grazer to see its sensor.</summary>
    public sealed class GrazingDemo : MonoBehaviour
    {
        private const float SecondsPerLap = 24;

        private Rigidbody visitor = null!;
        private float seconds;

        private void Start()
        {
            // With scene reload off, a field keeps its value from the last Play.
            seconds = 0;

            Stage.CreateSolid("Meadow", PrimitiveType.Cube, transform, Vector3.down * 0.5f, new Vector3(30, 1, 24));
            Stage.AddView(transform, distance: 22);

            var patch = new Vector3(0, 0.6f, 2);
            Transform grazer = Stage.CreateSolid("Grazer", PrimitiveType.Cube, transform, patch, new Vector3(0.6f, 0.8f, 1.4f));
            ProximitySensor sensor = grazer.gameObject.AddComponent<ProximitySensor>();

            // The margin keeps it running until it is well away. Unity's colliders hide a visitor, with no further set-up.
            (sensor.Radius, sensor.ExitMargin, sensor.Blockers) = (4, 4, Physics.DefaultRaycastLayers);
            grazer.gameObject.AddComponent<Grazer>();

            // An ordinary Rigidbody: the sensor finds it with no set-up.
            Transform walker = Stage.CreateSolid("Visitor", PrimitiveType.Capsule, transform, PlaceAt(0), Vector3.one);
            visitor = walker.gameObject.AddComponent<Rigidbody>();
            (visitor.isKinematic, visitor.interpolation) = (true, RigidbodyInterpolation.Interpolate);
        }

        private void FixedUpdate()
        {
            seconds += Time.fixedDeltaTime;
            visitor.MovePosition(transform.TransformPoint(PlaceAt(seconds)));
        }

        private static Vector3 PlaceAt(float time) => new(-12 * Mathf.Cos(2 * Mathf.PI * time / SecondsPerLap), 1, 0);
    }
}
