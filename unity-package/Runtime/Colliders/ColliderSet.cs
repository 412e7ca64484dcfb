#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>What differs from the last reading. Each one calls for more work than the one before.</summary>
    internal enum ColliderChange
    {
        None,
        Moved,
        Resized,

        /// <summary>A collider has come, gone, or been switched on or off.</summary>
        Switched,
    }

    /// <summary>
    /// The colliders that make up one body or area. Unity sends no message when one is edited, disabled or destroyed, so they
    /// are read again at each step and compared.
    /// </summary>
    internal sealed class ColliderSet
    {
        private readonly List<Collider> members = new();
        private readonly SpanList<ColliderShape> shapes = new();

        /// <summary>The members that were on at the last reading.</summary>
        public ReadOnlySpan<ColliderShape> Shapes => shapes.Span;

        public Collider? First => shapes.Count > 0 ? shapes[0].Collider : null;

        /// <summary>Whether it has colliders that would count, but none of them is on.</summary>
        public bool IsSwitchedOff { get; private set; }

        public bool Contains(Component component) => component is Collider collider && members.Contains(collider);

        public void Clear()
        {
            members.Clear();
            shapes.Span.Clear();
            shapes.Clear();
            IsSwitchedOff = false;
        }

        /// <summary>Takes as members the colliders on and under the root that belong, be they on or off.</summary>
        public void Scan(Transform root, Predicate<Collider> belongs)
        {
            root.GetComponentsInChildren(true, members);
            Keep(belongs);
        }

        public void Scan(Collider only, Predicate<Collider> belongs)
        {
            members.Clear();
            members.Add(only);
            Keep(belongs);
        }

        public ColliderChange Read(Follower root, bool withTriggers)
        {
            var change = ColliderChange.None;
            Frame? rootFrame = null;
            int count = 0;
            bool anyCounts = false;
            foreach (Collider collider in members)
            {
                if (collider == null || (!withTriggers && collider.isTrigger))
                {
                    continue;
                }

                Transform transform = collider.transform;
                bool onRoot = ReferenceEquals(transform, root.Transform);
                if (!onRoot && !transform.IsChildOf(root.Transform))
                {
                    continue;
                }

                anyCounts = true;
                if (!IsOn(collider, root.Transform) || !ColliderShape.TryRead(collider, transform, out ColliderShape shape))
                {
                    continue;
                }

                float slack = 1e-5f;
                if (!onRoot)
                {
                    rootFrame ??= root.Frame;
                    Rigidbody? carrier = collider.attachedRigidbody;
                    Frame frame = Frame.Of(transform, carrier != null ? carrier : root.Carrier);
                    shape.Frame = rootFrame.Value.ToLocal(frame).ToWorld(shape.Frame);

                    // World positions are rounded, so a collider that is fixed to a moving root seems to tremble.
                    slack += 4e-7f * Frame.Largest(frame.Position);
                }
                change = (ColliderChange)Math.Max((int)change, (int)Store(count++, shape, slack));
            }

            IsSwitchedOff = anyCounts && count == 0;
            change = count < shapes.Count ? ColliderChange.Switched : change;
            shapes.Truncate(count);
            return change;
        }

        // An inactive area can still be asked for points, so only the objects below the root can switch a collider off.
        private static bool IsOn(Collider collider, Transform root)
        {
            if (!collider.enabled)
            {
                return false;
            }

            for (Transform? step = collider.transform; step is not null && !ReferenceEquals(step, root); step = step.parent)
            {
                GameObject gameObject = step.gameObject;
                if (gameObject.activeInHierarchy || !gameObject.activeSelf)
                {
                    return gameObject.activeSelf;
                }
            }
            return true;
        }

        private void Keep(Predicate<Collider> belongs)
        {
            int kept = 0;
            for (int i = 0; i < members.Count; i++)
            {
                if (ColliderShape.IsSupported(members[i]) && belongs(members[i]))
                {
                    members[kept++] = members[i];
                }
            }
            members.RemoveRange(kept, members.Count - kept);
        }

        // A shape within the slack is not stored, so that slow drift adds up until it is noticed.
        private ColliderChange Store(int index, in ColliderShape shape, float slack)
        {
            if (index == shapes.Count)
            {
                shapes.Add(shape);
                return ColliderChange.Switched;
            }

            ref ColliderShape before = ref shapes[index];
            ColliderChange change =
                !ReferenceEquals(before.Collider, shape.Collider) ? ColliderChange.Switched
                : !before.HasSameFormAs(shape) ? ColliderChange.Resized
                : before.Frame.DiffersFrom(shape.Frame, slack) ? ColliderChange.Moved
                : ColliderChange.None;
            if (change != ColliderChange.None)
            {
                before = shape;
            }
            return change;
        }
    }
}
