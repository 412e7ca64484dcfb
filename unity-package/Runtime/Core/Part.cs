#nullable enable
namespace AreaTriggers
{
    /// <summary>A shape, placed in the frame of the body or area that it is part of.</summary>
    public struct Part
    {
        public Handle Shape;
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Scale;

        public Part(Handle shape, Vec3 position = default) : this(shape, position, Quat.Identity, Vec3.One)
        {
        }

        public Part(Handle shape, Vec3 position, Quat rotation, Vec3 scale) =>
            (Shape, Position, Rotation, Scale) = (shape, position, rotation, scale);
    }
}
