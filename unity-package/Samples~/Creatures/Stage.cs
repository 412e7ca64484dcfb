#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>The scenery that the three demos share.</summary>
    internal static class Stage
    {
        public static GameObject Create(string name, Transform parent)
        {
            var child = new GameObject(name);
            child.transform.SetParent(parent, false);
            return child;
        }

        /// <summary>A primitive, with its collider.</summary>
        public static Transform CreateSolid(string name, PrimitiveType type, Transform parent, Vector3 position, Vector3 size)
        {
            Transform solid = GameObject.CreatePrimitive(type).transform;
            solid.name = name;
            solid.SetParent(parent, false);
            (solid.localPosition, solid.localScale) = (position, size);
            return solid;
        }

        /// <summary>A small dart with no collider, at a random place in a box and facing a random way.</summary>
        public static Transform CreateDart(string name, Transform parent, Bounds box, System.Random random)
        {
            float Spread() => (float)random.NextDouble() - 0.5f;

            Vector3 position = box.center + Vector3.Scale(box.size, new Vector3(Spread(), Spread(), Spread()));
            Transform dart = CreateSolid(name, PrimitiveType.Cube, parent, position, new Vector3(0.12f, 0.2f, 0.5f));
            dart.localRotation = Quaternion.Euler(60 * Spread(), 360 * Spread(), 0);
            Object.DestroyImmediate(dart.GetComponent<Collider>());
            return dart;
        }

        /// <summary>Adds a sun, and a camera that looks down at the middle from this far away.</summary>
        public static void AddView(Transform parent, float distance)
        {
            Transform view = Create("Camera", parent).AddComponent<Camera>().transform;
            view.localRotation = Quaternion.Euler(55, 0, 0);
            view.localPosition = view.localRotation * Vector3.back * distance;

            Light sun = Create("Sun", parent).AddComponent<Light>();
            (sun.type, sun.transform.localRotation) = (LightType.Directional, Quaternion.Euler(50, -30, 0));
        }
    }
}
