#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// The half of a <see cref="Watcher"/> that lives in the driver: it keeps the native watcher up to date and finds bodies
    /// near it. Edits only set flags, and the work is done at the next step, so a half-made component is never refused.
    /// </summary>
    internal abstract class WatcherLink : IEventReceiver
    {
        /// <summary>Discovery reaches this many metres past the bounds, for pivots that lie outside their colliders.</summary>
        private const float DiscoveryPadding = 0.5f;

        private const int StepsBetweenCarrierChecks = 32;

        private readonly Watcher watcher;
        private TriggerFinder? triggerFinder;
        private Handle handle;
        private Complaint complaint;
        private bool pending = true;
        private bool settingsChanged = true;
        private bool usable;

        protected WatcherLink(Driver driver, Watcher watcher)
        {
            (Driver, this.watcher, Root, Id) = (driver, watcher, watcher.transform, driver.NewId());
            Occupancy = new Occupancy(driver, watcher, this);
            Follower.Attach(Root);
            driver.Route(Id, this);
            Watchers = driver.Get<WatcherSystem>();
            Watchers.Add(this);
        }

        public Occupancy Occupancy { get; }

        public virtual OccupantList Occupants => Occupancy.Occupants;

        /// <summary>Whether a body that the library has inside must also pass <see cref="HasClearLine"/>.</summary>
        public virtual bool CastsLines => false;

        /// <summary>The native watcher. There is none until it first has a valid shape.</summary>
        public Handle Handle { get => handle; protected set => handle = value; }

        public bool IsEnabled { get; private set; }

        /// <summary>Whether the native watcher is enabled.</summary>
        public bool IsActive { get; private set; }

        public bool IsClosed { get; private set; }

        public string? Problem => complaint.Message;

        protected Driver Driver { get; }

        protected WatcherSystem Watchers { get; }

        /// <summary>The watcher's own transform.</summary>
        protected Transform Root { get; }

        /// <summary>The user data that the native watcher must have.</summary>
        protected ulong Id { get; }

        protected Follower Follower { get; } = new();

        /// <summary>A box around the shape, in metres, in the frame of <see cref="Follower"/>.</summary>
        protected abstract Bounds Bounds { get; }

        /// <summary>The transform that gives the native watcher its pose.</summary>
        protected virtual Transform Followed => Root;

        public void SetEnabled(bool enabled)
        {
            IsEnabled = enabled && !IsClosed;
            if (IsEnabled)
            {
                // A pool may have moved it and changed it since the last step.
                MarkTeleported();
                MarkSettingsChanged();
            }
        }

        public void MarkSettingsChanged() => pending = settingsChanged = true;

        /// <summary>Any field may have changed, the shape too.</summary>
        public virtual void MarkEdited() => MarkSettingsChanged();

        public void MarkTeleported() => Driver.MarkTeleported(handle);

        public void Receive(in WorldEvent worldEvent) => Occupancy.Receive(worldEvent);

        /// <summary>Whether a body is still there, and passes the filter.</summary>
        public bool Admits(Body body) => body.IsPresent && body.Ownership.Owner != null && Admits(body.Ownership);

        /// <summary>The part of the filter that the native one, which knows only layers and tags, cannot do.</summary>
        public bool Admits(in Ownership body)
        {
            bool kindCounts = body.Kind switch
            {
                BodyKind.Tracked => true,
                _ when watcher.discovery == Discovery.TrackedOnly => false,
                BodyKind.Static => watcher.includeStatic && !IsMadeOf(body.Owner),
                BodyKind.Trigger => watcher.includeTriggers && !IsMadeOf(body.Owner) && !IsForDiscovery((Collider)body.Owner),
                _ => true,
            };
            return kindCounts && (watcher.includeOwnBody || !Root.IsChildOf(body.Owner.transform));
        }

        /// <summary>Whether nothing in the physics scene hides a body, for a watcher that casts lines.</summary>
        public virtual bool HasClearLine(Body body, bool isOccupant) => true;

        /// <summary>Makes a body of a collider that discovery has come across, if this watcher could report it.</summary>
        public void Consider(Collider collider)
        {
            // Most hits are scenery, which this turns away without a search for a TrackedBody above it.
            Ownership body = Ownership.Untracked(collider);
            if (Admits(body) && ColliderShape.IsSupported(collider) && Ownership.Of(collider).Kind != BodyKind.Tracked)
            {
                Driver.Bodies.MarkNear(body);
            }
        }

        public void BeforeStep()
        {
            if (!IsEnabled && watcher == null)
            {
                // It was asked for a point but never activated, so it got no OnDestroy.
                Close();
                return;
            }

            if (!ReferenceEquals(Followed, Follower.Transform))
            {
                Refollow();
            }
            if (IsEnabled && (Driver.StepNumber + (long)Id) % StepsBetweenCarrierChecks == 0)
            {
                Follower.FindCarrier();
            }
            SetActive(IsEnabled && Sync());
            Driver.Poses.NoticeInterpolation(Follower);
            FindBodies();
        }

        /// <summary>Leaves the world for good, with an Exit for each occupant.</summary>
        public void Close()
        {
            if (IsClosed)
            {
                return;
            }

            (IsClosed, IsEnabled, IsActive) = (true, false, false);
            Driver.Unroute(Id);
            Driver.Poses.Remove(Follower);
            StopFindingByTriggers();
            OnClosing();
            Driver.Remove(ref handle);
            Occupancy.Close();
        }

        /// <summary>Applies what has changed since the last call. Returns whether the watcher is fit for use.</summary>
        protected bool Sync()
        {
            if (IsClosed)
            {
                return false;
            }
            if (pending && settingsChanged)
            {
                Follower.FindCarrier();
            }

            pending |= NoticeChanges();
            if (pending && (!handle.IsNone || Follower.CheckRange()))
            {
                (pending, usable) = (false, false);
                try
                {
                    usable = TryBuild() && ApplyChangedSettings();
                    complaint.Clear();
                }
                catch (WorldException exception) when (Complaint.IsLocal(exception))
                {
                    complaint.Report($"It is switched off until this is put right: {exception.Message}", watcher);
                }
            }
            return usable;
        }

        /// <summary>Looks for changes that send no message, such as a new scale. Returns whether there are any.</summary>
        protected abstract bool NoticeChanges();

        /// <summary>Creates the native watcher, disabled, or updates its shape. Throws if the shape is refused.</summary>
        /// <returns>False if there is no shape for now, through nobody's fault.</returns>
        protected abstract bool TryBuild();

        protected virtual void ApplySettings()
        {
            Driver.World.SetMode(handle, watcher.mode);
            Driver.World.SetExitMargin(handle, watcher.exitMargin);
            Driver.World.SetFilter(handle, watcher.layers, Driver.Tags.NumbersOf(watcher.tags));
        }

        /// <summary>Whether a collider is part of the watcher's own shape.</summary>
        protected virtual bool IsMadeOf(Component collider) => false;

        /// <summary>Adds the colliders that it is made of, if all of them are triggers.</summary>
        protected virtual void AddOwnTriggers(List<Collider> triggers)
        {
        }

        protected virtual void OnClosing()
        {
        }

        private bool IsForDiscovery(Collider collider) =>
            DiscoveryBox.Is(collider) || watcher.discoveryTriggers.Contains(collider);

        private bool ApplyChangedSettings()
        {
            if (settingsChanged)
            {
                ApplySettings();
                Occupancy.MarkFilterChanged();
                settingsChanged = false;
            }
            return true;
        }

        // The native watcher is off and on again within one step, which makes no event.
        private void Refollow()
        {
            SetActive(false);
            StopFindingByTriggers();
            Follower.Attach(Followed);
            MarkSettingsChanged();
        }

        private void StopFindingByTriggers()
        {
            triggerFinder?.Close();
            triggerFinder = null;
        }

        private void SetActive(bool now)
        {
            if (now == IsActive)
            {
                return;
            }

            Driver.World.SetEnabled(handle, IsActive = now);
            if (now)
            {
                Driver.Poses.Add(Follower, handle);
            }
            else
            {
                Driver.Poses.Remove(Follower);
            }
        }

        private void FindBodies()
        {
            Discovery discovery = IsActive ? watcher.discovery : Discovery.TrackedOnly;
            if (discovery != Discovery.TriggerCallbacks)
            {
                StopFindingByTriggers();
            }
            if (discovery == Discovery.TrackedOnly)
            {
                return;
            }

            Bounds near = Bounds;
            near.Expand(2 * DiscoveryPadding);
            if (discovery == Discovery.TriggerCallbacks)
            {
                triggerFinder ??= new TriggerFinder(this, Watchers, Follower.Transform, AddOwnTriggers);
                triggerFinder.Find(watcher.discoveryTriggers, near);
                return;
            }

            foreach (Collider collider in Watchers.Overlap(Follower.Frame, near, watcher.queryLayers, watcher.includeTriggers))
            {
                Consider(collider);
            }
        }
    }
}
