#nullable enable
using System;
using AreaTriggers.Native;
using static AreaTriggers.Native.NativeMethods;

namespace AreaTriggers
{
    public sealed unsafe partial class World
    {
        /// <summary>Adds a flock. Its members are the entries of the spans that <see cref="StepFlock"/> is given.</summary>
        public Handle CreateFlock(FlockDef def)
        {
            at_flock_def native = ToNative(def);
            ulong flock;
            Check(at_flock_create(id, &native, &flock));
            return new Handle(flock);
        }

        /// <summary>Changes how a flock steers. It is cheap enough for every step, as for a goal that moves.</summary>
        public void ConfigureFlock(Handle flock, FlockDef def)
        {
            at_flock_def native = ToNative(def);
            Check(at_flock_configure(id, flock.Value, &native));
        }

        /// <summary>
        /// Replaces each member's velocity with a new one. Then move it by that velocity times the same elapsed time. To join,
        /// append an entry; to leave, swap the last one in.
        /// </summary>
        /// <returns>False if bad entries were stopped; <see cref="LastError"/> says why. The rest are still steered.</returns>
        public bool StepFlock(Handle flock, float elapsedSeconds, ReadOnlySpan<Vec3> positions, Span<Vec3> velocities)
        {
            RequireLength(velocities.Length, positions.Length, nameof(velocities));
            fixed (Vec3* position = positions, velocity = velocities)
            {
                return Check(at_flock_step(
                    id, flock.Value, elapsedSeconds, (at_vec3*)position, (at_vec3*)velocity, (uint)positions.Length));
            }
        }

        private at_flock_def ToNative(FlockDef def)
        {
            at_flock_def native;
            Check(at_flock_def_init(&native, (uint)sizeof(at_flock_def)));
            native.radius = (def ?? throw new ArgumentNullException(nameof(def))).Radius;
            native.nearest = Count(def.Nearest, nameof(def.Nearest));
            native.separation_radius = def.SeparationRadius;
            native.cohesion = def.Cohesion;
            native.alignment = def.Alignment;
            native.separation = def.Separation;
            native.min_speed = def.MinSpeed;
            native.max_speed = def.MaxSpeed;
            *(Vec3*)&native.goal = def.Goal;
            native.goal_weight = def.GoalWeight;
            native.area = def.Area.Value;
            native.avoid_layers = (uint)def.AvoidLayers;
            native.avoid_distance = def.AvoidDistance;
            native.flat = Flag(def.Flat);
            return native;
        }
    }
}
