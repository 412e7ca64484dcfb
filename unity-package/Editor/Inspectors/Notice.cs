#nullable enable
using UnityEditor;

namespace AreaTriggers.Editor
{
    /// <summary>A hint, a warning or an error for the inspector to show.</summary>
    internal readonly struct Notice
    {
        private readonly MessageType type;
        private readonly string text;

        private Notice(MessageType type, string text) => (this.type, this.text) = (type, text);

        public static Notice Hint(string text) => new(MessageType.Info, text);

        public static Notice Warning(string text) => new(MessageType.Warning, text);

        public static Notice Error(string text) => new(MessageType.Error, text);

        /// <param name="about">The object's name, if several are selected.</param>
        public void Draw(string? about) => EditorGUILayout.HelpBox(about == null ? text : $"{about}: {text}", type);
    }
}
