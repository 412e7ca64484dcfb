#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Moves a Rigidbody round its parent.</summary>
    [RequireComponent(typeof(Rigidbody))]
    public sealed class Circler : MonoBehaviour
    {
        [SerializeField, Tooltip("How many seconds one lap takes.")]
        private float lapTime = 8;

        private void OnEnable()
        {
            Rigidbody body = GetComponent<Rigidbody>();
            (body.isKinematic, body.interpolation) = (true, RigidbodyInterpolation.Interpolate);
        }

        private void FixedUpdate()
        {
            Rigidbody body = GetComponent<Rigidbody>();
            Vector3 centre = transform.parent != null ? transform.parent.position : Vector3.zero;
            var turn = Quaternion.Euler(0, 360 * Time.fixedDeltaTime / lapTime, 0);
            body.MovePosition(centre + turn * (body.position - centre));
        }
    }
}
