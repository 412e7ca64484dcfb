#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// Makes the native sensors, and fetches the lists of those without events in one call. A native sensor needs a body, which
    /// a turret does not have and a pooled guard loses. So they all ride on one carrier at the origin, posed in world space.
    /// </summary>
    internal sealed class SensorSystem : DriverSystem
    {
        private readonly List<SensorLink> links = new();
        private readonly List<SensorLink> listers = new();
        private readonly SpanList<Handle> handles = new();
        private readonly SensorDef disabledSensor = new() { Enabled = false };
        private int[] offsets = Array.Empty<int>();
        private ulong[] bodyIds = Array.Empty<ulong>();
        private Handle carrier;

        public void Add(SensorLink link) => links.Add(link);

        public Handle CreateDisabled(ulong id)
        {
            if (carrier.IsNone)
            {
                carrier = Driver.World.CreateBody(new BodyDef { Layer = BodyDef.NoLayer });
            }
            disabledSensor.UserData = id;
            return Driver.World.CreateSensor(disabledSensor, carrier);
        }

        public override void BeforeStep()
        {
            links.RemoveAll(static link => link.IsClosed);
            if (links.Exists(static link => link.NeedsOccluders))
            {
                Driver.Get<SightSystem>().SyncOccluders();
            }
        }

        public override void AfterStep()
        {
            listers.Clear();
            handles.Clear();
            foreach (SensorLink link in links)
            {
                link.Neighbours.Clear();
                if (link.IsActive && !link.HasEvents)
                {
                    listers.Add(link);
                    handles.Add(link.Handle);
                }
            }
            if (listers.Count == 0)
            {
                return;
            }

            FetchLists();
            for (int i = 0; i < listers.Count; i++)
            {
                listers[i].TakeList(bodyIds.AsSpan(offsets[i], offsets[i + 1] - offsets[i]));
            }
        }

        public override void ShiftOrigin(Vector3 newOrigin)
        {
            if (!carrier.IsNone)
            {
                Driver.World.SetPoses(stackalloc[] { carrier }, stackalloc[] { default(Vec3) });
            }
        }

        private void FetchLists()
        {
            if (offsets.Length <= handles.Count)
            {
                offsets = new int[2 * handles.Count];
            }
            while (Driver.World.GetOccupantUserData(handles.Span, offsets.AsSpan(0, handles.Count + 1), bodyIds) is int needed
                && needed > bodyIds.Length)
            {
                bodyIds = new ulong[2 * needed];
            }
        }
    }
}
