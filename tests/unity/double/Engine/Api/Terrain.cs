using System;

namespace UnityEngine
{
    /// <summary>Its arrays are indexed by Z first. Heights run from 0 to 1, and a hole is false.</summary>
    public sealed partial class TerrainData : Object
    {
        private const int Resolution = 513;

        private readonly float[,] heights = new float[Resolution, Resolution];
        private readonly bool[,] holes = new bool[Resolution - 1, Resolution - 1];

        public int heightmapResolution => Resolution;
        public Vector3 size { get; set; }

        public float[,] GetHeights(int xBase, int yBase, int width, int height) =>
            Fill(new float[height, width], (y, x) => heights[yBase + y, xBase + x]);

        public bool[,] GetHoles(int xBase, int yBase, int width, int height) =>
            Fill(new bool[height, width], (y, x) => !holes[yBase + y, xBase + x]);

        public void SetHeights(int xBase, int yBase, float[,] heights) =>
            Fill(heights, (y, x) => this.heights[yBase + y, xBase + x] = heights[y, x]);

        public void SetHoles(int xBase, int yBase, bool[,] holes) =>
            Fill(holes, (y, x) => !(this.holes[yBase + y, xBase + x] = !holes[y, x]));

        private static T[,] Fill<T>(T[,] cells, Func<int, int, T> valueAt)
        {
            for (int y = 0; y < cells.GetLength(0); y++)
            {
                for (int x = 0; x < cells.GetLength(1); x++)
                {
                    cells[y, x] = valueAt(y, x);
                }
            }
            return cells;
        }
    }

    public partial class TerrainCollider : Collider
    {
        public TerrainData? terrainData { get; set; }
    }
}
