namespace UnityEngine
{
    /// <summary>Three columns and a translation. A perspective matrix can be read, but only affine ones do sums.</summary>
    public partial struct Matrix4x4
    {
        private Vector3 columnX;
        private Vector3 columnY;
        private Vector3 columnZ;
        private Vector3 translation;
        private bool isPerspective;

        private Matrix4x4(Vector3 x, Vector3 y, Vector3 z, Vector3 offset, bool perspective = false) =>
            (columnX, columnY, columnZ, translation, isPerspective) = (x, y, z, offset, perspective);

        public static Matrix4x4 identity => new(Vector3.right, Vector3.up, Vector3.forward, Vector3.zero);

        public Matrix4x4 inverse
        {
            get
            {
                Vector3 a =
                    Vector3.Cross(columnY, columnZ), b = Vector3.Cross(columnZ, columnX), c = Vector3.Cross(columnX, columnY);
                float determinant = Vector3.Dot(columnX, a);
                if (determinant == 0)
                {
                    return default;
                }

                (a, b, c) = (a / determinant, b / determinant, c / determinant);
                var result = new Matrix4x4(new(a.x, b.x, c.x), new(a.y, b.y, c.y), new(a.z, b.z, c.z), Vector3.zero);
                result.translation = -result.MultiplyVector(translation);
                return result;
            }
        }

        public static Matrix4x4 operator *(Matrix4x4 a, Matrix4x4 b) => new(
            a.MultiplyVector(b.columnX),
            a.MultiplyVector(b.columnY),
            a.MultiplyVector(b.columnZ),
            a.MultiplyPoint3x4(b.translation));

        public static Matrix4x4 TRS(Vector3 position, Quaternion q, Vector3 s) =>
            new(q * Vector3.right * s.x, q * Vector3.up * s.y, q * Vector3.forward * s.z, position);

        public Vector3 MultiplyVector(Vector3 v) => columnX * v.x + columnY * v.y + columnZ * v.z;

        public Vector3 MultiplyPoint3x4(Vector3 point) => MultiplyVector(point) + translation;

        /// <summary>The upright box around a box that has gone through this matrix.</summary>
        internal Bounds Enclose(Bounds box) => new(
            MultiplyPoint3x4(box.center), columnX.Abs() * box.size.x + columnY.Abs() * box.size.y + columnZ.Abs() * box.size.z);
    }
}
