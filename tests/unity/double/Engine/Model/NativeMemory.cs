using System;

namespace UnityDouble
{
    /// <summary>What the copies of a native container share. It is counted, and cannot be used once freed.</summary>
    internal sealed class NativeMemory<T> where T : class
    {
        private T? value;

        public NativeMemory(T value)
        {
            this.value = value;
            Engine.NativeAllocations++;
        }

        public T Value => value ?? throw new ObjectDisposedException(typeof(T).Name);

        public void Free()
        {
            _ = Value;
            value = null;
            Engine.NativeAllocations--;
        }
    }
}
