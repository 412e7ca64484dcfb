using System;
using System.Diagnostics;
using System.Text;

namespace AreaTriggers.Bench
{
    /// <summary>Times a scene through <see cref="World"/>. benches/src/mono.rs starts it, and describes its input and output.</summary>
    internal static class Program
    {
        private static int Main(string[] args)
        {
            if (args.Length != 3 || !int.TryParse(args[1], out int threads) || !int.TryParse(args[2], out int steps))
            {
                Console.Error.WriteLine("Expected a kind of scene, a thread count and a step count. Run scripts/bench instead.");
                return 2;
            }

            using var world = new World(new WorldDef { Threads = threads });
            var input = new Input(Console.OpenStandardInput());
            ISystem system = args[0] switch
            {
                "rivers" => new Rivers(world, input, steps),
                _ => throw new ArgumentException($"There is no kind of scene called {args[0]}."),
            };
            Console.Write(Measure(system, steps));
            return 0;
        }

        private static string Measure(ISystem system, int steps)
        {
            var report = new StringBuilder();
            for (int step = 0; step < steps; step++)
            {
                system.MoveTo(step);
                long started = Stopwatch.GetTimestamp();
                system.Push();
                long pushed = Stopwatch.GetTimestamp();
                system.Step();
                long stepped = Stopwatch.GetTimestamp();
                system.Poll();
                long polled = Stopwatch.GetTimestamp();
                report.AppendLine($"{Nanoseconds(started, pushed)} {Nanoseconds(pushed, stepped)} {Nanoseconds(stepped, polled)} {system.Counts}");
            }
            return report.ToString();
        }

        private static long Nanoseconds(long from, long to) => (long)((to - from) * 1e9 / Stopwatch.Frequency);
    }
}
