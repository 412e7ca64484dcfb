#nullable enable
using UnityEngine;

namespace AreaTriggers
{
    internal static class AreaColliders
    {
        /// <summary>
        /// Whether a collider on or under an area is part of its shape. One that belongs to another area or to a body further
        /// down, such as a passenger that is parented to a platform, is not.
        /// </summary>
        public static bool Belongs(Collider collider, Transform area)
        {
            for (Transform? step = collider.transform; step is not null && !ReferenceEquals(step, area); step = step.parent)
            {
                if (step.TryGetComponent(out AreaTrigger _)
                    || step.TryGetComponent(out TrackedBody _)
                    || step.TryGetComponent(out Rigidbody _)
                    || step.TryGetComponent(out ArticulationBody _)
                    || step.TryGetComponent(out CharacterController _))
                {
                    return false;
                }
            }
            return !DiscoveryBox.Is(collider);
        }
    }
}
