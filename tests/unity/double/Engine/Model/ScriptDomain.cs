using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace UnityDouble
{
    /// <summary>Does to the package's fields what loading its assembly afresh would do.</summary>
    internal static class ScriptDomain
    {
        public const BindingFlags OwnMembers = Declared | BindingFlags.Instance;

        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

        private static readonly Type[] Types = Assembly.Load("AreaTriggers").GetTypes();
        private static Dictionary<FieldInfo, object?>? firstValues;

        /// <summary>A script's class and its bases, down to those of the engine.</summary>
        public static IEnumerable<Type> Lineage(Type type)
        {
            for (; type.Assembly != typeof(Component).Assembly; type = type.BaseType)
            {
                yield return type;
            }
        }

        public static void RunInitializers()
        {
            foreach (MethodInfo method in Types.SelectMany(type => type.GetMethods(Declared | BindingFlags.Static)))
            {
                if (method.IsDefined(typeof(RuntimeInitializeOnLoadMethodAttribute)))
                {
                    method.Invoke(null, null);
                }
            }
        }

        public static void ResetStatics()
        {
            firstValues ??= Types
                .Where(type => !type.ContainsGenericParameters)
                .SelectMany(type => type.GetFields(Declared | BindingFlags.Static))
                .Where(field => !field.IsLiteral && !field.IsInitOnly)
                .ToDictionary(field => field, field => (object?)field.GetValue(null));
            foreach (KeyValuePair<FieldInfo, object?> first in firstValues)
            {
                first.Key.SetValue(null, first.Value);
            }
        }

        /// <summary>A private field survives too, unless it is marked NonSerialized or Unity cannot serialize its type.</summary>
        public static void ResetUnserializedFields(MonoBehaviour script)
        {
            object fresh = Activator.CreateInstance(script.GetType(), nonPublic: true);
            foreach (FieldInfo field in Lineage(script.GetType()).SelectMany(type => type.GetFields(OwnMembers)))
            {
                if (field.IsNotSerialized || field.IsInitOnly || !CanSerialize(field.FieldType))
                {
                    field.SetValue(script, field.GetValue(fresh));
                }
            }
        }

        private static bool CanSerialize(Type type) =>
            typeof(UnityEngine.Object).IsAssignableFrom(type)
            || type.Assembly == typeof(Component).Assembly
            || (type.IsSerializable && !typeof(Delegate).IsAssignableFrom(type));
    }
}
