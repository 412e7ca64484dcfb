#nullable enable
namespace AreaTriggers
{
    /// <summary>What an event reports. Later versions may add kinds.</summary>
    public enum EventKind
    {
        Enter = 1,
        Exit = 2,
    }

    /// <summary>Why a body is no longer inside.</summary>
    public enum ExitReason
    {
        /// <summary>This is not an Exit.</summary>
        None = 0,

        /// <summary>One side moved or changed its shape.</summary>
        Left = 1,

        /// <summary>The body crossed a swept area between two steps.</summary>
        Passed = 2,

        /// <summary>The body no longer passes the filter.</summary>
        Filtered = 3,

        /// <summary>One side was switched off.</summary>
        Disabled = 4,

        /// <summary>One side is gone.</summary>
        Removed = 5,
    }

    /// <summary>Something that a step found. The library writes these straight into your buffer.</summary>
    public readonly struct WorldEvent
    {
        public readonly EventKind Kind;
        public readonly ExitReason Reason;

        /// <summary>The watcher.</summary>
        public readonly Handle Subject;

        /// <summary>The body.</summary>
        public readonly Handle Object;

        public readonly ulong SubjectUserData;
        public readonly ulong ObjectUserData;

        /// <summary>The number of the watcher's occupants just after this event.</summary>
        public readonly ulong Count;

        /// <summary>The step that found it, from 1.</summary>
        public readonly ulong Step;
    }
}
