using System;

namespace AreaTriggers.Bench
{
    /// <summary>The scene that benches/src/rivers/csharp.rs writes.</summary>
    internal sealed class Rivers : ISystem
    {
        private readonly World world;
        private readonly Handle[] bodies;
        private readonly Vec3[][] positionsByStep;
        private readonly Vec3[] positions;
        private readonly WorldEvent[] events = new WorldEvent[1024];
        private long enters;
        private long exits;

        public Rivers(World world, Input input, int steps)
        {
            this.world = world;
            float bottom = input.Read<float>();
            float top = input.Read<float>();
            float radius = input.Read<float>();
            for (int rivers = input.Read<int>(); rivers > 0; rivers--)
            {
                var def = new AreaDef { Position = input.Read<Vec3>() };
                Vec2[] outline = input.Read<Vec2>(input.Read<int>());
                world.CreateArea(def, new[] { new Part(world.CreatePrism(outline, bottom, top)) });
            }

            int bodyCount = input.Read<int>();
            positions = new Vec3[bodyCount];
            positionsByStep = new Vec3[steps][];
            for (int step = 0; step < steps; step++)
            {
                positionsByStep[step] = input.Read<Vec3>(bodyCount);
            }

            Part[] sphere = { new(world.CreateSphere(radius)) };
            bodies = Array.ConvertAll(positionsByStep[0], position => world.CreateBody(new BodyDef { Position = position }, sphere));
        }

        public string Counts => $"{enters} {exits}";

        // A game pushes positions that it has just written, so they are in the cache. The copy puts them there.
        public void MoveTo(int step) => positionsByStep[step].CopyTo(positions, 0);

        public void Push()
        {
            if (!world.SetPoses(bodies, positions))
            {
                throw new InvalidOperationException(World.LastError);
            }
        }

        public void Step() => world.Step();

        public void Poll()
        {
            int count;
            do
            {
                count = world.PollEvents(events);
                for (int i = 0; i < count; i++)
                {
                    enters += events[i].Kind == EventKind.Enter ? 1 : 0;
                    exits += events[i].Kind == EventKind.Exit ? 1 : 0;
                }
            }
            while (count == events.Length);
        }
    }
}
