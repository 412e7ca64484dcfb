#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Swings a hinge open and shut. It only turns the transform: the Sight Occluder above it follows.</summary>
    public sealed class SwingingDoor : MonoBehaviour
    {
        [SerializeField, Tooltip("How many degrees it opens by.")]
        private float openAngle = 100;

        [SerializeField, Tooltip("The seconds from one opening to the next. It stays shut for a third of them.")]
        private float period = 9;

        private float seconds;

        private void Update()
        {
            seconds = (seconds + Time.deltaTime) % period;
            float share = Mathf.Clamp01(0.5f + Mathf.Sin(2 * Mathf.PI * seconds / period));
            transform.localRotation = Quaternion.Euler(0, openAngle * share, 0);
        }
    }
}
