using System;

namespace UnityEngine
{
    public sealed partial class Mesh : Object
    {
        private Vector3[] points = Array.Empty<Vector3>();
        private int[] indices = Array.Empty<int>();

        public bool isReadable { get; private set; } = true;
        public int vertexCount => Alive(points).Length;
        public Bounds bounds { get; private set; }
        public int[] triangles { get => Read(indices); set => indices = (int[])value.Clone(); }

        public Vector3[] vertices
        {
            get => Read(points);
            set
            {
                points = (Vector3[])value.Clone();
                var around = new Bounds(points.Length > 0 ? points[0] : Vector3.zero, Vector3.zero);
                Array.ForEach(points, point => around.Encapsulate(point));
                bounds = around;
            }
        }

        public void UploadMeshData(bool markNoLongerReadable) => isReadable &= !markNoLongerReadable;

        private T[] Read<T>(T[] data)
        {
            if (isReadable || !Application.isPlaying)
            {
                return (T[])Alive(data).Clone();
            }
            Debug.LogError($"The mesh {name} is not readable.");
            return Array.Empty<T>();
        }
    }
}
