using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace UnityDouble
{
    /// <summary>All that exists, and the order of messages when it is switched or destroyed.</summary>
    internal static class Scene
    {
        public static readonly HashSet<GameObject> Objects = new();
        public static readonly Queue<Object> Doomed = new();
        public static readonly HashSet<string> Tags = new() { "Untagged", "Player" };

        /// <summary>Only the scripts that have Start or one of the Updates.</summary>
        public static readonly List<MonoBehaviour> Ticking = new();

        private static readonly string[] TickMessages = { "Start", "FixedUpdate", "Update", "LateUpdate" };
        private static readonly HashSet<Object> BeingDestroyed = new();

        public static IEnumerable<Component> Components => Objects.SelectMany(each => each.Components);

        public static IEnumerable<MonoBehaviour> Scripts => Components.OfType<MonoBehaviour>();

        public static void AddScript(MonoBehaviour script)
        {
            if (TickMessages.Any(message => Engine.FindMessage(script.GetType(), message) != null))
            {
                Ticking.Add(script);
            }
        }

        public static List<GameObject> Subtree(GameObject root) =>
            root.transform.Children.SelectMany(child => Subtree(child.gameObject)).Prepend(root).ToList();

        public static void Refresh(GameObject root)
        {
            foreach (Component component in ComponentsUnder(root).Where(each => each != null))
            {
                component.Refresh();
            }
        }

        /// <summary>Disabled scripts get it too, but not those on an inactive object.</summary>
        public static void Send(GameObject? receiver, string message, object? argument = null)
        {
            if (receiver != null && receiver.activeInHierarchy && Application.isPlaying)
            {
                foreach (MonoBehaviour script in receiver.Components.OfType<MonoBehaviour>().ToList().Where(each => each != null))
                {
                    Engine.SendMessage(script, message, argument);
                }
            }
        }

        public static void DestroyDoomed()
        {
            while (Doomed.Count > 0)
            {
                Destroy(Doomed.Dequeue());
            }
        }

        public static void Destroy(Object target)
        {
            if (target == null || !BeingDestroyed.Add(target))
            {
                return;
            }

            var root = target as GameObject;
            List<GameObject> objects = root is null ? new List<GameObject>() : Subtree(root);
            List<Component> components = root is null ? new[] { target }.OfType<Component>().ToList() : ComponentsUnder(root);
            components.ForEach(component => component.SwitchOffForGood());
            components.ForEach(component => (component as MonoBehaviour)?.EndLife());

            components.ForEach(component => component.IsDestroyed = true);
            components.ForEach(component => component.Owner.Components.Remove(component));
            objects.ForEach(each => each.IsDestroyed = Objects.Remove(each) || each.IsDestroyed);
            target.IsDestroyed = true;
            components.OfType<Transform>().FirstOrDefault()?.Detach();
            BeingDestroyed.Remove(target);
        }

        private static List<Component> ComponentsUnder(GameObject root) =>
            Subtree(root).SelectMany(each => each.Components).ToList();
    }
}
