#nullable enable
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>An error that is logged when it begins, and not again at every step that it lasts.</summary>
    internal struct Complaint
    {
        public const string Prefix = "Area Triggers: ";

        public string? Message { get; private set; }

        /// <summary>Whether a failure is the fault of one thing, so that the rest of the world can go on.</summary>
        public static bool IsLocal(WorldException exception) => exception.Kind != ErrorKind.Poisoned;

        public void Report(string message, Object? about)
        {
            if (message != Message)
            {
                Message = message;
                Debug.LogError(about == null ? Prefix + message : $"{Prefix}\"{about.name}\": {message}", about);
            }
        }

        public void Clear() => Message = null;
    }
}
