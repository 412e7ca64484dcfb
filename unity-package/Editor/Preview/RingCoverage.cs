#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace AreaTriggers.Editor
{
    /// <summary>What one ring encloses, tallied while <see cref="OutlineFill"/> walks across it.</summary>
    /// <remarks>
    /// A ring that does not cross itself winds once, and the same way, around all that it encloses. Any other winding
    /// number gives a crossing away, also one that lies exactly on a point or on a horizontal edge.
    /// </remarks>
    internal sealed class RingCoverage
    {
        // Square metres. Rounding leaves slivers along an edge that is drawn there and back.
        private const double Sliver = 1e-5;

        private readonly Dictionary<int, (double Area, int Point)> byWinding = new();
        private int lastPoint;

        /// <summary>The winding number where the walk now stands.</summary>
        public int Winding { get; private set; }

        public bool IsEmpty => byWinding.Count == 0;

        public bool OverlapsOutline { get; private set; }

        /// <summary>The first point of an edge of a loop that the ring makes by crossing itself, if it does.</summary>
        public int? LoopPoint => byWinding
            .OrderBy(region => Math.Abs(region.Key))
            .ThenByDescending(region => region.Value.Area)
            .Where((region, rank) => (rank > 0 || Math.Abs(region.Key) > 1) && region.Value.Area > Sliver)
            .Select(region => (int?)region.Value.Point)
            .FirstOrDefault();

        public void Cross(int point, int direction)
        {
            Winding += direction;
            lastPoint = point;
        }

        public void Cover(double area, bool insideOutline)
        {
            OverlapsOutline |= insideOutline;
            byWinding[Winding] = byWinding.TryGetValue(Winding, out var region)
                ? (region.Area + area, region.Point)
                : (area, lastPoint);
        }
    }
}
