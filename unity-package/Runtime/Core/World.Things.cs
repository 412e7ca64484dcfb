#nullable enable
using System;
using AreaTriggers.Native;
using static AreaTriggers.Native.NativeMethods;

namespace AreaTriggers
{
    public sealed unsafe partial class World
    {
        /// <summary>Removes a thing of any kind. Its Exit and Hidden events come with the next step.</summary>
        public void Remove(Handle thing) => Check(at_thing_remove(id, thing.Value));

        public void SetEnabled(Handle thing, bool enabled) => Check(at_thing_set_enabled(id, thing.Value, Flag(enabled)));

        public void SetUserData(Handle thing, ulong userData) => Check(at_thing_set_user_data(id, thing.Value, userData));

        /// <summary>Moves things, in any mix. With no rotations, they keep the ones they have.</summary>
        /// <returns>False if bad entries were skipped; <see cref="LastError"/> says why. The rest still apply.</returns>
        public bool SetPoses(ReadOnlySpan<Handle> things, ReadOnlySpan<Vec3> positions, ReadOnlySpan<Quat> rotations = default)
        {
            RequireLength(positions.Length, things.Length, nameof(positions));
            RequireLengthOrEmpty(rotations.Length, things.Length, nameof(rotations));
            fixed (Handle* thing = things)
            fixed (Vec3* position = positions)
            fixed (Quat* rotation = rotations)
            {
                return Check(at_thing_set_poses(id, (ulong*)thing, (at_vec3*)position, (at_quat*)rotation, (uint)things.Length));
            }
        }

        /// <summary>Keeps the next step from sweeping these things along their move.</summary>
        /// <returns>False if bad entries were skipped; <see cref="LastError"/> says why. The rest still apply.</returns>
        public bool MarkTeleported(ReadOnlySpan<Handle> things)
        {
            fixed (Handle* thing = things)
            {
                return Check(at_thing_mark_teleported(id, (ulong*)thing, (uint)things.Length));
            }
        }

        /// <summary>Scales an area, occluder or target. The scale may be non-uniform or negative, but not zero.</summary>
        public void SetScale(Handle thing, Vec3 scale) => Check(at_thing_set_scale(id, thing.Value, (at_vec3*)&scale));

        /// <summary>Replaces the parts of a thing. Only those whose answer changes get an event.</summary>
        public void SetParts(Handle thing, ReadOnlySpan<Part> parts)
        {
            fixed (Part* part = parts)
            {
                Check(at_thing_set_parts(id, thing.Value, (at_part*)part, (uint)parts.Length));
            }
        }

        /// <summary>Moves a body or an occluder to a layer. A body may also have <see cref="BodyDef.NoLayer"/>.</summary>
        public void SetLayer(Handle thing, int layer) => Check(at_thing_set_layer(id, thing.Value, (uint)layer));

        /// <summary>Sets the mask of the occluder layers that block a sensor or an observer. With 0, nothing does.</summary>
        public void SetBlockers(Handle thing, int blockers) => Check(at_thing_set_blockers(id, thing.Value, (uint)blockers));
    }
}
