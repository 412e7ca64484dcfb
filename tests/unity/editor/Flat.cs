using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    /// <summary>Plane geometry by brute force, to hold the editor's answers against.</summary>
    internal static class Flat
    {
        /// <summary>Points from x, y, x, y and so on.</summary>
        public static Vector2[] Ring(params float[] numbers) =>
            Enumerable.Range(0, numbers.Length / 2).Select(i => new Vector2(numbers[2 * i], numbers[2 * i + 1])).ToArray();

        public static Vector2[] Square(float half) => Ring(-half, -half, half, -half, half, half, -half, half);

        public static Vector2[] Scribble(System.Random random, int count, bool onGrid)
        {
            // A small grid makes repeated points, shared edges and crossings on points the rule.
            float Next() => onGrid ? random.Next(-3, 4) : (float)(random.NextDouble() * 6 - 3);
            return Enumerable.Range(0, count).Select(_ => new Vector2(Next(), Next())).ToArray();
        }

        public static IEnumerable<(Vector2 From, Vector2 To)> Edges(IReadOnlyList<Vector2> ring) =>
            ring.Select((point, i) => (point, ring[(i + 1) % ring.Count]));

        /// <summary>Positive if the point is to the left of the line.</summary>
        public static double Side(Vector2 from, Vector2 to, Vector2 point) =>
            ((double)to.x - from.x) * ((double)point.y - from.y) - ((double)to.y - from.y) * ((double)point.x - from.x);

        /// <summary>Whether the ring winds around the point, by the sum of the angles that its edges span.</summary>
        public static bool Encloses(IReadOnlyList<Vector2> ring, Vector2 point) => Math.Abs(Edges(ring).Sum(edge =>
            Math.Atan2(Side(point, edge.From, edge.To), Dot(edge.From - point, edge.To - point)))) > Math.PI;

        public static bool IsFilled(IReadOnlyList<Vector2[]> rings, Vector2 point) =>
            Encloses(rings[0], point) && !rings.Skip(1).Any(hole => Encloses(hole, point));

        public static double Area(IReadOnlyList<Vector2> ring) =>
            Math.Abs(Edges(ring).Sum(edge => Side(ring[0], edge.From, edge.To))) / 2;

        public static bool IsNear(IEnumerable<(Vector2 From, Vector2 To)> edges, Vector2 point, float distance) =>
            edges.Any(edge => Distance(edge.From, edge.To - edge.From, point) < distance);

        private static float Distance(Vector2 start, Vector2 run, Vector2 point)
        {
            double share = run.Equals(default) ? 0 : Math.Clamp(Dot(point - start, run) / Dot(run, run), 0, 1);
            return (start + run * (float)share - point).magnitude;
        }

        private static double Dot(Vector2 a, Vector2 b) => (double)a.x * b.x + (double)a.y * b.y;
    }
}
