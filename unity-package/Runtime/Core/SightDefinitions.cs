#nullable enable
using System;

namespace AreaTriggers
{
    /// <summary>How an observer of a <see cref="World"/> decides what it sees.</summary>
    public enum Method
    {
        /// <summary>Cuts the occluders' shadows out of the target, so no slit is missed.</summary>
        Exact = 0,

        /// <summary>Tests lines to points of the target, and may miss a gap between them.</summary>
        Sampled = 1,

        /// <summary>The same lines, but you cast them: see <see cref="World.BeginPass"/>.</summary>
        Hosted = 2,
    }

    public enum Projection
    {
        Perspective = 0,
        Orthographic = 1,
    }

    /// <summary>What an observer takes in as it looks along +Z. With perspective, the sides are measured 1 m ahead.</summary>
    public struct Frustum
    {
        public Projection Projection;
        public float Left;
        public float Right;
        public float Bottom;
        public float Top;
        public float FarDistance;

        public Frustum(Projection projection, float left, float right, float bottom, float top, float farDistance) =>
            (Projection, Left, Right, Bottom, Top, FarDistance) = (projection, left, right, bottom, top, farDistance);

        /// <param name="verticalFieldOfView">In degrees, between 0 and 180.</param>
        /// <param name="aspect">The width over the height.</param>
        public static Frustum Perspective(float verticalFieldOfView, float aspect, float farDistance)
        {
            if (!(verticalFieldOfView > 0 && verticalFieldOfView < 180))
            {
                throw new WorldException(
                    ErrorKind.InvalidArgument, $"verticalFieldOfView must be between 0 and 180, but is {verticalFieldOfView}");
            }

            float top = (float)Math.Tan(verticalFieldOfView * Math.PI / 360);
            return new Frustum(Projection.Perspective, -top * aspect, top * aspect, -top, top, farDistance);
        }

        public static Frustum Orthographic(float width, float height, float farDistance) =>
            new(Projection.Orthographic, -width / 2, width / 2, -height / 2, height / 2, farDistance);
    }

    /// <summary>How an occluder starts out. It is copied, so one can serve for many occluders.</summary>
    public sealed class OccluderDef
    {
        public bool Enabled { get; set; } = true;

        public ulong UserData { get; set; }

        public Vec3 Position { get; set; }

        public Quat Rotation { get; set; } = Quat.Identity;

        public Vec3 Scale { get; set; } = Vec3.One;

        /// <summary>From 0 to 31.</summary>
        public int Layer { get; set; }
    }

    /// <summary>How a target starts out. It is copied, so one can serve for many targets.</summary>
    public sealed class TargetDef
    {
        public bool Enabled { get; set; } = true;

        /// <summary>Comes back in the target's events and lines.</summary>
        public ulong UserData { get; set; }

        public Vec3 Position { get; set; }

        public Quat Rotation { get; set; } = Quat.Identity;

        public Vec3 Scale { get; set; } = Vec3.One;
    }

    /// <summary>How an observer starts out. It is copied, so one can serve for many observers.</summary>
    public sealed class ObserverDef
    {
        public bool Enabled { get; set; } = true;

        /// <summary>Comes back in the observer's events and lines.</summary>
        public ulong UserData { get; set; }

        public Vec3 Position { get; set; }

        public Quat Rotation { get; set; } = Quat.Identity;

        /// <summary>By default 60 degrees each way, for 1,000 m.</summary>
        public Frustum Frustum { get; set; } = Frustum.Perspective(60, 1, 1000);

        public Method Method { get; set; }

        /// <summary>The metres between the rings of points that sampled lines go to.</summary>
        public float Spacing { get; set; } = 0.25f;

        /// <summary>One bit for each layer of occluders that blocks its view.</summary>
        public int Blockers { get; set; } = ~0;
    }

    /// <summary>How a room starts out. It is copied, so one can serve for many rooms.</summary>
    public sealed class RoomDef
    {
        public bool Enabled { get; set; } = true;

        /// <summary>Comes back in the room's events.</summary>
        public ulong UserData { get; set; }
    }
}
