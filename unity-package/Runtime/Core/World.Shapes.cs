#nullable enable
using System;
using AreaTriggers.Native;
using static AreaTriggers.Native.NativeMethods;

namespace AreaTriggers
{
    public sealed unsafe partial class World
    {
        public Handle CreateSphere(float radius)
        {
            ulong shape;
            Check(at_shape_create_sphere(id, radius, &shape));
            return new Handle(shape);
        }

        /// <summary>A capsule along Y. The height includes both caps.</summary>
        public Handle CreateCapsule(float radius, float height)
        {
            ulong shape;
            Check(at_shape_create_capsule(id, radius, height, &shape));
            return new Handle(shape);
        }

        /// <summary>A box of this full size, centred on its position.</summary>
        public Handle CreateBox(Vec3 size)
        {
            ulong shape;
            Check(at_shape_create_box(id, (at_vec3*)&size, &shape));
            return new Handle(shape);
        }

        /// <summary>The convex hull of the points.</summary>
        public Handle CreateHull(ReadOnlySpan<Vec3> points)
        {
            ulong shape;
            fixed (Vec3* first = points)
            {
                Check(at_shape_create_hull(id, (at_vec3*)first, (uint)points.Length, &shape));
            }
            return new Handle(shape);
        }

        /// <summary>A triangle mesh, with three indices to a triangle. An area needs it closed.</summary>
        public Handle CreateMesh(ReadOnlySpan<Vec3> vertices, ReadOnlySpan<int> indices)
        {
            if (indices.Length % 3 != 0)
            {
                throw new WorldException(ErrorKind.InvalidArgument, $"indices has {indices.Length} items, not a multiple of 3");
            }

            ulong shape;
            fixed (Vec3* vertex = vertices)
            fixed (int* index = indices)
            {
                uint triangles = (uint)indices.Length / 3;
                Check(at_shape_create_mesh(id, (at_vec3*)vertex, (uint)vertices.Length, (uint*)index, triangles, &shape));
            }
            return new Handle(shape);
        }

        /// <summary>An outline, which may be concave, between a bottom and a top.</summary>
        /// <param name="points">The outline's points, then those of each hole.</param>
        /// <param name="ringSizes">The number of points in the outline and in each hole. Leave it out with no holes.</param>
        public Handle CreatePrism(ReadOnlySpan<Vec2> points, float bottom, float top, ReadOnlySpan<int> ringSizes = default)
        {
            ulong shape;
            fixed (Vec2* point = points)
            fixed (int* size = ringSizes)
            {
                Check(at_shape_create_prism(
                    id, (at_vec2*)point, (uint)points.Length, (uint*)size, (uint)ringSizes.Length, bottom, top, &shape));
            }
            return new Handle(shape);
        }

        /// <summary>Gives up the handle. Bodies and areas that use the shape keep it.</summary>
        public void ReleaseShape(Handle shape) => Check(at_shape_release(id, shape.Value));
    }
}
