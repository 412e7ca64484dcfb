#nullable enable
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Ties a native thing's pose to a transform, for as long as the <see cref="PoseGatherer"/> holds it.</summary>
    internal sealed class Follower
    {
        private Complaint outOfRange;

        public Transform Transform { get; private set; } = null!;

        /// <summary>The nearest Rigidbody on or above the transform.</summary>
        public Rigidbody? Carrier { get; private set; }

        /// <summary>Its place in the gatherer, or -1.</summary>
        public int Index { get; set; } = -1;

        /// <summary>Whether the gatherer reads it from physics.</summary>
        public bool IsInterpolated { get; set; }

        public Frame Frame => Frame.Of(Transform, Carrier);

        public void Attach(Transform transform)
        {
            (Transform, Carrier) = (transform, null);
            outOfRange.Clear();
        }

        public void FindCarrier() =>
            Carrier = Transform.gameObject.activeInHierarchy ? Transform.GetComponentInParent<Rigidbody>() : null;

        /// <summary>Whether the library would take its pose. If not, it says so once.</summary>
        public bool CheckRange()
        {
            bool inRange = Frame.IsInRange;
            if (!inRange)
            {
                outOfRange.Report(Frame.OutOfRange, Transform);
            }
            return inRange;
        }
    }
}
