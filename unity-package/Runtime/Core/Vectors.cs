#nullable enable
namespace AreaTriggers
{
    /// <summary>A point of an outline, in its owner's XZ plane.</summary>
    public partial struct Vec2
    {
        public float X;
        public float Z;

        public Vec2(float x, float z) => (X, Z) = (x, z);

        public override readonly string ToString() => $"({X}, {Z})";
    }

    /// <summary>A position, size or scale. It is laid out like Unity's Vector3, so spans of either can be cast.</summary>
    public partial struct Vec3
    {
        public float X;
        public float Y;
        public float Z;

        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public static Vec3 One => new(1, 1, 1);

        public override readonly string ToString() => $"({X}, {Y}, {Z})";
    }

    /// <summary>A rotation. It is laid out like Unity's Quaternion, so spans of either can be cast.</summary>
    public partial struct Quat
    {
        public float X;
        public float Y;
        public float Z;
        public float W;

        public Quat(float x, float y, float z, float w) => (X, Y, Z, W) = (x, y, z, w);

        public static Quat Identity => new(0, 0, 0, 1);

        public override readonly string ToString() => $"({X}, {Y}, {Z}, {W})";
    }
}
