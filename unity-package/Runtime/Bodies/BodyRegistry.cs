#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Every body of the scene, tracked or found. All watchers share them.</summary>
    internal sealed class BodyRegistry
    {
        /// <summary>How many tracked bodies look for new colliders at each step. They take turns.</summary>
        private const int RescansPerStep = 64;

        private readonly Driver driver;
        private readonly List<Body> bodies = new();
        private readonly Dictionary<ulong, Body> byId = new();
        private readonly Dictionary<Component, Body> byOwner = new();
        private readonly Stack<Body> spare = new();
        private readonly BodyDef disabledBody = new() { Enabled = false };
        private readonly SpanList<Handle> partOwners = new();
        private readonly SpanList<int> partIndices = new();
        private readonly SpanList<Vec3> partPositions = new();
        private readonly SpanList<Quat> partRotations = new();

        public BodyRegistry(Driver driver) => this.driver = driver;

        public int Count => bodies.Count;

        /// <summary>The body that an event's user data names. Null for one that another system made.</summary>
        public Body? WithId(ulong id) => byId.TryGetValue(id, out Body body) ? body : null;

        public Body? OwnedBy(Component owner) => byOwner.TryGetValue(owner, out Body body) ? body : null;

        public Body Add(Ownership ownership)
        {
            Body body = spare.Count > 0 ? spare.Pop() : new Body(driver);
            body.Begin(ownership);
            bodies.Add(body);
            byId.Add(body.Id, body);
            byOwner.Add(ownership.Owner, body);
            return body;
        }

        /// <summary>Keeps a found body for this step, and makes it if it is new.</summary>
        public void MarkNear(Ownership ownership)
        {
            Body? body = OwnedBy(ownership.Owner);
            if (body != null && !(body.IsPresent && body.Ownership.Is(ownership)))
            {
                body.Retire(body.IsPresent ? ExitReason.Filtered : ExitReason.Disabled);
                body = null;
            }
            (body ?? Add(ownership)).LastNear = driver.StepNumber;
        }

        public void Disown(Body body) => byOwner.Remove(body.Ownership.Owner);

        public void Sync()
        {
            long firstToRescan = driver.StepNumber * RescansPerStep % Math.Max(1, bodies.Count);
            for (int i = 0; i < bodies.Count; i++)
            {
                long turn = i >= firstToRescan ? i - firstToRescan : i - firstToRescan + bodies.Count;
                bodies[i].Sync(rescan: turn < RescansPerStep);
            }
        }

        /// <summary>Drops the bodies that are inside nothing, and are retired or were found and are now near nothing.</summary>
        public void DropUnneeded()
        {
            for (int i = bodies.Count - 1; i >= 0; i--)
            {
                Body body = bodies[i];
                bool wanted = !body.IsRetired && (body.Ownership.Kind == BodyKind.Tracked || body.LastNear == driver.StepNumber);
                if (!wanted && body.InsideCount == 0)
                {
                    body.Retire(ExitReason.Left);
                    bodies.RemoveAtSwapBack(i);
                    byId.Remove(body.Id);
                    spare.Push(body);
                }
            }
        }

        public void RetireAll() => bodies.ForEach(body => body.Retire(ExitReason.Removed));

        /// <summary>A native body that waits at the origin for its parts and its first pose.</summary>
        public Handle CreateDisabled(ulong id)
        {
            disabledBody.UserData = id;
            return driver.World.CreateBody(disabledBody);
        }

        /// <summary>Moves a body's parts to where these shapes are, in one call. Returns false if any was refused.</summary>
        public bool PoseParts(Handle body, ReadOnlySpan<ColliderShape> shapes)
        {
            partOwners.Clear();
            partIndices.Clear();
            partPositions.Clear();
            partRotations.Clear();
            for (int i = 0; i < shapes.Length; i++)
            {
                partOwners.Add(body);
                partIndices.Add(i);
                partPositions.Add(shapes[i].Frame.Position);
                partRotations.Add(shapes[i].Frame.Rotation);
            }
            return driver.World.SetPartPoses(partOwners.Span, partIndices.Span, partPositions.Span, partRotations.Span);
        }
    }
}
