#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Writes an area's events to the Console.</summary>
    [RequireComponent(typeof(AreaTrigger))]
    public sealed class RiverLog : MonoBehaviour
    {
        private float secondsInside;

        private void OnEnable()
        {
            AreaTrigger river = GetComponent<AreaTrigger>();
            river.Entered += OnEntered;
            river.Stayed += OnStayed;
            river.Exited += OnExited;
        }

        private void OnDisable()
        {
            AreaTrigger river = GetComponent<AreaTrigger>();
            river.Entered -= OnEntered;
            river.Stayed -= OnStayed;
            river.Exited -= OnExited;
        }

        private void OnEntered(Contact contact)
        {
            secondsInside = 0;
            Debug.Log($"Enter: {contact.GameObject.name}", this);
        }

        private void OnStayed(Contact contact) => secondsInside += contact.DeltaTime;

        private void OnExited(Contact contact)
        {
            // An Exit also comes for an object that was destroyed while inside.
            string who = contact.GameObject != null ? contact.GameObject.name : "a destroyed object";
            Debug.Log($"Exit: {who} ({contact.Reason}) after {secondsInside:F1} s", this);
        }
    }
}
