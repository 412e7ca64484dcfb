using UnityDouble;
using UnityEngine;

namespace UnityEditor
{
    public sealed class HandleUtility
    {
        internal const float HandlePixels = 80;
        private const float PickPixels = 5;

        private static float nearestPixels;

        public static int nearestControl { get; private set; }

        /// <summary>Of two controls that are equally near, the later wins.</summary>
        public static void AddControl(int controlId, float distance)
        {
            if (distance <= nearestPixels)
            {
                (nearestControl, nearestPixels) = (controlId, distance);
            }
        }

        public static void AddDefaultControl(int controlId) => AddControl(controlId, PickPixels);

        public static float GetHandleSize(Vector3 position) => SceneWindow.Current.Camera.MetresPerPixel(position) * HandlePixels;

        public static Ray GUIPointToWorldRay(Vector2 position) => SceneWindow.Current.Camera.RayThrough(position);

        public static Vector3 WorldToGUIPointWithDepth(Vector3 world) => SceneWindow.Current.Camera.Project(world);

        public static object? RaySnap(Ray ray) =>
            SceneWindow.Current.Ground is Plane ground && ground.Raycast(ray, out float distance)
                ? new RaycastHit { point = ray.GetPoint(distance) }
                : null;

        public static void Repaint()
        {
        }

        internal static void ForgetControls() => (nearestControl, nearestPixels) = (0, PickPixels);
    }
}
