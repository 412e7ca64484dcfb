#nullable enable
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace AreaTriggers.Editor
{
    /// <summary>What most inspectors share: the fields in use, then notices, then the state in Play.</summary>
    internal abstract class ComponentInspector<T> : UnityEditor.Editor where T : MonoBehaviour
    {
        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            T[] selected = targets.OfType<T>().ToArray();
            IEnumerable<string> unused = selected.Select(FindUnusedFields).Aggregate((a, b) => a.Intersect(b));
            serializedObject.Update();
            DrawPropertiesExcluding(serializedObject, unused.Append("m_Script").ToArray());
            serializedObject.ApplyModifiedProperties();

            foreach (T component in selected)
            {
                string? about = selected.Length > 1 ? component.name : null;
                if (component is SightComponent { Problem: string problem })
                {
                    Notice.Error(problem).Draw(about);
                }
                foreach (Notice notice in FindNotices(component))
                {
                    notice.Draw(about);
                }
            }

            if (selected.Length == 1 && Application.isPlaying)
            {
                DrawState(selected[0]);
            }
        }

        /// <summary>Whether the open scenes have an active object with such a component.</summary>
        protected static bool SceneHas<TComponent>() where TComponent : Component => FindAnyObjectByType<TComponent>() != null;

        protected static string YesOrNo(bool value) => value ? "Yes" : "No";

        protected virtual IEnumerable<string> FindUnusedFields(T component) => Enumerable.Empty<string>();

        protected abstract IEnumerable<Notice> FindNotices(T component);

        protected abstract void DrawState(T component);
    }
}
