#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers.Editor
{
    /// <summary>
    /// What an outline fills: its inside by the non-zero rule, less the inside of each hole.
    /// </summary>
    /// <remarks>
    /// The plane is cut into horizontal bands at every point and every crossing. No edges cross within a band, so
    /// one walk from left to right finds its filled spans. A span that keeps both its edges grows into the next
    /// band, which keeps the number of trapezoids proportional to the points and crossings.
    /// This does not ask the native library, so that an area can be drawn even where that failed to load.
    /// </remarks>
    internal sealed class OutlineFill
    {
        // Edges closer than this, relative to their x, are one edge seen through rounding.
        private const double Coincident = 1e-11;

        private readonly List<Vector2[]> trapezoids = new();
        private readonly List<(Vector2 From, Vector2 To)> boundary = new();
        private readonly RingCoverage[] coverage;
        private readonly List<RingCoverage> covering = new();
        private readonly List<Edge> active = new();
        private readonly List<double> spanEnds = new();
        private Dictionary<(Edge Left, Edge Right), double> spanStarts = new();
        private Dictionary<(Edge Left, Edge Right), double> nextSpanStarts = new();

        /// <param name="rings">The outline, then its holes. Every number must be finite.</param>
        public OutlineFill(IReadOnlyList<IReadOnlyList<Vector2>> rings)
        {
            coverage = new RingCoverage[rings.Count];
            var edges = new List<Edge>();
            var levels = new SortedSet<double>();
            for (int ring = 0; ring < rings.Count; ring++)
            {
                coverage[ring] = new RingCoverage();
                IReadOnlyList<Vector2> points = rings[ring];
                for (int point = 0; point < points.Count; point++)
                {
                    Vector2 from = points[point], to = points[(point + 1) % points.Count];
                    levels.Add(from.y);
                    if (from.y != to.y)
                    {
                        edges.Add(new Edge(from, to, coverage[ring], point));
                    }
                }
            }

            edges.Sort((a, b) => a.Low.y.CompareTo(b.Low.y));
            Sweep(edges, levels);
        }

        /// <summary>Convex pieces of four corners that cover the fill and do not overlap.</summary>
        public IReadOnlyList<Vector2[]> Trapezoids => trapezoids;

        /// <summary>The lines between filled and empty, in no order.</summary>
        public IReadOnlyList<(Vector2 From, Vector2 To)> Boundary => boundary;

        /// <summary>What each ring encloses, in the order they were given.</summary>
        public IReadOnlyList<RingCoverage> Coverage => coverage;

        private static bool AreApart(double left, double right) => right - left > Coincident * (1 + Math.Abs(left));

        private void Sweep(List<Edge> edges, SortedSet<double> levels)
        {
            int nextEdge = 0;
            double low = levels.Min;
            var cuts = new List<double>();
            foreach (double high in levels)
            {
                active.RemoveAll(edge => edge.High.y <= low);
                for (; nextEdge < edges.Count && edges[nextEdge].Low.y < high; nextEdge++)
                {
                    active.Add(edges[nextEdge]);
                }

                FindCuts(low, high, cuts);
                foreach (double cut in cuts)
                {
                    if (cut > low)
                    {
                        FindSpans(low, cut);
                        CloseEndedSpans(low);
                        low = cut;
                    }
                }
            }

            CloseEndedSpans(low);
        }

        // Two edges cross between the levels exactly when their order differs at the two.
        private void FindCuts(double low, double high, List<double> cuts)
        {
            cuts.Clear();
            SortActiveAt(low);
            SortActiveAt(high, (a, b) =>
            {
                double gapBelow = b.XAt(low) - a.XAt(low), gapAbove = a.X - b.X;
                cuts.Add(Math.Min(high, low + (high - low) * gapBelow / (gapBelow + gapAbove)));
            });
            cuts.Add(high);
            cuts.Sort();
        }

        // An insertion sort: the order barely changes from band to band, and each swap is a crossing.
        private void SortActiveAt(double y, Action<Edge, Edge>? onSwap = null)
        {
            for (int i = 0; i < active.Count; i++)
            {
                Edge edge = active[i];
                edge.X = edge.XAt(y);
                int slot = i;
                for (; slot > 0 && active[slot - 1].X > edge.X; slot--)
                {
                    onSwap?.Invoke(active[slot - 1], edge);
                    active[slot] = active[slot - 1];
                }

                active[slot] = edge;
            }
        }

        private void FindSpans(double low, double high)
        {
            SortActiveAt((low + high) / 2);
            Edge? left = null;
            for (int i = 0; i < active.Count; i++)
            {
                Edge edge = active[i];
                Cross(edge);
                if (i + 1 < active.Count)
                {
                    if (!AreApart(edge.X, active[i + 1].X))
                    {
                        continue;
                    }

                    foreach (RingCoverage ring in covering)
                    {
                        ring.Cover((active[i + 1].X - edge.X) * (high - low), coverage[0].Winding != 0);
                    }
                }

                if (covering.Count == 1 && covering[0] == coverage[0])
                {
                    left ??= edge;
                }
                else if (left != null)
                {
                    ContinueSpan(left, edge, low);
                    left = null;
                }
            }
        }

        private void Cross(Edge edge)
        {
            if (edge.Ring.Winding == 0)
            {
                covering.Add(edge.Ring);
            }

            edge.Ring.Cross(edge.Point, edge.Direction);
            if (edge.Ring.Winding == 0)
            {
                covering.Remove(edge.Ring);
            }
        }

        private void ContinueSpan(Edge left, Edge right, double y)
        {
            if (!spanStarts.Remove((left, right), out double start))
            {
                start = y;
                spanEnds.Add(left.XAt(y));
                spanEnds.Add(right.XAt(y));
            }

            nextSpanStarts.Add((left, right), start);
        }

        private void CloseEndedSpans(double y)
        {
            foreach (((Edge left, Edge right), double start) in spanStarts)
            {
                trapezoids.Add(new[] { left.At(start), left.At(y), right.At(y), right.At(start) });
                boundary.Add((left.At(start), left.At(y)));
                boundary.Add((right.At(start), right.At(y)));
                spanEnds.Add(left.XAt(y));
                spanEnds.Add(right.XAt(y));
            }

            spanStarts.Clear();
            (spanStarts, nextSpanStarts) = (nextSpanStarts, spanStarts);

            // Pairing off the ends of the spans that stop and start here leaves what is filled on one side only.
            spanEnds.Sort();
            for (int i = 0; i < spanEnds.Count; i += 2)
            {
                if (AreApart(spanEnds[i], spanEnds[i + 1]))
                {
                    boundary.Add((new Vector2((float)spanEnds[i], (float)y), new Vector2((float)spanEnds[i + 1], (float)y)));
                }
            }

            spanEnds.Clear();
        }

        private sealed class Edge
        {
            public Edge(Vector2 from, Vector2 to, RingCoverage ring, int point)
            {
                (Low, High, Direction) = from.y < to.y ? (from, to, 1) : (to, from, -1);
                Ring = ring;
                Point = point;
            }

            public Vector2 Low { get; }
            public Vector2 High { get; }
            public int Direction { get; }
            public RingCoverage Ring { get; }
            public int Point { get; }

            /// <summary>Where the edge stood at the last sort.</summary>
            public double X { get; set; }

            public double XAt(double y)
            {
                double t = (y - Low.y) / ((double)High.y - Low.y);
                return Low.x * (1 - t) + High.x * t;
            }

            public Vector2 At(double y) => new((float)XAt(y), (float)y);
        }
    }
}
