using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>A game's script beside an area.</summary>
    public sealed class Listener : MonoBehaviour, IAreaTriggerListener
    {
        public List<(string Call, Collider? Other)> Calls { get; } = new();

        public Action? AfterEachCall { get; set; }

        public void OnAreaTriggerEnter(Collider? other) => Note("Enter", other);

        public void OnAreaTriggerStay(Collider? other) => Note("Stay", other);

        public void OnAreaTriggerExit(Collider? other) => Note("Exit", other);

        private void Note(string call, Collider? other)
        {
            Calls.Add((call, other));
            AfterEachCall?.Invoke();
        }
    }
}
