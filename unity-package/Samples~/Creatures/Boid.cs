#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Steers by its sensor's neighbours. Start from this for rules of your own; a Flock is far faster.</summary>
    [RequireComponent(typeof(ProximitySensor))]
    public sealed class Boid : MonoBehaviour
    {
        private const float Speed = 4;
        private const float Cohesion = 0.6f;
        private const float Alignment = 3;
        private const float Separation = 6;
        private const float Homing = 0.06f;

        private ProximitySensor sensor = null!;

        private void Awake() => sensor = GetComponent<ProximitySensor>();

        private void Update()
        {
            Vector3 steer = -transform.localPosition * Homing;
            foreach (Contact neighbour in sensor.Occupants)
            {
                // One that was destroyed is listed until the next physics step.
                if (neighbour.GameObject != null)
                {
                    Transform other = neighbour.GameObject.transform;
                    Vector3 offset = other.position - transform.position;
                    steer += (offset * Cohesion + other.forward * Alignment) / sensor.Occupants.Count;
                    steer -= offset.normalized * (Separation * Mathf.Clamp01(1 - offset.magnitude));
                }
            }

            Vector3 heading = (transform.forward + steer * Time.deltaTime).normalized;
            transform.position += heading * (Speed * Time.deltaTime);
            transform.rotation = Quaternion.LookRotation(heading);
        }
    }
}
