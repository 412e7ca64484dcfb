using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace UnityDouble
{
    /// <summary>A component on a prefab instance. A scene saves only its overrides, so any other edit is lost.</summary>
    public sealed class PrefabInstance
    {
        private static readonly ConditionalWeakTable<Object, PrefabInstance> Instances = new();

        private readonly Object component;
        private readonly List<(string Path, object? Value)> asset;

        /// <summary>Makes the component an instance of a prefab that has its present values.</summary>
        public PrefabInstance(Object component)
        {
            this.component = component;
            asset = SavedValue.Of(component).Flatten().ToList();
            Instances.Add(component, this);
        }

        /// <summary>The paths of the overridden properties.</summary>
        public IEnumerable<string> Overrides => Values.Keys;

        internal Dictionary<string, object?> Values { get; set; } = new();

        /// <summary>Saves and reopens the scene: the component is made anew from the prefab and the overrides.</summary>
        public void ReloadScene()
        {
            SavedValue saved = SavedValue.Of(component);
            asset.ForEach(entry => saved.Set(entry.Path, entry.Value));

            // Each size that is applied may bring more paths into being.
            var waiting = new Dictionary<string, object?>(Values);
            while (saved.Flatten().Select(entry => entry.Path).FirstOrDefault(waiting.ContainsKey) is string path)
            {
                saved.Set(path, waiting[path]);
                waiting.Remove(path);
            }

            saved.WriteTo(component);
        }

        public void Revert()
        {
            Values.Clear();
            ReloadScene();
        }

        internal static PrefabInstance? Of(Object component) =>
            Instances.TryGetValue(component, out PrefabInstance instance) ? instance : null;

        internal void RecordOverrides(SavedValue before, SavedValue after)
        {
            foreach ((string path, object? value) in after.Flatten().Except(before.Flatten()))
            {
                Values[path] = value;
            }
        }
    }
}
