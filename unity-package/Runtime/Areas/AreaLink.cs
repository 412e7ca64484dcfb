#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Builds the native area of an <see cref="AreaTrigger"/>, and asks it for points.</summary>
    internal sealed class AreaLink : WatcherLink
    {
        private readonly AreaTrigger area;
        private readonly AreaDirectory directory;
        private readonly ColliderSet colliders = new();
        private readonly Predicate<Collider> belongs;
        private readonly SpanList<Vec2> ringPoints = new();
        private readonly SpanList<int> ringSizes = new();
        private readonly ShapeValues values = new();
        private bool edited = true;
        private bool reshape = true;
        private bool rescale;
        private Vector3 scale;
        private Bounds unscaledBounds;

        public AreaLink(Driver driver, AreaTrigger area) : base(driver, area)
        {
            (this.area, belongs, directory) = (area, Belongs, driver.Get<AreaDirectory>());
            Listeners = new AreaListeners(driver, area.gameObject);
        }

        public AreaListeners Listeners { get; }

        protected override Bounds Bounds => new(
            Vector3.Scale(unscaledBounds.center, NativeScale), Vector3.Scale(unscaledBounds.size, Frame.Abs(NativeScale)));

        // Colliders are read in metres, each by its own rule.
        private Vector3 NativeScale => area.shape == AreaShape.Colliders ? Vector3.one : scale;

        public override void MarkEdited()
        {
            edited = true;
            base.MarkEdited();
        }

        public bool TryGetClosestPoint(Vector3 point, ref Vector3 closest, ref float distance)
        {
            if (!SyncNow())
            {
                return false;
            }
            Span<Vec3> found = stackalloc Vec3[1];
            Span<float> length = stackalloc float[1];
            Driver.World.GetClosestPoints(stackalloc[] { Handle }, stackalloc Vec3[] { point }, found, length);
            (closest, distance) = (found[0], length[0]);
            return true;
        }

        public bool TryGetRandomPoint(int seed, ref Vector3 point)
        {
            if (!SyncNow())
            {
                return false;
            }

            Span<Vec3> found = stackalloc Vec3[1];
            Driver.World.GetRandomPoints(Handle, unchecked((uint)seed), found);
            point = found[0];
            return true;
        }

        /// <summary>Applies its edits and its pose between steps. Returns whether it has a valid shape.</summary>
        public bool SyncNow()
        {
            if (!Sync())
            {
                return false;
            }

            // As it is drawn, like the positions that a script asks about. The next step puts back the pose from physics.
            Frame frame = Frame.Of(Follower.Transform);
            return Driver.World.SetPoses(
                stackalloc[] { Handle }, stackalloc Vec3[] { frame.Position }, stackalloc Quat[] { frame.Rotation });
        }

        protected override bool NoticeChanges()
        {
            reshape |= edited && values.Read(area);
            edited = false;

            Vector3 current = Follower.Transform.lossyScale;
            bool changed = Frame.SizesDiffer(current, scale);
            scale = changed ? current : scale;
            rescale |= changed;
            if (area.shape != AreaShape.Colliders)
            {
                colliders.Clear();
                return changed;
            }

            colliders.Scan(Follower.Transform, belongs);
            bool collidersChanged = colliders.Read(Follower, withTriggers: true) != ColliderChange.None;
            reshape |= collidersChanged;
            return changed || collidersChanged;
        }

        protected override bool TryBuild()
        {
            if (Frame.IsZeroScale(scale) || colliders.IsSwitchedOff)
            {
                return false;
            }
            if (!reshape)
            {
                if (rescale)
                {
                    Driver.World.SetScale(Handle, NativeScale);
                    rescale = false;
                }
                return true;
            }

            using PartBuilder builder = Driver.Parts;
            unscaledBounds = area.shape switch
            {
                AreaShape.Outline => AddOutline(builder),
                AreaShape.Path => AddPath(builder),
                _ => AddColliders(builder),
            };
            if (Handle.IsNone)
            {
                Handle =
                    Driver.World.CreateArea(new AreaDef { Enabled = false, UserData = Id, Scale = NativeScale }, builder.Parts);
                directory.Add(Handle, area);
            }
            else
            {
                Driver.World.SetParts(Handle, builder.Parts);
                Driver.World.SetScale(Handle, NativeScale);
            }
            reshape = rescale = false;
            return true;
        }

        protected override void ApplySettings()
        {
            base.ApplySettings();
            Driver.World.SetSwept(Handle, area.swept);
        }

        protected override bool IsMadeOf(Component collider) => colliders.Contains(collider);

        protected override void AddOwnTriggers(List<Collider> triggers)
        {
            foreach (ref readonly ColliderShape shape in colliders.Shapes)
            {
                if (!shape.Collider.isTrigger)
                {
                    triggers.Clear();
                    return;
                }
                triggers.Add(shape.Collider);
            }
        }

        protected override void OnClosing() => directory.Remove(Handle);

        private static WorldException Refusal(string message) => new(ErrorKind.InvalidArgument, message);

        private bool Belongs(Collider collider) => AreaColliders.Belongs(collider, Follower.Transform);

        private Bounds AddOutline(PartBuilder builder)
        {
            if (area.outline.Count < 3)
            {
                throw Refusal($"the outline has {area.outline.Count} points, but needs at least 3");
            }

            ringPoints.Clear();
            ringSizes.Clear();
            AddRing(area.outline);
            foreach (Hole hole in area.holes)
            {
                // A hole that is still being drawn cuts nothing out.
                if (hole.points.Count >= 3)
                {
                    AddRing(hole.points);
                }
            }
            builder.Add(Driver.World.CreatePrism(ringPoints.Span, area.bottom, area.top, ringSizes.Span));

            var bounds = new Bounds(new Vector3(area.outline[0].x, area.bottom, area.outline[0].y), Vector3.zero);
            foreach (Vector2 point in area.outline)
            {
                bounds.Encapsulate(new Vector3(point.x, area.top, point.y));
            }
            return bounds;
        }

        private void AddRing(List<Vector2> ring)
        {
            ringSizes.Add(ring.Count);
            foreach (Vector2 point in ring)
            {
                ringPoints.Add(point);
            }
        }

        private Bounds AddPath(PartBuilder builder)
        {
            if (!(area.width > 0 && area.depth >= 0))
            {
                throw Refusal($"the path needs a width above 0 and a depth of 0 or more, but has {area.width} and {area.depth}");
            }
            if (area.path.FindIndex(point => !float.IsFinite(Frame.Largest(point))) is int bad and >= 0)
            {
                throw Refusal($"point {bad} of the path is not finite");
            }

            List<Vector3[]> hulls = PathGeometry.GetHulls(area.path, area.width, area.depth);
            if (hulls.Count == 0)
            {
                throw Refusal("the path needs at least 2 different points");
            }

            var bounds = new Bounds(area.path[0], Vector3.zero);
            foreach (Vector3[] hull in hulls)
            {
                builder.AddHull(hull);
                foreach (Vector3 corner in hull)
                {
                    bounds.Encapsulate(corner);
                }
            }
            return bounds;
        }

        private Bounds AddColliders(PartBuilder builder)
        {
            ReadOnlySpan<ColliderShape> shapes = colliders.Shapes;
            if (shapes.IsEmpty)
            {
                throw Refusal("there is no box, sphere, capsule or mesh collider on or under it");
            }

            builder.Add(shapes, convexOnly: false);
            Bounds bounds = shapes[0].GetBounds();
            foreach (ref readonly ColliderShape shape in shapes)
            {
                bounds.Encapsulate(shape.GetBounds());
            }
            return bounds;
        }
    }
}
