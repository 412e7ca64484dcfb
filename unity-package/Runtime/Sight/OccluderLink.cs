#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>The colliders of a <see cref="SightOccluder"/>. Each is a native occluder, with its own pose and layer.</summary>
    internal sealed class OccluderLink : SightLink
    {
        private readonly List<Collider> found = new();
        private readonly List<ColliderMirror> mirrors = new();
        private readonly Dictionary<Collider, ColliderMirror> byCollider = new();
        private readonly Dictionary<(BakedMesh Mesh, bool Convex), Handle> bakedShapes = new();
        private int scans;

        public OccluderLink(SightSystem system, SightOccluder occluder) : base(system, occluder, followed: null)
        {
            Occluder = occluder;
            system.Occluders.Add(this);
        }

        public SightOccluder Occluder { get; }

        public int ActiveCount => mirrors.Count(mirror => mirror.IsActive);

        public override string? Problem => mirrors.Select(mirror => mirror.Problem).FirstOrDefault(problem => problem != null);

        public void Refresh()
        {
            MarkEdited();
            mirrors.ForEach(static mirror => mirror.MarkEdited());
        }

        public override void Sync()
        {
            bool watching = IsEnabled && Occluder.watchChanges;
            if (IsEnabled && (IsEdited || (watching && IsTurnToScan)))
            {
                Scan();
            }
            if (watching || IsEdited)
            {
                foreach (ColliderMirror mirror in mirrors)
                {
                    mirror.Sync();
                }
            }
            IsEdited = false;
        }

        public override void Close()
        {
            mirrors.ForEach(static mirror => mirror.Close());
            mirrors.Clear();
            if (Driver == Driver.Current)
            {
                bakedShapes.Values.ToList().ForEach(Driver.World.ReleaseShape);
            }
            bakedShapes.Clear();
            base.Close();
        }

        /// <summary>The shape of a mesh that cannot be read, from its baked copy. Its colliders share it.</summary>
        public Handle GetBakedShape(Mesh mesh, bool convex)
        {
            BakedMesh baked = Occluder.FindBaked(mesh) ?? throw Refusal(
                $"the mesh \"{mesh.name}\" is not readable. Press Bake Meshes on the Sight Occluder, or tick Read/Write in the "
                + "mesh's import settings");
            if (!bakedShapes.TryGetValue((baked, convex), out Handle shape))
            {
                bakedShapes.Add((baked, convex), shape = baked.CreateShape(Driver.World, convex));
            }
            return shape;
        }

        private void Scan()
        {
            scans++;
            SightColliders.FindMirrored(Occluder, found);
            foreach (Collider collider in found)
            {
                if (!byCollider.TryGetValue(collider, out ColliderMirror mirror))
                {
                    byCollider.Add(collider, mirror = new ColliderMirror(Sight, this, collider));
                    mirrors.Add(mirror);
                }
                mirror.LastScan = scans;
            }

            for (int i = mirrors.Count - 1; i >= 0; i--)
            {
                if (mirrors[i].LastScan != scans)
                {
                    byCollider.Remove(mirrors[i].Collider);
                    mirrors[i].Close();
                    mirrors.RemoveAtSwapBack(i);
                }
            }
        }
    }
}
