#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace AreaTriggers.Editor
{
    /// <summary>The faces and lines of an outline's or a path's volume, in local space.</summary>
    /// <remarks>
    /// It is rebuilt when the numbers behind it differ. Comparing them catches undo, prefab reverts and scripts alike.
    /// </remarks>
    internal sealed class AreaVolume
    {
        /// <summary>The native library's limit on coordinates and sizes, in metres.</summary>
        public const float Limit = 1e7f;

        private static readonly ConditionalWeakTable<AreaTrigger, AreaVolume> Volumes = new();
        private static readonly List<float> Current = new();

        private readonly List<Vector3[]> faces = new();
        private float[] builtFrom = Array.Empty<float>();

        /// <summary>Convex polygons.</summary>
        public IReadOnlyList<Vector3[]> Faces => faces;

        /// <summary>Pairs of ends.</summary>
        public Vector3[] Lines { get; private set; } = Array.Empty<Vector3>();

        /// <summary>Whether every number is finite and within the limit. If not, there is nothing to draw.</summary>
        public bool IsInRange { get; private set; }

        /// <summary>Null unless the shape is an outline that is in range.</summary>
        public OutlineFill? Fill { get; private set; }

        public static AreaVolume Of(AreaTrigger area)
        {
            AreaVolume volume = Volumes.GetValue(area, _ => new AreaVolume());
            ReadNumbers(area, Current);
            if (!volume.WasBuiltFrom(Current))
            {
                volume.builtFrom = Current.ToArray();
                volume.Build(area);
            }

            return volume;
        }

        private static void ReadNumbers(AreaTrigger area, List<float> numbers)
        {
            numbers.Clear();
            numbers.Add((int)area.shape);
            if (area.shape == AreaShape.Colliders)
            {
                return;
            }

            var points = new AreaPoints(area);
            numbers.Add(points.IsPath ? area.width : area.bottom);
            numbers.Add(points.IsPath ? area.depth : area.top);
            for (int ring = 0; ring < points.RingCount; ring++)
            {
                numbers.Add(points.CountOf(ring));
                for (int i = 0; i < points.CountOf(ring); i++)
                {
                    Vector3 point = points[ring, i];
                    numbers.Add(point.x);
                    numbers.Add(point.y);
                    numbers.Add(point.z);
                }
            }
        }

        private bool WasBuiltFrom(List<float> numbers)
        {
            bool same = numbers.Count == builtFrom.Length;
            for (int i = 0; same && i < builtFrom.Length; i++)
            {
                same = numbers[i].Equals(builtFrom[i]);
            }

            return same;
        }

        private void Build(AreaTrigger area)
        {
            var lines = new List<Vector3>();
            faces.Clear();
            Fill = null;
            IsInRange = builtFrom.All(number => Mathf.Abs(number) <= Limit);
            if (IsInRange && area.shape == AreaShape.Outline)
            {
                BuildOutline(area, lines);
            }
            else if (IsInRange && area.shape == AreaShape.Path)
            {
                BuildPath(area, lines);
            }

            Lines = lines.ToArray();
        }

        private void BuildOutline(AreaTrigger area, List<Vector3> lines)
        {
            var points = new AreaPoints(area);
            List<Vector2>[] rings = Enumerable.Range(0, points.RingCount).Select(points.Flat).ToArray();
            Fill = new OutlineFill(rings);
            foreach (Vector2[] trapezoid in Fill.Trapezoids)
            {
                faces.Add(Array.ConvertAll(trapezoid, Top));
                faces.Add(Array.ConvertAll(trapezoid, Bottom));
            }

            // The fill cuts edges at places of its own, and those are no corners.
            var corners = new HashSet<Vector2>(rings.SelectMany(ring => ring));
            foreach ((Vector2 from, Vector2 to) in Fill.Boundary)
            {
                AddWall(Top(from), Top(to), Bottom(to), Bottom(from), lines);
                foreach (Vector2 end in new[] { from, to }.Where(corners.Remove))
                {
                    lines.AddRange(new[] { Top(end), Bottom(end) });
                }
            }

            Vector3 Top(Vector2 point) => new(point.x, area.top, point.y);
            Vector3 Bottom(Vector2 point) => new(point.x, area.bottom, point.y);
        }

        private void BuildPath(AreaTrigger area, List<Vector3> lines)
        {
            foreach (Vector3[] hull in PathGeometry.GetHulls(area.path, area.width, area.depth))
            {
                int count = hull.Length / 2;
                Vector3[] top = hull.Take(count).ToArray(), bottom = hull.Skip(count).ToArray();
                faces.Add(top);
                faces.Add(bottom);
                for (int i = 0; i < count; i++)
                {
                    int next = (i + 1) % count;
                    AddWall(top[i], top[next], bottom[next], bottom[i], lines);
                }
            }
        }

        private void AddWall(Vector3 topFrom, Vector3 topTo, Vector3 bottomTo, Vector3 bottomFrom, List<Vector3> lines)
        {
            Vector3[] wall = { topFrom, topTo, bottomTo, bottomFrom };
            faces.Add(wall);
            lines.AddRange(wall);
        }
    }
}
