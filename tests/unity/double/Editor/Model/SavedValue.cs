using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityDouble
{
    /// <summary>What Unity would save of a field: one value, a list, or the serialized fields of a class.</summary>
    internal sealed class SavedValue
    {
        private const string Size = ".Array.size";
        private const BindingFlags Declared =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private readonly FieldInfo? source;

        private SavedValue(Type type, object? value, FieldInfo? source = null, bool isRoot = false)
        {
            (Type, Name, this.source) = (type, source?.Name, source);
            if (ElementType(type) is Type element)
            {
                IList items = (IList?)value ?? Array.Empty<object>();
                Children.AddRange(items.Cast<object>().Select(item => new SavedValue(element, item)));
            }
            else if (isRoot && value is Transform transform)
            {
                Children.Add(new SavedValue(typeof(Vector3), transform.localPosition) { Name = "m_LocalPosition" });
            }
            else if (isRoot || !IsSingle(type))
            {
                value ??= Activator.CreateInstance(type, true);
                foreach (FieldInfo each in SerializedFields(type))
                {
                    Children.Add(new SavedValue(each.FieldType, each.GetValue(value), each));
                }
            }
            else
            {
                Value = value ?? (type.IsValueType ? Activator.CreateInstance(type) : type == typeof(string) ? "" : null);
            }
        }

        public Type Type { get; }
        public object? Value { get; set; }
        public List<SavedValue> Children { get; } = new();
        public string? Name { get; private set; }

        public static SavedValue Of(Object target) => new(target.GetType(), target, isRoot: true);

        public static string ElementPath(string list, int index) => $"{list}.Array.data[{index}]";

        public SavedValue At(string path) => path.Replace("Array.data[", "").Replace("]", "").Split('.').Aggregate(
            this, (parent, step) => parent.Child(step) ?? throw new ArgumentException($"{Type.Name} does not save {path}."));

        /// <summary>As in Unity, a new element starts as a copy of its neighbour.</summary>
        public void Insert(int index)
        {
            object? neighbour = Children.Count == 0 ? null : Children[Math.Min(index, Children.Count - 1)].Restore(null);
            Children.Insert(index, new SavedValue(ElementType(Type)!, neighbour));
        }

        public void Resize(int size)
        {
            while (Children.Count < size)
            {
                Insert(Children.Count);
            }

            Children.RemoveRange(size, Children.Count - size);
        }

        /// <summary>Every single value by its path. The size of a list comes before its elements.</summary>
        public IEnumerable<(string Path, object? Value)> Flatten(string path = "")
        {
            if (ElementType(Type) != null)
            {
                return Children.SelectMany((child, index) => child.Flatten(ElementPath(path, index)))
                    .Prepend((path + Size, Children.Count));
            }

            return Children.Count == 0
                ? new[] { (path, Value) }
                : Children.SelectMany(child => child.Flatten(path == "" ? child.Name! : $"{path}.{child.Name}"));
        }

        /// <summary>Sets one of the values that <see cref="Flatten"/> gives.</summary>
        public void Set(string path, object? value)
        {
            if (path.EndsWith(Size, StringComparison.Ordinal))
            {
                At(path[..^Size.Length]).Resize((int)value!);
            }
            else
            {
                At(path).Value = value;
            }
        }

        /// <summary>Writes the fields past any setter and then calls OnValidate, as the inspector and undo do.</summary>
        public void WriteTo(Object target)
        {
            if (target is Transform transform)
            {
                transform.localPosition = (Vector3)Children[0].Value!;
                return;
            }

            RestoreFields(target);
            EditorMessages.Send(target, "OnValidate");
        }

        private static Type? ElementType(Type type) =>
            type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>)
                ? type.GenericTypeArguments[0]
                : type.GetElementType();

        private static bool IsSingle(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string)
            || typeof(Object).IsAssignableFrom(type) || type.Assembly == typeof(Object).Assembly;

        // Unity drops a list of lists without a word.
        private static bool CanSave(Type type) =>
            ElementType(type) is Type element
                ? ElementType(element) == null && CanSave(element)
                : IsSingle(type) || type.IsSerializable;

        private static IEnumerable<FieldInfo> SerializedFields(Type? type) =>
            type == null || type.Assembly == typeof(Object).Assembly
                ? Enumerable.Empty<FieldInfo>()
                : SerializedFields(type.BaseType).Concat(type.GetFields(Declared).Where(IsSerialized));

        private static bool IsSerialized(FieldInfo each) => (each.IsPublic || each.IsDefined(typeof(SerializeField)))
            && !each.IsInitOnly && !each.IsNotSerialized && CanSave(each.FieldType);

        private SavedValue? Child(string step) =>
            int.TryParse(step, out int index) ? Children.ElementAtOrDefault(index) : Children.Find(child => child.Name == step);

        private object? Restore(object? existing)
        {
            if (ElementType(Type) is not Type element)
            {
                return IsSingle(Type) ? Value : RestoreFields(existing ?? Activator.CreateInstance(Type, true));
            }

            var items = Array.CreateInstance(element, Children.Count);
            for (int i = 0; i < Children.Count; i++)
            {
                items.SetValue(Children[i].Restore(null), i);
            }

            return Type.IsArray ? items : Activator.CreateInstance(Type, items);
        }

        private object RestoreFields(object owner)
        {
            foreach (SavedValue child in Children)
            {
                child.source!.SetValue(owner, child.Restore(child.source.GetValue(owner)));
            }

            return owner;
        }
    }
}
