#nullable enable
using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Jobs;

namespace AreaTriggers
{
    /// <summary>Reads every followed transform in one job, and hands the poses to the world in one call.</summary>
    internal sealed class PoseGatherer : IDisposable
    {
        private const int BatchSize = 512;

        private readonly World world;
        private readonly HashSet<Follower> interpolated = new();

        // These three are kept in the same order.
        private readonly List<Follower> followers = new();
        private readonly SpanList<Handle> handles = new();
        private TransformAccessArray transforms = new(0);

        private ReadPoses job;

        public PoseGatherer(World world)
        {
            this.world = world;
            job = new ReadPoses(64);
        }

        public void Add(Follower follower, Handle thing)
        {
            follower.Index = followers.Count;
            followers.Add(follower);
            handles.Add(thing);
            transforms.Add(follower.Transform);
            NoticeInterpolation(follower);
        }

        public void Remove(Follower follower)
        {
            int index = follower.Index;
            if (index < 0)
            {
                return;
            }

            if (followers.RemoveAtSwapBack(index))
            {
                followers[index].Index = index;
            }
            handles.RemoveAtSwapBack(index);
            transforms.RemoveAtSwapBack(index);
            follower.Index = -1;
            NoticeInterpolation(follower);
        }

        /// <summary>Call this whenever the follower's carrier, or that carrier's interpolation, may have changed.</summary>
        public void NoticeInterpolation(Follower follower)
        {
            bool now = follower.Index >= 0 && Frame.IsInterpolated(follower.Carrier);
            if (now != follower.IsInterpolated)
            {
                follower.IsInterpolated = now;
                _ = now ? interpolated.Add(follower) : interpolated.Remove(follower);
            }
        }

        public void Push()
        {
            int count = followers.Count;
            if (count == 0)
            {
                return;
            }
            if (count > job.Positions.Length)
            {
                job.Dispose();
                job = new ReadPoses(count * 2);
            }

            job.ScheduleReadOnly(transforms, BatchSize).Complete();
            foreach (Follower follower in interpolated)
            {
                Frame frame = follower.Frame;
                job.Positions[follower.Index] = frame.Position;
                job.Rotations[follower.Index] = frame.Rotation;
            }

            ReadOnlySpan<Vec3> positions = job.Positions.AsReadOnlySpan().Slice(0, count);
            if (!world.SetPoses(handles.Span, positions, job.Rotations.AsReadOnlySpan().Slice(0, count)))
            {
                ReportSkipped(positions);
            }
        }

        public void Dispose()
        {
            transforms.Dispose();
            job.Dispose();
        }

        private void ReportSkipped(ReadOnlySpan<Vec3> positions)
        {
            for (int i = 0; i < positions.Length; i++)
            {
                if (!new Frame(positions[i], default).IsInRange && followers[i].Transform != null)
                {
                    followers[i].CheckRange();
                }
            }
        }

        private struct ReadPoses : IJobParallelForTransform
        {
            public NativeArray<Vec3> Positions;
            public NativeArray<Quat> Rotations;

            public ReadPoses(int capacity)
            {
                Positions = new NativeArray<Vec3>(capacity, Allocator.Persistent);
                Rotations = new NativeArray<Quat>(capacity, Allocator.Persistent);
            }

            public void Execute(int index, TransformAccess transform)
            {
                if (transform.isValid)
                {
                    transform.GetPositionAndRotation(out Vector3 position, out Quaternion rotation);
                    Positions[index] = position;
                    Rotations[index] = rotation;
                }
                else
                {
                    // The library skips it, so the thing stays where it was.
                    Positions[index] = new Vec3(float.NaN, 0, 0);
                }
            }

            public void Dispose()
            {
                Positions.Dispose();
                Rotations.Dispose();
            }
        }
    }
}
