#nullable enable
using System.Collections.Generic;

namespace AreaTriggers
{
    /// <summary>Reads the scene, steps sight and rooms, raises the events, and swaps contents last.</summary>
    internal sealed class SightSystem : DriverSystem
    {
        private const int MostStepsPerFrame = 3;

        private readonly Dictionary<ulong, TargetLink> targetsById = new();
        private readonly Queue<SightLink> unsettled = new();
        private PoseGatherer? poses;
        private PhysicsLines? physics;
        private Complaint stepFailure;
        private bool raising;
        private bool handlersRan;

        public List<OccluderLink> Occluders { get; } = new();

        public List<TargetLink> Targets { get; } = new();

        public List<ObserverLink> Observers { get; } = new();

        public List<RoomLink> Rooms { get; } = new();

        public SwapperList Swappers { get; } = new();

        /// <summary>Not the driver's, whose poses are those of physics and are pushed at another time.</summary>
        public PoseGatherer Poses => poses ??= new PoseGatherer(Driver.World);

        public PhysicsLines Physics => physics ??= new PhysicsLines(this);

        public void Add(TargetLink target)
        {
            Targets.Add(target);
            targetsById.Add(target.Id, target);
        }

        public void Forget(TargetLink target) => targetsById.Remove(target.Id);

        public TargetLink? TargetWithId(ulong id) => targetsById.TryGetValue(id, out TargetLink target) ? target : null;

        /// <summary>The game's code is about to run, and may change what the step has just judged.</summary>
        public void NoteHandlersRan() => handlersRan = true;

        /// <summary>Settles a link: at once, or if a handler is running, when the others have heard of its event too.</summary>
        public void Settle(SightLink link)
        {
            unsettled.Enqueue(link);
            if (!raising)
            {
                Raise(withStepEvents: false);
            }
        }

        /// <summary>Brings the occluders up to date between sight steps.</summary>
        public void SyncOccluders()
        {
            Sync(Occluders);
            Poses.Push();
        }

        // A handler may teleport a camera or open a door, so a swap needs a step after which no handler has run.
        public override void LateStep()
        {
            for (int steps = 0; steps < MostStepsPerFrame; steps++)
            {
                handlersRan = false;
                if (!TryStep(steps == 0 ? Driver.DeltaTime : 0) || !Swappers.FindDue())
                {
                    return;
                }
                if (!handlersRan)
                {
                    Swappers.SwapDue();
                    return;
                }
            }
        }

        public override void Stop()
        {
            try
            {
                Close(Rooms);
                Close(Observers);
                Close(Targets);
                Close(Occluders);
            }
            finally
            {
                poses?.Dispose();
                physics?.Dispose();
            }
        }

        private static void Sync<T>(List<T> links) where T : SightLink
        {
            links.RemoveAll(static link => link.IsClosed);
            foreach (T link in links)
            {
                link.Sync();
            }
        }

        private static void Close<T>(List<T> links) where T : SightLink
        {
            for (int i = 0; i < links.Count; i++)
            {
                links[i].Close();
            }
        }

        private bool TryStep(float elapsed)
        {
            Sync(Occluders);
            Sync(Targets);
            Sync(Observers);
            Sync(Rooms);
            Rooms.ForEach(static room => room.SyncLists());
            Poses.Push();
            try
            {
                if (Observers.Exists(static observer => observer.IsActive && observer.Observer.method == SightMethod.Physics))
                {
                    Physics.RunPass();
                }
                Driver.World.StepSight(elapsed);
                stepFailure.Clear();
            }
            catch (WorldException exception) when (Complaint.IsLocal(exception))
            {
                stepFailure.Report(stepFailure.Message ?? $"Sight steps are being skipped: {exception.Message}", null);
                return false;
            }

            Raise(withStepEvents: true);
            return true;
        }

        private void Raise(bool withStepEvents)
        {
            raising = true;
            try
            {
                if (withStepEvents)
                {
                    // Rooms first, so that HasPlayerInside is right in the handlers of a visit.
                    for (int i = 0; i < Rooms.Count; i++)
                    {
                        Rooms[i].Settle();
                    }
                    Driver.DispatchEvents();
                }
                while (unsettled.Count > 0)
                {
                    unsettled.Dequeue().Settle();
                }
            }
            finally
            {
                raising = false;
            }
        }
    }
}
