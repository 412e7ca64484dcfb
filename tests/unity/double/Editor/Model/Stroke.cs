using UnityEngine;

namespace UnityDouble
{
    public enum StrokeKind
    {
        Face,
        Lines,
        PolyLine,
        Dot,
        Cone,
    }

    /// <summary>One thing drawn in the Scene view, in world space.</summary>
    public sealed class Stroke
    {
        internal Stroke(StrokeKind kind, Vector3[] points, Color color) => (Kind, Points, Color) = (kind, points, color);

        public StrokeKind Kind { get; }
        public Vector3[] Points { get; }
        public Color Color { get; }
    }
}
