using System.Collections.Generic;
using System.Linq;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>
    /// Decides by brute force whether a camera sees into the sample's study. It knows only the plan and the colliders, and
    /// nothing of entrances: it tests rays to points all over the room, and densely just inside its two openings.
    /// </summary>
    internal sealed class StudyRays
    {
        private readonly Camera view;
        private readonly Transform[] blocks;
        private readonly Matrix4x4[] toBlock;
        private readonly Vector3[] points;

        public StudyRays(Camera view, Transform level)
        {
            var colliders = new List<BoxCollider>();
            level.GetComponentsInChildren(false, colliders);
            (this.view, blocks) = (view, colliders.Select(each => each.transform).ToArray());
            toBlock = new Matrix4x4[blocks.Length];
            points = Grid(new(-0.495f, 0.005f, 0.105f), new(0.495f, 2.195f, 0.105f), 0.05f)
                .Concat(Grid(new(-2.105f, 1.005f, 4.605f), new(-2.105f, 1.995f, 5.395f), 0.05f))
                .Concat(Grid(new(-4.89f, 0.01f, 0.11f), new(2.89f, 2.99f, 2.89f), 0.6f))
                .Concat(Grid(new(-4.89f, 0.01f, 2.89f), new(-2.11f, 2.99f, 6.89f), 0.6f))
                .Concat(Grid(new(2.89f, 0.01f, 0.11f), new(4.89f, 2.99f, 1.39f), 0.6f))
                .ToArray();
        }

        public bool SeeIn()
        {
            for (int i = 0; i < blocks.Length; i++)
            {
                toBlock[i] = blocks[i].localToWorldMatrix.inverse;
            }

            Vector3 eye = view.transform.position;
            Quaternion toView = Quaternion.Inverse(view.transform.rotation);
            float up = System.MathF.Tan(view.fieldOfView * Mathf.Deg2Rad / 2), side = up * view.aspect;
            int lastBlocker = 0;
            foreach (Vector3 point in points)
            {
                Vector3 local = toView * (point - eye);
                bool onScreen = Mathf.Abs(local.x) < local.z * side && Mathf.Abs(local.y) < local.z * up;
                if (onScreen && !IsBlocked(eye, point, ref lastBlocker))
                {
                    return true;
                }
            }
            return false;
        }

        private static IEnumerable<Vector3> Grid(Vector3 from, Vector3 to, float spacing)
        {
            return Steps(from.x, to.x).SelectMany(
                x => Steps(from.y, to.y).SelectMany(y => Steps(from.z, to.z).Select(z => new Vector3(x, y, z))));

            IEnumerable<float> Steps(float low, float high)
            {
                int gaps = (int)System.Math.Ceiling((high - low) / spacing);
                return Enumerable.Range(0, gaps + 1).Select(i => i == 0 ? low : low + (high - low) * i / gaps);
            }
        }

        // A block that holds the eye does not block: from inside, its faces are not drawn.
        private bool IsBlocked(Vector3 eye, Vector3 point, ref int lastBlocker)
        {
            var cube = new Bounds(Vector3.zero, Vector3.one);
            for (int turn = 0; turn < blocks.Length; turn++)
            {
                int i = (lastBlocker + turn) % blocks.Length;
                if (Segments.Entry(cube, toBlock[i].MultiplyPoint3x4(eye), toBlock[i].MultiplyVector(point - eye)) > 0)
                {
                    lastBlocker = i;
                    return true;
                }
            }
            return false;
        }
    }
}
