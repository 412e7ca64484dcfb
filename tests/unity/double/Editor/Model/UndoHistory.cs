using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityDouble
{
    /// <summary>The Edit menu's Undo and Redo. All that is recorded within one group is one step.</summary>
    public static class UndoHistory
    {
        private static readonly Stack<Step> Done = new();
        private static readonly Stack<Step> Undone = new();
        private static Step group = new();

        /// <summary>The names of the steps that can be undone, oldest first.</summary>
        public static IEnumerable<string> Names => Done.Reverse().Select(step => step.Name);

        public static void Undo() => Replay(Done, Undone);

        public static void Redo() => Replay(Undone, Done);

        internal static void Clear()
        {
            Done.Clear();
            Undone.Clear();
            StartGroup();
        }

        internal static void StartGroup() => group = new Step();

        internal static void NameGroup(string name) => group.Name = name;

        internal static void Record(Object target)
        {
            Undone.Clear();
            if (group.States.Count == 0)
            {
                Done.Push(group);
            }

            group.States.TryAdd(target, Capture(target));
        }

        private static (SavedValue, Dictionary<string, object?>?) Capture(Object target) =>
            (SavedValue.Of(target), PrefabInstance.Of(target) is { } instance ? new(instance.Values) : null);

        private static void Replay(Stack<Step> from, Stack<Step> to)
        {
            Step step = from.Pop();
            foreach ((Object target, (SavedValue fields, Dictionary<string, object?>? overrides)) in step.States.ToList())
            {
                step.States[target] = Capture(target);
                fields.WriteTo(target);
                if (overrides != null)
                {
                    PrefabInstance.Of(target)!.Values = overrides;
                }
            }

            to.Push(step);
            StartGroup();
        }

        private sealed class Step
        {
            public string Name { get; set; } = "Modified Property";
            public Dictionary<Object, (SavedValue, Dictionary<string, object?>?)> States { get; } = new();
        }
    }
}
