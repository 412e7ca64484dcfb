#nullable enable
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace AreaTriggers.Editor
{
    /// <summary>Draws an area's blue volume. As a gizmo it adds nothing to the scene, and cannot end up in a build.</summary>
    internal static class VolumeGizmo
    {
        private static readonly Color FaceColor = new(0.1f, 0.45f, 1, 0.15f);
        private static readonly Color LineColor = new(0.2f, 0.55f, 1, 0.8f);

        [DrawGizmo(GizmoType.Selected | GizmoType.NonSelected)]
        private static void Draw(AreaTrigger area, GizmoType state)
        {
            var frame = new AreaFrame(area.transform);
            if (!area.showVolume || frame.HasZeroScale)
            {
                return;
            }

            AreaVolume volume = AreaVolume.Of(area);
            CompareFunction depthTest = Handles.zTest;

            // Only the area that is being edited shows through the ground.
            Handles.zTest = (state & GizmoType.Selected) != 0 ? CompareFunction.Always : CompareFunction.LessEqual;
            using (new Handles.DrawingScope(FaceColor, frame.Matrix))
            {
                foreach (Vector3[] face in volume.Faces)
                {
                    Handles.DrawAAConvexPolygon(face);
                }

                if (volume.Lines.Length > 0)
                {
                    Handles.color = LineColor;
                    Handles.DrawLines(volume.Lines);
                }
            }

            Handles.zTest = depthTest;
        }
    }
}
