using System;
using UnityEngine;

namespace UnityDouble
{
    public static class Segments
    {
        /// <summary>The share of its way at which a segment enters a box: 0 if it starts inside, null if it misses.</summary>
        public static float? Entry(Bounds box, Vector3 start, Vector3 way)
        {
            Vector3 low = box.min - start, high = box.max - start;
            float entry = 0, exit = 1;
            return Clip(low.x, high.x, way.x) && Clip(low.y, high.y, way.y) && Clip(low.z, high.z, way.z) ? entry : null;

            bool Clip(float from, float to, float speed)
            {
                if (speed == 0)
                {
                    return from <= 0 && to >= 0;
                }
                entry = Math.Max(entry, (speed > 0 ? from : to) / speed);
                exit = Math.Min(exit, (speed > 0 ? to : from) / speed);
                return entry <= exit;
            }
        }
    }
}
