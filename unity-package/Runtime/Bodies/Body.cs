#nullable enable
using System;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// One life of a GameObject as a native body: from being enabled or found until it is retired. A retired body is gone from
    /// the world, but is kept until its Exits have been raised, and then reused.
    /// </summary>
    internal sealed class Body
    {
        private readonly Driver driver;
        private readonly Follower follower = new();
        private readonly ColliderSet colliders = new();
        private readonly Predicate<Collider> belongs;
        private TrackedBody? tracked;
        private DeactivationCounter? counter;
        private int deactivationsWhenFound;
        private Handle handle;
        private bool stale;
        private bool hasParts;
        private bool enabled;
        private int layer;
        private string? tag;
        private ExitReason retiredFor;
        private Complaint complaint;

        public Body(Driver driver) => (this.driver, belongs) = (driver, Belongs);

        public ulong Id { get; private set; }

        public Ownership Ownership { get; private set; }

        public GameObject GameObject { get; private set; } = null!;

        public Transform Root => follower.Transform;

        /// <summary>The native body. There is none until the first step.</summary>
        public Handle Handle => handle;

        public Collider? Collider => colliders.First;

        /// <summary>Where physics has it.</summary>
        public Frame Frame => follower.Frame;

        /// <summary>Its colliders as of this step, in its frame.</summary>
        public ReadOnlySpan<ColliderShape> Shapes => colliders.Shapes;

        /// <summary>How many watchers the library has it inside.</summary>
        public int InsideCount { get; set; }

        /// <summary>The last step at which discovery came across it.</summary>
        public long LastNear { get; set; }

        public bool IsRetired { get; private set; }

        /// <summary>False from the moment that it is deactivated or destroyed, which may be in the middle of a step.</summary>
        public bool IsPresent => !IsRetired && (counter is null || counter.Count == deactivationsWhenFound);

        /// <summary>Why it was retired. OnDisable cannot tell that destruction follows, so this is settled at the Exit.</summary>
        public ExitReason RetiredFor => Ownership.Owner == null ? ExitReason.Removed : retiredFor;

        public void Begin(Ownership ownership)
        {
            (Id, Ownership, GameObject) = (driver.NewId(), ownership, ownership.Owner.gameObject);
            (IsRetired, stale, hasParts, enabled, layer, tag) = (false, true, false, false, -1, null);
            tracked = ownership.Owner as TrackedBody;
            counter = tracked is null ? HiddenComponent.On<DeactivationCounter>(GameObject) : null;
            deactivationsWhenFound = counter?.Count ?? 0;
            follower.Attach(GameObject.transform);
            colliders.Clear();
            complaint.Clear();
        }

        public void Retire(ExitReason reason)
        {
            if (!IsRetired)
            {
                (IsRetired, retiredFor) = (true, reason);
                driver.Bodies.Disown(this);
                driver.Poses.Remove(follower);
                driver.Remove(ref handle);
            }
        }

        /// <summary>Makes the next step read everything again.</summary>
        public void MarkStale() => stale = true;

        /// <summary>Brings the native body up to date, all but its pose.</summary>
        /// <param name="rescan">Also look for new colliders, which costs more than reading the known ones.</param>
        public void Sync(bool rescan)
        {
            if (IsRetired || (!stale && tracked is { watchChanges: false }))
            {
                return;
            }
            if (tracked is null && (!IsPresent || Ownership.Owner == null || !GameObject.activeInHierarchy))
            {
                Retire(ExitReason.Disabled);
                return;
            }

            Collider? before = Collider;
            ColliderChange change = ReadColliders(rescan || stale || tracked is null);
            if (tracked is null && Collider is null)
            {
                Retire(ReasonForLosing(before));
                return;
            }

            if (!handle.IsNone || TryCreate())
            {
                SyncParts(stale ? ColliderChange.Switched : change);
                SyncState();
                stale = false;
            }
        }

        private bool Belongs(Collider collider) =>
            tracked is null ? Ownership.Of(collider).Is(Ownership) : ReferenceEquals(Ownership.NearestTracked(collider), tracked);

        // A collider that is on but no longer belongs has gone to another owner, or has become a trigger.
        private ExitReason ReasonForLosing(Collider? collider) =>
            collider == null ? ExitReason.Removed
            : ColliderShape.IsOn(collider) && !Belongs(collider) ? ExitReason.Filtered
            : ExitReason.Disabled;

        private ColliderChange ReadColliders(bool rescan)
        {
            if (rescan)
            {
                follower.FindCarrier();
                if (Ownership.Owner is Collider only)
                {
                    colliders.Scan(only, belongs);
                }
                else
                {
                    colliders.Scan(Root, belongs);
                }
            }
            driver.Poses.NoticeInterpolation(follower);

            ColliderChange change = colliders.Read(follower, withTriggers: tracked is null || tracked.useTriggers);
            if (change == ColliderChange.Switched && !rescan)
            {
                // The one that went off may have made way for new ones, as a controller does for a ragdoll.
                ReadColliders(rescan: true);
            }
            return change;
        }

        private bool TryCreate()
        {
            if (!follower.CheckRange())
            {
                return false;
            }

            try
            {
                handle = driver.Bodies.CreateDisabled(Id);
            }
            catch (WorldException exception) when (Complaint.IsLocal(exception))
            {
                complaint.Report(exception.Message, GameObject);
                return false;
            }
            driver.Poses.Add(follower, handle);
            return true;
        }

        private void SyncParts(ColliderChange change)
        {
            if (change == ColliderChange.None
                || (change == ColliderChange.Moved && hasParts && driver.Bodies.PoseParts(handle, colliders.Shapes)))
            {
                return;
            }

            try
            {
                hasParts = false;
                using PartBuilder builder = driver.Parts;
                builder.Add(colliders.Shapes, convexOnly: true);
                if (Collider is null && tracked!.radius != 0)
                {
                    builder.Add(driver.World.CreateSphere(tracked.radius));
                }
                driver.World.SetParts(handle, builder.Parts);
                hasParts = true;
                complaint.Clear();
            }
            catch (WorldException exception) when (Complaint.IsLocal(exception))
            {
                complaint.Report(complaint.Message ?? $"Its shape was refused: {exception.Message}", GameObject);
            }
        }

        private void SyncState()
        {
            bool on = hasParts && (Collider is not null || !(colliders.IsSwitchedOff || Frame.IsZeroScale(Root.lossyScale)));
            if (on != enabled)
            {
                driver.World.SetEnabled(handle, enabled = on);
            }

            int currentLayer = (tracked is null ? Collider!.gameObject : GameObject).layer;
            if (currentLayer != layer)
            {
                driver.World.SetLayer(handle, layer = currentLayer);
            }

            if (tag is null || !GameObject.CompareTag(tag))
            {
                tag = driver.Tags.Read(GameObject);
                driver.World.SetTag(handle, driver.Tags.NumberOf(tag));
            }
        }
    }
}
