#nullable enable
using UnityEngine;

namespace AreaTriggers
{
    internal enum BodyKind
    {
        Tracked,

        /// <summary>A Rigidbody, an ArticulationBody or a CharacterController.</summary>
        Moving,

        Static,
        Trigger,
    }

    /// <summary>Which body a collider is part of.</summary>
    internal readonly struct Ownership
    {
        /// <summary>The component that stands for the body.</summary>
        public readonly Component Owner;

        public readonly BodyKind Kind;

        public Ownership(Component owner, BodyKind kind) => (Owner, Kind) = (owner, kind);

        public static Ownership Of(Collider collider)
        {
            TrackedBody? tracked = NearestTracked(collider);
            if (tracked != null && (tracked.useTriggers || !collider.isTrigger))
            {
                return new Ownership(tracked, BodyKind.Tracked);
            }
            return Untracked(collider);
        }

        /// <summary>The owner that a collider has if there is no TrackedBody above it.</summary>
        public static Ownership Untracked(Collider collider)
        {
            if (collider.isTrigger)
            {
                return new Ownership(collider, BodyKind.Trigger);
            }

            // A controller walks by itself, even while it is parented to a platform's Rigidbody.
            if (collider is CharacterController)
            {
                return new Ownership(collider.TryGetComponent(out Rigidbody own) ? own : (Component)collider, BodyKind.Moving);
            }

            Component? attached = AttachedBody(collider);
            return attached != null ? new Ownership(attached, BodyKind.Moving) : new Ownership(collider, BodyKind.Static);
        }

        public static TrackedBody? NearestTracked(Collider collider) => collider.GetComponentInParent<TrackedBody>(true);

        public bool Is(in Ownership other) => ReferenceEquals(Owner, other.Owner) && Kind == other.Kind;

        private static Component? AttachedBody(Collider collider)
        {
            Rigidbody? rigidbody = collider.attachedRigidbody;
            return rigidbody != null ? rigidbody : (Component?)collider.attachedArticulationBody;
        }
    }
}
