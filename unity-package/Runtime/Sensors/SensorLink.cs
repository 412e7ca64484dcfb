#nullable enable
using System;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Keeps the native sensor of a <see cref="ProximitySensor"/> up to date, and casts its physics lines.</summary>
    internal sealed class SensorLink : WatcherLink
    {
        private readonly ProximitySensor sensor;
        private readonly SensorSystem system;
        private bool hasZeroScale;
        private bool castsLines;

        public SensorLink(Driver driver, ProximitySensor sensor) : base(driver, sensor)
        {
            (this.sensor, system) = (sensor, driver.Get<SensorSystem>());
            Neighbours = new Neighbours(driver, this);
            system.Add(this);
        }

        /// <summary>Whether the native sensor has events. If not, its occupants are the <see cref="Neighbours"/>.</summary>
        public bool HasEvents { get; private set; } = true;

        public Neighbours Neighbours { get; }

        public bool NeedsOccluders => IsActive && sensor.blockers != 0 && sensor.blockedBy == BlockedBy.Occluders;

        public Vector3 EyePosition => (Follower.Transform != null ? Follower.Frame : Frame.Of(Root)).Position;

        public override OccupantList Occupants => HasEvents ? base.Occupants : Neighbours.List;

        public override bool CastsLines => castsLines;

        protected override Bounds Bounds => new(Vector3.zero, Vector3.one * (2 * sensor.radius));

        protected override Transform Followed => sensor.eye != null ? sensor.eye : Root;

        public void TakeList(ReadOnlySpan<ulong> bodyIds)
        {
            if (Neighbours.Fill(bodyIds))
            {
                Driver.World.SetEvents(Handle, events: false, Neighbours.Asked);
            }
        }

        public override bool HasClearLine(Body body, bool isOccupant)
        {
            if (!castsLines)
            {
                return true;
            }

            // The library keeps a hidden body for the margin too, but one that comes into view there has not come near enough.
            (Vector3 eye, Frame frame) = (EyePosition, body.Frame);
            if (!isOccupant && HasEvents && sensor.exitMargin > 0 && sensor.mode == Mode.Pivot
                && Vector3.Distance(eye, frame.Position) > sensor.radius)
            {
                return false;
            }

            foreach (ref readonly ColliderShape shape in body.Shapes)
            {
                Vector3 centre = shape.GetBounds().center;
                if (centre != Vector3.zero && IsClear(eye, frame.ToWorld(centre), body))
                {
                    return true;
                }
            }
            return IsClear(eye, frame.Position, body);
        }

        protected override bool NoticeChanges()
        {
            bool before = hasZeroScale;
            hasZeroScale = Frame.IsZeroScale(Follower.Transform.lossyScale);
            return hasZeroScale != before;
        }

        protected override bool TryBuild()
        {
            Handle = Handle.IsNone ? system.CreateDisabled(Id) : Handle;
            return !hasZeroScale;
        }

        protected override void ApplySettings()
        {
            base.ApplySettings();
            World world = Driver.World;
            world.SetRadius(Handle, sensor.radius);
            world.SetCone(Handle, sensor.cone);
            world.SetBlockers(Handle, sensor.blockedBy == BlockedBy.Occluders ? sensor.blockers.value : 0);
            castsLines = sensor.blockers != 0 && sensor.blockedBy == BlockedBy.Physics;

            // The library's nearest are of little use if many of them may be turned away here.
            Neighbours.Limit(sensor.events ? 0 : sensor.nearest, !castsLines && sensor.discovery == Discovery.TrackedOnly);
            world.SetEvents(Handle, sensor.events, Neighbours.Asked);
            HasEvents = sensor.events;
            if (!sensor.events && sensor.nearest > 0)
            {
                world.SetExitMargin(Handle, 0);
            }
        }

        protected override void OnClosing() => Neighbours.Clear();

        private bool IsClear(Vector3 eye, Vector3 end, Body body)
        {
            float reach = PhysicsLines.GetReach(eye, end, out Vector3 direction);
            if (reach > 0)
            {
                foreach (ref readonly RaycastHit hit in Watchers.Cast(eye, direction, reach, sensor.blockers))
                {
                    Transform blocker = hit.collider!.transform;
                    if (!blocker.IsChildOf(Root) && !blocker.IsChildOf(body.Root))
                    {
                        return false;
                    }
                }
            }
            return true;
        }
    }
}
