#nullable enable
using System;
using Unity.Collections;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Casts the library's sampled lines through Unity's physics scene, in batches.</summary>
    internal sealed class PhysicsLines : IDisposable
    {
        private const int BatchSize = 1024;
        private const int LinesPerJob = 32;

        // Room for a target's own colliders, which are passed over. A line that meets only so many of them counts as clear.
        private const int HitsPerLine = 8;

        // A line stops this many metres short, so that the wall that a target hangs on does not hide it.
        private const float EndGap = 0.001f;

        private readonly SightSystem system;
        private readonly SightLine[] taken = new SightLine[BatchSize];
        private readonly uint[] answers = new uint[BatchSize];
        private NativeArray<RaycastCommand> commands = new(BatchSize, Allocator.Persistent);
        private NativeArray<RaycastHit> hits = new(BatchSize * HitsPerLine, Allocator.Persistent);

        public PhysicsLines(SightSystem system) => this.system = system;

        /// <summary>How far a ray must go to test a line. If that is not above 0, the line is too short to be blocked.</summary>
        public static float GetReach(Vector3 start, Vector3 end, out Vector3 direction)
        {
            float length = Vector3.Distance(start, end);
            direction = (end - start) / length;
            return length - EndGap - 1e-6f * Math.Max(length, Frame.Largest(end));
        }

        public void RunPass()
        {
            World world = system.Driver.World;
            world.BeginPass();
            int count = world.TakeLines(taken);
            if (count > 0)
            {
                // Physics has not yet seen the doors that were moved since its last step.
                Physics.SyncTransforms();
            }
            for (; count > 0; count = world.TakeLines(taken))
            {
                Cast(taken.AsSpan(0, count), answers);
                world.AnswerLines(answers.AsSpan(0, count));
            }
        }

        /// <summary>Writes 1 for each line that is blocked, and 0 for each that is clear.</summary>
        public void Cast(ReadOnlySpan<SightLine> lines, Span<uint> blocked)
        {
            for (int first = 0; first < lines.Length; first += BatchSize)
            {
                int count = Math.Min(BatchSize, lines.Length - first);
                for (int i = 0; i < count; i++)
                {
                    commands[i] = CommandFor(lines[first + i]);
                }
                RaycastCommand.ScheduleBatch(commands.GetSubArray(0, count), hits, LinesPerJob, HitsPerLine).Complete();
                for (int i = 0; i < count; i++)
                {
                    blocked[first + i] = IsBlocked(lines[first + i], i * HitsPerLine) ? 1u : 0u;
                }
            }
        }

        public void Dispose()
        {
            commands.Dispose();
            hits.Dispose();
        }

        private static RaycastCommand CommandFor(in SightLine line)
        {
            float reach = GetReach(line.Start, line.End, out Vector3 direction);
            var query = new QueryParameters(reach > 0 ? line.Blockers : 0, false, QueryTriggerInteraction.Ignore, false);
            return reach > 0
                ? new RaycastCommand(line.Start, direction, query, reach)
                : new RaycastCommand(line.Start, Vector3.forward, query, EndGap);
        }

        // A null collider ends a line's hits. The slots after it still hold those of an earlier batch.
        private bool IsBlocked(in SightLine line, int firstHit)
        {
            for (int i = firstHit; i < firstHit + HitsPerLine; i++)
            {
                Collider? collider = hits[i].collider;
                if (collider == null)
                {
                    break;
                }
                if (!SightColliders.IsOwn(collider, system.TargetWithId(line.TargetUserData)!.Target.transform))
                {
                    return true;
                }
            }
            return false;
        }
    }
}
