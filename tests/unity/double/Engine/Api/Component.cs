using System.Collections.Generic;
using UnityDouble;

namespace UnityEngine
{
    public partial class Component : Object
    {
        public GameObject gameObject => Alive(Owner);
        public Transform transform => gameObject.transform;

        internal GameObject Owner { get; set; } = null!;

        public bool CompareTag(string tag) => gameObject.CompareTag(tag);

        public T GetComponent<T>() => gameObject.GetComponent<T>();

        public bool TryGetComponent<T>(out T component) => gameObject.TryGetComponent(out component);

        public T? GetComponentInParent<T>() => GetComponentInParent<T>(false);

        public T? GetComponentInParent<T>(bool includeInactive)
        {
            for (Transform? step = transform; step is not null; step = step.parent)
            {
                if (step.TryGetComponent(out T found) && (includeInactive || step.gameObject.activeInHierarchy))
                {
                    return found;
                }
            }
            return default;
        }

        public void GetComponentsInChildren<T>(bool includeInactive, List<T> result)
        {
            result.Clear();
            AppendFrom(transform, includeInactive, result);
        }

        internal virtual void OnAdded()
        {
        }

        /// <summary>It, or something above it, may have been switched on or off.</summary>
        internal virtual void Refresh()
        {
        }

        /// <summary>The first half of destruction. OnDestroy comes once this has been called on all that go together.</summary>
        internal virtual void SwitchOffForGood()
        {
        }

        private static void AppendFrom<T>(Transform root, bool includeInactive, List<T> result)
        {
            if (includeInactive || root.gameObject.activeInHierarchy)
            {
                root.gameObject.Append(result);
                foreach (Transform child in root.Children)
                {
                    AppendFrom(child, includeInactive, result);
                }
            }
        }
    }

    public partial class Behaviour : Component
    {
        private bool switchedOn = true;

        public bool enabled
        {
            get => Alive(switchedOn);
            set
            {
                switchedOn = Alive(value);
                Refresh();
            }
        }

        public bool isActiveAndEnabled => enabled && gameObject.activeInHierarchy;
    }

    public partial class MonoBehaviour : Behaviour
    {
        private bool awake;
        private bool started;
        private bool dying;

        /// <summary>Whether it has had OnEnable, and no OnDisable since.</summary>
        internal bool IsRunning { get; private set; }

        internal override void OnAdded() => Scene.AddScript(this);

        internal override void Refresh()
        {
            bool live = Application.isPlaying && !dying && !IsDestroyed;
            if (live && !awake && gameObject.activeInHierarchy)
            {
                awake = true;
                Engine.SendMessage(this, "Awake");
            }
            SetRunning(live && !IsDestroyed && isActiveAndEnabled);
        }

        internal override void SwitchOffForGood()
        {
            dying = true;
            Refresh();
        }

        internal void SetRunning(bool running)
        {
            if (running != IsRunning)
            {
                IsRunning = running;
                Engine.SendMessage(this, running ? "OnEnable" : "OnDisable");
            }
        }

        internal void StartOnce()
        {
            if (IsRunning && !started)
            {
                started = true;
                Engine.SendMessage(this, "Start");
            }
        }

        /// <summary>A script that was never awake gets no OnDestroy.</summary>
        internal void EndLife()
        {
            if (awake)
            {
                (awake, started) = (false, false);
                Engine.SendMessage(this, "OnDestroy");
            }
        }
    }
}
