using System;

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    /// <summary>A listener that throws skips the rest, and the exception reaches the caller.</summary>
    [Serializable]
    public partial class UnityEvent<T0>
    {
        private UnityAction<T0>? listeners;

        public void AddListener(UnityAction<T0> call) => listeners += call;

        public void RemoveListener(UnityAction<T0> call) => listeners -= call;

        public void Invoke(T0 arg0) => listeners?.Invoke(arg0);
    }
}
