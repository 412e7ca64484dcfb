using System;
using System.Reflection;
using System.Runtime.ExceptionServices;

namespace UnityDouble
{
    /// <summary>Calls the methods that Unity finds by name or by attribute, however private they are.</summary>
    internal static class EditorMessages
    {
        private const BindingFlags AnyAccess = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static void Send(object receiver, string message)
        {
            for (Type? type = receiver.GetType(); type != null; type = type.BaseType)
            {
                if (type.GetMethod(message, AnyAccess) is MethodInfo method)
                {
                    Call(method, receiver);
                    return;
                }
            }
        }

        public static void Call(MethodInfo method, object? receiver, params object[] arguments)
        {
            try
            {
                method.Invoke(receiver, arguments);
            }
            catch (TargetInvocationException wrapped)
            {
                ExceptionDispatchInfo.Throw(wrapped.InnerException);
            }
        }
    }
}
