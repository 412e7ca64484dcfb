using System.Collections.Generic;
using UnityDouble;

namespace UnityEngine
{
    public partial class Transform : Component
    {
        private Transform? above;
        private Vector3 offset;
        private Quaternion turn = Quaternion.identity;
        private Vector3 size = Vector3.one;

        internal Transform()
        {
        }

        public Transform? parent { get => Alive(above); set => SetParent(value); }
        public int childCount => Alive(Children).Count;
        public Vector3 localPosition { get => Alive(offset); set => (offset, WasMoved) = (Alive(value), true); }
        public Quaternion localRotation { get => Alive(turn); set => (turn, WasMoved) = (Alive(value), true); }
        public Vector3 localScale { get => Alive(size); set => size = Alive(value); }

        public Vector3 position
        {
            get => above is null ? localPosition : above.TransformPoint(localPosition);
            set => localPosition = above is null ? value : above.InverseTransformPoint(value);
        }

        public Quaternion rotation
        {
            get => above is null ? localRotation : above.rotation * localRotation;
            set => localRotation = above is null ? value : Quaternion.Inverse(above.rotation) * value;
        }

        /// <summary>The diagonal left once the rotation is taken out, so it wavers by rounding as a parent turns.</summary>
        public Vector3 lossyScale
        {
            get
            {
                if (above is null)
                {
                    return localScale;
                }
                Matrix4x4 rest = Matrix4x4.TRS(Vector3.zero, Quaternion.Inverse(rotation), Vector3.one) * localToWorldMatrix;
                return new Vector3(
                    rest.MultiplyVector(Vector3.right).x,
                    rest.MultiplyVector(Vector3.up).y,
                    rest.MultiplyVector(Vector3.forward).z);
            }
        }

        public Matrix4x4 localToWorldMatrix
        {
            get
            {
                var own = Matrix4x4.TRS(localPosition, turn, size);
                return above is null ? own : above.localToWorldMatrix * own;
            }
        }

        internal List<Transform> Children { get; } = new();

        /// <summary>Whether a script has written its pose since physics last looked.</summary>
        internal bool WasMoved { get; set; }

        public Transform GetChild(int index) => Alive(Children)[index];

        public Vector3 TransformPoint(Vector3 point) => localToWorldMatrix.MultiplyPoint3x4(point);

        public Vector3 TransformVector(Vector3 vector) => localToWorldMatrix.MultiplyVector(vector);

        public Vector3 InverseTransformPoint(Vector3 point) => localToWorldMatrix.inverse.MultiplyPoint3x4(point);

        public void GetPositionAndRotation(out Vector3 position, out Quaternion rotation) =>
            (position, rotation) = (this.position, this.rotation);

        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
            (this.position, this.rotation) = (position, rotation);

        public bool IsChildOf(Transform other) =>
            ReferenceEquals(this, other.Alive(other)) || (parent?.IsChildOf(other) ?? false);

        public void SetParent(Transform? p) => SetParent(p, true);

        public void SetParent(Transform? parent, bool worldPositionStays)
        {
            (Vector3 oldPosition, Quaternion oldRotation, Vector3 oldScale) = (position, rotation, lossyScale);
            Detach();
            above = parent;
            above?.Children.Add(this);
            if (worldPositionStays)
            {
                SetPositionAndRotation(oldPosition, oldRotation);
                size = Vector3.one;
                size = new Vector3(oldScale.x / lossyScale.x, oldScale.y / lossyScale.y, oldScale.z / lossyScale.z);
            }

            Scene.Refresh(gameObject);
            Scene.Subtree(gameObject).ForEach(moved => Scene.Send(moved, "OnTransformParentChanged"));
            Scene.Send(above?.gameObject, "OnTransformChildrenChanged");
        }

        internal void Detach()
        {
            Transform? old = above;
            above = null;
            old?.Children.Remove(this);
            Scene.Send(old?.Owner, "OnTransformChildrenChanged");
        }
    }
}
