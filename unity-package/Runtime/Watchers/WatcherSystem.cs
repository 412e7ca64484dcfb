#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Takes every watcher through the step, and runs their physics queries.</summary>
    internal sealed class WatcherSystem : DriverSystem
    {
        private readonly List<WatcherLink> links = new();
        private Collider[] hits = new Collider[64];
        private RaycastHit[] rayHits = new RaycastHit[16];
        private long syncedAtStep;

        public void Add(WatcherLink link) => links.Add(link);

        public override void BeforeStep()
        {
            links.RemoveAll(static link => link.IsClosed);
            for (int i = 0; i < links.Count; i++)
            {
                links[i].BeforeStep();
            }
        }

        public override void AfterStep()
        {
            for (int i = 0; i < links.Count; i++)
            {
                links[i].Occupancy.EndStep();
            }
        }

        public override void Stop()
        {
            for (int i = 0; i < links.Count; i++)
            {
                links[i].Close();
            }
        }

        /// <summary>All the colliders that overlap a box in a frame. The span lasts until the next call.</summary>
        public ReadOnlySpan<Collider> Overlap(in Frame frame, Bounds box, int layers, bool withTriggers)
        {
            SyncPhysics();
            QueryTriggerInteraction triggers = withTriggers ? QueryTriggerInteraction.Collide : QueryTriggerInteraction.Ignore;
            Vector3 centre = frame.ToWorld(box.center);
            while (true)
            {
                int count = Physics.OverlapBoxNonAlloc(centre, box.extents, hits, frame.Rotation, layers, triggers);
                if (count < hits.Length)
                {
                    return new ReadOnlySpan<Collider>(hits, 0, count);
                }
                hits = new Collider[count * 2];
            }
        }

        /// <summary>All the solid colliders along a ray, in no order. The span lasts until the next call.</summary>
        public ReadOnlySpan<RaycastHit> Cast(Vector3 start, Vector3 direction, float reach, int layers)
        {
            SyncPhysics();
            while (true)
            {
                int count = Physics.RaycastNonAlloc(start, direction, rayHits, reach, layers, QueryTriggerInteraction.Ignore);
                if (count < rayHits.Length)
                {
                    return new ReadOnlySpan<RaycastHit>(rayHits, 0, count);
                }
                rayHits = new RaycastHit[count * 2];
            }
        }

        // Physics has not yet seen what was moved by its own callbacks, or before a manual step.
        private void SyncPhysics()
        {
            if (syncedAtStep != Driver.StepNumber)
            {
                syncedAtStep = Driver.StepNumber;
                Physics.SyncTransforms();
            }
        }
    }
}
