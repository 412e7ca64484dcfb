#nullable enable
using System;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// Added, hidden, to an object that a watcher finds. Nothing else can tell that a pool has released the object and spawned
    /// it again between two steps.
    /// </summary>
    [AddComponentMenu("")]
    internal sealed class DeactivationCounter : MonoBehaviour
    {
        [NonSerialized] private int count;

        public int Count => count;

        private void OnDisable() => count++;
    }
}
