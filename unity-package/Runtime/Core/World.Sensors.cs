#nullable enable
using System;
using AreaTriggers.Native;
using static AreaTriggers.Native.NativeMethods;

namespace AreaTriggers
{
    public sealed unsafe partial class World
    {
        /// <summary>Puts a sensor on a body, which may carry several and takes them with it when it is removed.</summary>
        /// <param name="tags">The tags that count. With none, any tag does.</param>
        public Handle CreateSensor(SensorDef def, Handle body, ReadOnlySpan<uint> tags = default)
        {
            at_sensor_def native;
            Check(at_sensor_def_init(&native, (uint)sizeof(at_sensor_def)));
            native.enabled = Flag((def ?? throw new ArgumentNullException(nameof(def))).Enabled);
            native.user_data = def.UserData;
            *(Vec3*)&native.position = def.Position;
            *(Quat*)&native.rotation = def.Rotation;
            native.radius = def.Radius;
            native.mode = (uint)def.Mode;
            native.layers = (uint)def.Layers;
            native.exit_margin = def.ExitMargin;
            native.cone = def.Cone;
            native.blockers = (uint)def.Blockers;
            native.events = Flag(def.Events);
            native.nearest = Count(def.Nearest, nameof(def.Nearest));

            ulong sensor;
            fixed (uint* tag = tags)
            {
                Check(at_sensor_create(id, &native, body.Value, tag, (uint)tags.Length, &sensor));
            }
            return new Handle(sensor);
        }

        public void SetRadius(Handle sensor, float radius) => Check(at_sensor_set_radius(id, sensor.Value, radius));

        /// <summary>Narrows a sensor to a cone about its +Z, from the full angle. 360 is all round.</summary>
        public void SetCone(Handle sensor, float degrees) => Check(at_sensor_set_cone(id, sensor.Value, degrees));

        /// <summary>Switches a sensor's events off, with an Exit for each occupant, or on, with an Enter for each.</summary>
        /// <param name="nearest">If not 0, only so many of the nearest bodies are occupants. Events must be off.</param>
        public void SetEvents(Handle sensor, bool events, int nearest = 0) =>
            Check(at_sensor_set_events(id, sensor.Value, Flag(events), Count(nearest, nameof(nearest))));
    }
}
