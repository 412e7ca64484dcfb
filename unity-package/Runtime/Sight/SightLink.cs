#nullable enable
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// Keeps one native observer, target, occluder or room in step with the scene. Edits only set a flag, and the work is done
    /// at the next sight step, so a half-made component is never refused.
    /// </summary>
    internal abstract class SightLink
    {
        private const int FramesBetweenScans = 32;

        private readonly Object about;
        private readonly Follower? follower;
        private Handle handle;
        private Complaint complaint;
        private bool usable;

        /// <param name="about">What its errors name.</param>
        /// <param name="followed">Where the native thing is. Sight goes by what is drawn, not by the pose in physics.</param>
        protected SightLink(SightSystem system, Object about, Transform? followed)
        {
            (Sight, this.about, Id) = (system, about, system.Driver.NewId());
            if (followed is not null)
            {
                follower = new Follower();
                follower.Attach(followed);
            }
        }

        /// <summary>The user data of the native thing.</summary>
        public ulong Id { get; }

        /// <summary>The native thing. There is none until it is first valid.</summary>
        public Handle Handle { get => handle; protected set => handle = value; }

        public bool IsEnabled { get; private set; }

        /// <summary>Whether the native thing is enabled.</summary>
        public bool IsActive { get; private set; }

        public bool IsClosed { get; private set; }

        public virtual string? Problem => complaint.Message;

        protected SightSystem Sight { get; }

        protected Driver Driver => Sight.Driver;

        /// <summary>Whether the native thing should be enabled, if it is valid.</summary>
        protected virtual bool IsOn => IsEnabled;

        /// <summary>Whether a change has yet to reach the world.</summary>
        protected bool IsEdited { get; set; } = true;

        /// <summary>Looking for new colliders is slow, so links take turns at it.</summary>
        protected bool IsTurnToScan => (Time.frameCount + (long)Id) % FramesBetweenScans == 0;

        public void SetEnabled(bool enabled)
        {
            IsEnabled = enabled && !IsClosed;
            MarkEdited();
        }

        public virtual void MarkEdited() => IsEdited = true;

        /// <summary>Brings the native thing up to date, all but its pose.</summary>
        public virtual void Sync()
        {
            if (IsOn)
            {
                IsEdited |= NoticeChanges();
                if (IsEdited && (!handle.IsNone || follower is null || follower.CheckRange()))
                {
                    Rebuild();
                }
            }
            SetActive(IsOn && usable);
        }

        /// <summary>Leaves the world for good, and raises the events that it still owes.</summary>
        public virtual void Close()
        {
            if (IsClosed)
            {
                return;
            }

            (IsClosed, IsEnabled, IsActive) = (true, false, false);
            Driver.Unroute(Id);
            if (follower is not null)
            {
                Sight.Poses.Remove(follower);
            }
            Driver.Remove(ref handle);
            Sight.Settle(this);
        }

        /// <summary>Raises the events that sum up its state. No other handler is running.</summary>
        public virtual void Settle()
        {
        }

        protected static WorldException Refusal(string message) => new(ErrorKind.InvalidArgument, message);

        /// <summary>Looks for changes that send no message, such as a new scale. Returns whether there are any.</summary>
        protected virtual bool NoticeChanges() => false;

        /// <summary>Creates the native thing, disabled, or updates it. Throws if it is refused.</summary>
        /// <returns>False if there is nothing to make for now, through nobody's fault.</returns>
        protected virtual bool TryBuild() => false;

        private void Rebuild()
        {
            (IsEdited, usable) = (false, false);
            try
            {
                usable = TryBuild();
                complaint.Clear();
            }
            catch (WorldException exception) when (Complaint.IsLocal(exception))
            {
                // The figures in the message may differ from frame to frame.
                complaint.Report(complaint.Message ?? $"It is switched off until this is put right: {exception.Message}", about);
            }
        }

        private void SetActive(bool now)
        {
            if (now == IsActive)
            {
                return;
            }

            Driver.World.SetEnabled(handle, IsActive = now);
            if (follower is not null && now)
            {
                Sight.Poses.Add(follower, handle);
            }
            else if (follower is not null)
            {
                Sight.Poses.Remove(follower);
            }
        }
    }
}
