using UnityEngine;

namespace UnityDouble
{
    /// <summary>The Scene view's perspective camera. Pixels count from the top left, as in all of Unity's GUI.</summary>
    public sealed class SceneCamera
    {
        private const float FocalPixels = 800;
        private static readonly Vector2 Centre = new(800, 500);

        private readonly Vector3 eye, right, up, forward;

        public SceneCamera(Vector3 eye, Vector3 target)
        {
            this.eye = eye;
            forward = (target - eye).normalized;
            right = eye.x == target.x && eye.z == target.z ? Vector3.right : Vector3.Cross(Vector3.up, forward).normalized;
            up = Vector3.Cross(forward, right);
        }

        /// <summary>The pixel, and the depth as z. A point behind the camera lands on a pixel too.</summary>
        public Vector3 Project(Vector3 point)
        {
            Vector3 offset = point - eye;
            float metres = MetresPerPixel(point);
            Vector2 pixel = Centre + new Vector2(Vector3.Dot(offset, right), -Vector3.Dot(offset, up)) / metres;
            return new Vector3(pixel.x, pixel.y, Vector3.Dot(offset, forward));
        }

        internal float MetresPerPixel(Vector3 point) => Vector3.Dot(point - eye, forward) / FocalPixels;

        internal Ray RayThrough(Vector2 pixel) =>
            new(eye, forward * FocalPixels + right * (pixel.x - Centre.x) - up * (pixel.y - Centre.y));
    }
}
