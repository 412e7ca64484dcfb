#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Owns the world that the components share, and runs its steps. There is one for each Play.</summary>
    internal sealed partial class Driver
    {
        private readonly List<DriverSystem> systems = new();
        private readonly Dictionary<ulong, IEventReceiver> receivers = new();
        private readonly WorldEvent[] events = new WorldEvent[256];
        private ulong lastId;
        private bool busy;
        private Complaint stepFailure;

        private Driver()
        {
            World = new World(new WorldDef { Threads = SceneWorld.Threads });
            Poses = new PoseGatherer(World);
            Parts = new PartBuilder(World);
            Bodies = new BodyRegistry(this);
        }

        public World World { get; }

        public PoseGatherer Poses { get; }

        public PartBuilder Parts { get; }

        public BodyRegistry Bodies { get; }

        public TagTable Tags { get; } = new();

        /// <summary>The number of the physics step that is running, or ran last.</summary>
        public long StepNumber { get; private set; }

        /// <summary>The length of the step or late step that is running, in seconds.</summary>
        public float DeltaTime { get; private set; }

        /// <summary>A number that nothing else in this world has, for use as user data.</summary>
        public ulong NewId() => ++lastId;

        public T Get<T>() where T : DriverSystem, new()
        {
            foreach (DriverSystem system in systems)
            {
                if (system is T found)
                {
                    return found;
                }
            }

            var created = new T { Driver = this };
            systems.Add(created);
            return created;
        }

        public void Route(ulong subjectUserData, IEventReceiver receiver) => receivers.Add(subjectUserData, receiver);

        public void Unroute(ulong subjectUserData) => receivers.Remove(subjectUserData);

        /// <summary>Removes a thing, unless the whole world is going anyway, which may be because it is poisoned.</summary>
        public void Remove(ref Handle thing)
        {
            if (!thing.IsNone && this == Current)
            {
                World.Remove(thing);
            }
            thing = default;
        }

        public void MarkTeleported(Handle thing)
        {
            if (!thing.IsNone)
            {
                World.MarkTeleported(stackalloc Handle[] { thing });
            }
        }

        public void Step(float deltaTime) => Run(deltaTime, static driver => driver.RunStep());

        public void LateStep(float deltaTime) =>
            Run(deltaTime, static driver => driver.ForEachSystem(static system => system.LateStep()));

        public void ShiftOrigin(Vector3 newOrigin)
        {
            World.ShiftOrigin(newOrigin);
            ForEachSystem(system => system.ShiftOrigin(newOrigin));
        }

        /// <summary>Hands every waiting event to its receiver. Call it after a native step of your own.</summary>
        public void DispatchEvents()
        {
            int count;
            do
            {
                count = World.PollEvents(events);
                for (int i = 0; i < count; i++)
                {
                    if (receivers.TryGetValue(events[i].SubjectUserData, out IEventReceiver receiver))
                    {
                        receiver.Receive(events[i]);
                    }
                }
            }
            while (count == events.Length);
        }

        private void Run(float deltaTime, Action<Driver> step)
        {
            if (busy)
            {
                throw new InvalidOperationException("A step cannot be started from a handler of another step's events.");
            }

            (busy, DeltaTime) = (true, deltaTime);
            try
            {
                step(this);
            }
            catch (WorldException exception) when (!Complaint.IsLocal(exception))
            {
                stepFailure.Report($"Stopped until the next Play by a bug in the native library: {exception.Message}", null);
                Stop();
            }
            finally
            {
                busy = false;
            }
        }

        private void RunStep()
        {
            StepNumber++;
            ForEachSystem(static system => system.BeforeStep());
            Bodies.Sync();
            Poses.Push();
            try
            {
                World.Step();
                stepFailure.Clear();
            }
            catch (WorldException exception) when (Complaint.IsLocal(exception))
            {
                // The figures in the message may differ from step to step.
                stepFailure.Report(stepFailure.Message ?? $"Steps are being skipped: {exception.Message}", null);
            }
            DispatchEvents();
            ForEachSystem(static system => system.AfterStep());
            Bodies.DropUnneeded();
        }

        // By index, because a handler may cause a system to be added.
        private void ForEachSystem(Action<DriverSystem> action)
        {
            for (int i = 0; i < systems.Count; i++)
            {
                action(systems[i]);
            }
        }
    }
}
