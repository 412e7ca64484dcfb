#nullable enable
using System;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>A position and a rotation, with no scale.</summary>
    internal readonly struct Frame
    {
        public const string OutOfRange = "Its position is more than 10,000 km from the origin, so it is not being followed.";

        private const float Range = 1e7f;
        private const float SmallestScale = 1e-6f;

        public readonly Vector3 Position;
        public readonly Quaternion Rotation;

        public Frame(Vector3 position, Quaternion rotation) => (Position, Rotation) = (position, rotation);

        public static Frame Identity => new(Vector3.zero, Quaternion.identity);

        public bool IsInRange => Largest(Position) <= Range;

        /// <summary>Where the transform is drawn.</summary>
        public static Frame Of(Transform transform)
        {
            transform.GetPositionAndRotation(out Vector3 position, out Quaternion rotation);
            return new Frame(position, rotation);
        }

        /// <summary>Where physics has it: an interpolated Rigidbody, with all it carries, is drawn up to a step off.</summary>
        public static Frame Of(Transform transform, Rigidbody? carrier)
        {
            if (!IsInterpolated(carrier))
            {
                return Of(transform);
            }

            var simulated = new Frame(carrier!.position, carrier.rotation);
            Transform drawn = carrier.transform;
            return ReferenceEquals(drawn, transform) ? simulated : simulated.ToWorld(Of(drawn).ToLocal(Of(transform)));
        }

        public static bool IsInterpolated(Rigidbody? body) => body != null && body.interpolation != RigidbodyInterpolation.None;

        public static bool IsZeroScale(Vector3 scale) =>
            Math.Abs(scale.x) < SmallestScale || Math.Abs(scale.y) < SmallestScale || Math.Abs(scale.z) < SmallestScale;

        /// <summary>Whether two sizes differ by more than the rounding in lossyScale, which wavers as an object turns.</summary>
        public static bool SizesDiffer(Vector3 a, Vector3 b) => Differ(a.x, b.x) || Differ(a.y, b.y) || Differ(a.z, b.z);

        public static Vector3 Abs(Vector3 vector) => new(Math.Abs(vector.x), Math.Abs(vector.y), Math.Abs(vector.z));

        public static float Largest(Vector3 vector) =>
            Math.Max(Math.Abs(vector.x), Math.Max(Math.Abs(vector.y), Math.Abs(vector.z)));

        public Vector3 ToWorld(Vector3 point) => Position + Rotation * point;

        public Frame ToWorld(in Frame local) => new(ToWorld(local.Position), Rotation * local.Rotation);

        public Frame ToLocal(in Frame world)
        {
            Quaternion inverse = Quaternion.Inverse(Rotation);
            return new Frame(inverse * (world.Position - Position), inverse * world.Rotation);
        }

        /// <summary>Whether the positions are further apart than the slack, or the rotations by more than rounding.</summary>
        public bool DiffersFrom(in Frame other, float slack)
        {
            Quaternion turn = Quaternion.Inverse(Rotation) * other.Rotation;
            return !(Largest(Position - other.Position) <= slack && Largest(new Vector3(turn.x, turn.y, turn.z)) <= 1e-6f);
        }

        private static bool Differ(float a, float b) =>
            !a.Equals(b) && !(Math.Abs(a - b) <= 2e-6f * Math.Min(Math.Abs(a), Math.Abs(b)));
    }
}
