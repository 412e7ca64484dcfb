#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditorInternal;
using UnityEngine;

namespace AreaTriggers.Editor
{
    [CustomEditor(typeof(Room)), CanEditMultipleObjects]
    internal sealed class RoomEditor : ComponentInspector<Room>
    {
        protected override IEnumerable<Notice> FindNotices(Room room)
        {
            if (room.rules.Count > 0)
            {
                yield return Notice.Hint(string.Join("\n", room.rules.Select((rule, i) => $"Rule {i + 1}: {Describe(rule)}.")));
            }

            if (!room.entrances.Exists(entrance => entrance != null))
            {
                yield return Notice.Warning("It has no entrances, so a camera that looks in from outside is not noticed.");
            }

            if (room.playerTag != "" && room.Area.tags.Count == 0 && !InternalEditorUtility.tags.Contains(room.playerTag))
            {
                yield return Notice.Warning($"The project has no tag '{room.playerTag}'.");
            }

            List<SightObserver> observers = FindObservers(room);
            if (observers.Count == 0)
            {
                yield return Notice.Warning("No camera has a Sight Observer, so it counts as unobserved even in plain view.");
            }
            else if (observers.Find(observer => observer.method != SightMethod.Exact) is SightObserver sampling)
            {
                yield return Notice.Warning(
                    $"'{sampling.name}' may miss a look through a narrow gap. Set its Method to Exact.");
            }
        }

        protected override void DrawState(Room room)
        {
            EditorGUILayout.LabelField("Player Inside", YesOrNo(room.HasPlayerInside));
            EditorGUILayout.LabelField("Observed", YesOrNo(room.IsObserved));
            EditorGUILayout.LabelField("Visits", room.Visits.ToString());
            EditorGUILayout.LabelField("Looks", room.Looks.ToString());
        }

        // The search for all objects also gives those of prefab assets, which are never active in a hierarchy.
        private static List<SightObserver> FindObservers(Room room)
        {
            List<SightObserver> listed = room.observers.FindAll(observer => observer != null);
            return listed.Count > 0
                ? listed
                : Resources.FindObjectsOfTypeAll<SightObserver>().Where(each => each.gameObject.activeInHierarchy).ToList();
        }

        private static string Describe(RoomRule rule)
        {
            string noun = rule.count == RoomCount.Looks ? "look" : "visit";
            string suffix = rule.Number / 10 % 10 == 1
                ? "th"
                : (rule.Number % 10) switch { 1 => "st", 2 => "nd", 3 => "rd", _ => "th" };
            return rule.repeat switch
            {
                RuleRepeat.Once => $"on the {rule.Number}{suffix} {noun}",
                _ when rule.Number == 1 => $"on every {noun}",
                RuleRepeat.FromThenOn => $"on every {noun} from the {rule.Number}{suffix}",
                _ => $"on every {rule.Number}{suffix} {noun}",
            };
        }
    }
}
