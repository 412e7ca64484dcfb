#nullable enable
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace AreaTriggers.Editor
{
    [CustomEditor(typeof(RoomContentSwapper)), CanEditMultipleObjects]
    internal sealed class RoomContentSwapperEditor : ComponentInspector<RoomContentSwapper>
    {
        protected override IEnumerable<string> FindUnusedFields(RoomContentSwapper swapper)
        {
            if (Application.isPlaying)
            {
                yield return nameof(RoomContentSwapper.index);
            }
        }

        protected override IEnumerable<Notice> FindNotices(RoomContentSwapper swapper)
        {
            Room? room = swapper.FindRoom();
            if (room == null)
            {
                yield return Notice.Warning("There is no room to hide the swap. Set Room, or put this on or under one.");
            }
            else if (swapper.contents.Find(set => Holds(set, swapper) || Holds(set, room)) is GameObject holder)
            {
                yield return Notice.Error($"Swapping '{holder.name}' out would switch off the swapper or its room.");
            }

            if (swapper.contents.Count < 2)
            {
                yield return Notice.Hint("Add a GameObject to Contents for each set of contents.");
            }
        }

        protected override void DrawState(RoomContentSwapper swapper)
        {
            EditorGUILayout.LabelField("Shown", swapper.Index.ToString());
            EditorGUILayout.LabelField("Swap Waiting", YesOrNo(swapper.IsPending));
        }

        private static bool Holds(GameObject? set, Component component) =>
            set != null && component.transform.IsChildOf(set.transform);
    }
}
