#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Grazes on its patch, bolts from whoever its sensor reports, and ambles back once it is alone.</summary>
    [RequireComponent(typeof(ProximitySensor))]
    public sealed class Grazer : MonoBehaviour
    {
        [SerializeField, Tooltip("How fast it flees, in metres per second.")]
        private float fleeSpeed = 6;

        [SerializeField, Tooltip("How fast it goes back to its patch.")]
        private float ambleSpeed = 1;

        private ProximitySensor sensor = null!;
        private Vector3 patch;
        private float secondsGrazed;

        private void Awake() => (sensor, patch) = (GetComponent<ProximitySensor>(), transform.position);

        private void OnEnable() => sensor.OccupiedChanged += OnOccupiedChanged;

        private void OnDisable() => sensor.OccupiedChanged -= OnOccupiedChanged;

        private void OnOccupiedChanged(bool hasCompany) => Debug.Log(hasCompany ? "Startled" : "Calm", this);

        private void Update()
        {
            Vector3 away = Vector3.zero;
            foreach (Contact threat in sensor.Occupants)
            {
                // One that was destroyed is listed until the next physics step.
                if (threat.GameObject != null)
                {
                    away += (transform.position - threat.GameObject.transform.position).normalized;
                }
            }

            if (sensor.IsOccupied)
            {
                Walk(away, fleeSpeed);
            }
            else if (Vector3.Distance(transform.position, patch) > 0.5f)
            {
                Walk(patch - transform.position, ambleSpeed);
            }
            else
            {
                Nibble();
            }
        }

        private void Walk(Vector3 way, float speed)
        {
            Vector3 heading = new Vector3(way.x, 0, way.z).normalized;
            if (heading != Vector3.zero)
            {
                Vector3 position = transform.position + heading * (speed * Time.deltaTime);
                transform.SetPositionAndRotation(position, Quaternion.LookRotation(heading));
            }
        }

        private void Nibble()
        {
            secondsGrazed += Time.deltaTime;
            float yaw = Mathf.Atan2(transform.forward.x, transform.forward.z) * Mathf.Rad2Deg;
            transform.rotation = Quaternion.Euler(15 + 5 * Mathf.Sin(6 * secondsGrazed), yaw, 0);
        }
    }
}
