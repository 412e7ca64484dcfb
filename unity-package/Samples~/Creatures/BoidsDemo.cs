#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Lets loose boids that each steer themselves. Select one to see its neighbours.</summary>
    public sealed class BoidsDemo : MonoBehaviour
    {
        [SerializeField, Min(0), Tooltip("How many boids there are.")]
        private int count = 100;

        private void Start()
        {
            Stage.AddView(transform, distance: 35);
            var random = new System.Random(1);
            var sky = new Bounds(Vector3.zero, new Vector3(16, 6, 16));
            for (int i = 0; i < count; i++)
            {
                GameObject boid = Stage.CreateDart("Boid", transform, sky, random).gameObject;

                // The settings for a crowd: no physics, nothing read but the pose, and a short list in place of events.
                boid.AddComponent<TrackedBody>().WatchChanges = false;
                ProximitySensor sensor = boid.AddComponent<ProximitySensor>();
                (sensor.Discovery, sensor.Radius, sensor.Events, sensor.Nearest) = (Discovery.TrackedOnly, 5, false, 7);
                boid.AddComponent<Boid>();
            }
        }
    }
}
