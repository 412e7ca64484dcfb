#nullable enable
using System;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>One collider as a native occluder. One that is refused blocks nothing, which errs towards seen.</summary>
    internal sealed class ColliderMirror : SightLink
    {
        private readonly OccluderLink owner;
        private readonly Transform transform;
        private readonly ColliderShape[] shape = new ColliderShape[1];
        private TerrainData? terrain;
        private bool blocks;
        private int layer;

        public ColliderMirror(SightSystem system, OccluderLink owner, Collider collider)
            : base(system, collider, collider.transform) =>
            (this.owner, Collider, transform) = (owner, collider, collider.transform);

        public Collider Collider { get; }

        /// <summary>The last of its owner's scans that found it.</summary>
        public int LastScan { get; set; }

        // Being switched on and off is no edit, so a large mesh or a terrain is not built again.
        protected override bool IsOn => blocks;

        public override void Sync()
        {
            blocks = owner.IsEnabled && SightColliders.Blocks(Collider);
            base.Sync();
            if (IsActive && Collider.gameObject.layer != layer)
            {
                Driver.World.SetLayer(Handle, layer = Collider.gameObject.layer);
            }
        }

        protected override bool NoticeChanges()
        {
            ColliderShape now;
            TerrainData? terrainBefore = terrain;
            if (Collider is TerrainCollider ground)
            {
                // A terrain is neither turned nor scaled by its transform.
                terrain = ground.terrainData;
                var upright = new Frame(Vector3.zero, Quaternion.Inverse(transform.rotation));
                now = terrain == null ? default : new ColliderShape { Collider = Collider, Size = terrain.size, Frame = upright };
            }
            else if (!ColliderShape.TryRead(Collider, transform, out now))
            {
                now = default;
            }

            ref ColliderShape before = ref shape[0];
            bool changed = !ReferenceEquals(now.Collider, before.Collider)
                || !ReferenceEquals(terrain, terrainBefore)
                || !now.HasSameFormAs(before)
                || now.Frame.DiffersFrom(before.Frame, 1e-5f + 1e-6f * Frame.Largest(now.Frame.Position));
            before = changed ? now : before;
            return changed;
        }

        protected override bool TryBuild()
        {
            ref ColliderShape read = ref shape[0];
            if (read.Collider is null)
            {
                return false;
            }

            using PartBuilder builder = Driver.Parts;
            if (terrain != null)
            {
                TerrainMesh.AddTiles(terrain, Driver.World, builder, read.Frame);
            }
            else if (read.Mesh.Mesh is { isReadable: false } mesh)
            {
                Handle baked = owner.GetBakedShape(mesh, convex: read.Kind == ColliderKind.Hull);
                return TrySetParts(stackalloc[] { new Part(baked, read.Frame.Position, read.Frame.Rotation, read.Size) });
            }
            else
            {
                builder.Add(shape, convexOnly: false);
            }
            return TrySetParts(builder.Parts);
        }

        private bool TrySetParts(ReadOnlySpan<Part> parts)
        {
            // A terrain may be all holes.
            if (parts.IsEmpty)
            {
                return false;
            }

            if (Handle.IsNone)
            {
                Handle = Driver.World.CreateOccluder(new OccluderDef { Enabled = false, UserData = Id }, parts);
            }
            else
            {
                Driver.World.SetParts(Handle, parts);
            }
            return true;
        }
    }
}
