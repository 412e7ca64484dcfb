#nullable enable
using System;

namespace AreaTriggers
{
    /// <summary>Names a shape or a thing, such as a body, of one <see cref="World"/>. The default names nothing.</summary>
    public readonly struct Handle : IEquatable<Handle>
    {
        internal readonly ulong Value;

        internal Handle(ulong value) => Value = value;

        public bool IsNone => Value == 0;

        public static bool operator ==(Handle a, Handle b) => a.Value == b.Value;

        public static bool operator !=(Handle a, Handle b) => a.Value != b.Value;

        public bool Equals(Handle other) => Value == other.Value;

        public override bool Equals(object? other) => other is Handle handle && Equals(handle);

        // ulong's own hash folds the halves together, which collides when both count up from zero.
        public override int GetHashCode() => (int)(unchecked(Value * 0x9E3779B97F4A7C15) >> 33);

        public override string ToString() => Value.ToString("x");
    }
}
