using System;
using UnityDouble;

namespace UnityEngine
{
    public partial class Collider : Component
    {
        private bool switchedOn = true;
        private bool trigger;

        public bool enabled
        {
            get => Alive(switchedOn);
            set
            {
                switchedOn = Alive(value);
                Refresh();
            }
        }

        public bool isTrigger { get => Alive(trigger); set => trigger = Alive(value); }

        /// <summary>As physics last saw it, and empty while the collider is off.</summary>
        public Bounds bounds => Alive(IsInPhysics) ? SyncedBounds : default;

        public Rigidbody? attachedRigidbody => Alive(IsInPhysics) ? GetComponentInParent<Rigidbody>() : null;

        public ArticulationBody? attachedArticulationBody => Alive(IsInPhysics) ? GetComponentInParent<ArticulationBody>() : null;

        internal bool IsInPhysics { get; private set; }

        internal Bounds SyncedBounds { get; private set; }

        internal void Sync() => SyncedBounds = Measure(transform.lossyScale.Abs());

        internal override void Refresh() => SetInPhysics(enabled && gameObject.activeInHierarchy);

        internal override void SwitchOffForGood() => SetInPhysics(false);

        internal virtual Bounds Measure(Vector3 scale) => new(transform.position, Vector3.zero);

        internal Bounds MeasureCapsule(Vector3 centre, Vector3 axis, float radius, float height) =>
            new(transform.TransformPoint(centre), axis.Abs() * Math.Max(height - 2 * radius, 0) + Vector3.one * (2 * radius));

        private void SetInPhysics(bool now)
        {
            if (now != IsInPhysics)
            {
                IsInPhysics = now;
                PhysicsModel.SetPresent(this, now);
            }
        }
    }

    public partial class SphereCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;

        internal override Bounds Measure(Vector3 s) =>
            MeasureCapsule(center, Vector3.up, radius * Math.Max(s.x, Math.Max(s.y, s.z)), 0);
    }

    public partial class CapsuleCollider : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 1;
        public int direction { get; set; } = 1;

        internal override Bounds Measure(Vector3 s)
        {
            Vector3 axis = direction switch { 0 => Vector3.right, 1 => Vector3.up, _ => Vector3.forward };
            Vector3 across = s - Vector3.Scale(s, axis);
            float widest = Math.Max(across.x, Math.Max(across.y, across.z));
            return MeasureCapsule(center, transform.rotation * axis, radius * widest, height * Vector3.Dot(s, axis));
        }
    }

    public partial class CharacterController : Collider
    {
        public Vector3 center { get; set; }
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;

        internal override Bounds Measure(Vector3 s) =>
            MeasureCapsule(center, Vector3.up, radius * Math.Max(s.x, s.z), height * s.y);
    }

    public partial class BoxCollider : Collider
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; } = Vector3.one;

        internal override Bounds Measure(Vector3 s) =>
            Matrix4x4.TRS(transform.TransformPoint(center), transform.rotation, s).Enclose(new Bounds(Vector3.zero, size.Abs()));
    }

    public partial class MeshCollider : Collider
    {
        public Mesh? sharedMesh { get; set; }
        public bool convex { get; set; }

        internal override Bounds Measure(Vector3 s) =>
            sharedMesh != null ? transform.localToWorldMatrix.Enclose(sharedMesh.bounds) : base.Measure(s);
    }
}
