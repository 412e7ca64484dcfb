#nullable enable
using System;

namespace AreaTriggers
{
    /// <summary>Why a call failed. Later versions may add kinds.</summary>
    public enum ErrorKind
    {
        /// <summary>The native library is missing, or is older than this package.</summary>
        Library = -1,

        InvalidArgument = 3,

        /// <summary>The handle is stale, of another kind or from another world.</summary>
        InvalidHandle = 4,

        Limit = 5,

        /// <summary>The library met a bug of its own. This world can only be disposed.</summary>
        Poisoned = 6,
    }

    /// <summary>A call that the library refused. It changed nothing.</summary>
    public sealed class WorldException : Exception
    {
        internal WorldException(ErrorKind kind, string message, Exception? cause = null) : base(message, cause) => Kind = kind;

        public ErrorKind Kind { get; }
    }
}
