using System;
using System.IO;
using System.Runtime.InteropServices;

namespace AreaTriggers.Bench
{
    /// <summary>Reads the packed numbers and vectors of a scene.</summary>
    internal sealed class Input
    {
        private readonly Stream stream;

        public Input(Stream stream) => this.stream = stream;

        public T Read<T>() where T : unmanaged => Read<T>(1)[0];

        public T[] Read<T>(int count) where T : unmanaged
        {
            var items = new T[count];
            Span<byte> unread = MemoryMarshal.AsBytes(items.AsSpan());
            while (!unread.IsEmpty)
            {
                int length = stream.Read(unread);
                unread = length > 0 ? unread.Slice(length) : throw new EndOfStreamException("The scene was cut short.");
            }
            return items;
        }
    }
}
