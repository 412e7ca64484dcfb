// Unity keeps these in the engine. They stand here because only editor code has a use for them.
using UnityDouble;

namespace UnityEngine
{
    public enum EventType
    {
        MouseDown = 0,
        MouseUp = 1,
        MouseMove = 2,
        MouseDrag = 3,
        KeyDown = 4,
        Repaint = 7,
        Layout = 8,
        Used = 12,
        ValidateCommand = 13,
        ExecuteCommand = 14,
    }

    public enum KeyCode
    {
        None = 0,
        Backspace = 8,
        Escape = 27,
    }

    public enum FocusType
    {
        Passive = 2,
    }

    public sealed class Event
    {
        public static Event current { get; set; } = new();

        public EventType type { get; set; }
        public EventType rawType => type;
        public Vector2 mousePosition { get; set; }
        public int button { get; set; }
        public bool alt { get; set; }
        public bool control { get; set; }
        public bool command { get; set; }
        public KeyCode keyCode { get; set; }
        public string commandName { get; set; } = "";

        public void Use()
        {
            if (type is EventType.Layout or EventType.Repaint)
            {
                throw new System.InvalidOperationException($"An event of type {type} cannot be used.");
            }

            type = EventType.Used;
        }
    }

    public class GUI
    {
        public static bool changed { get; set; }
    }

    public class GUIUtility
    {
        public static int hotControl { get; set; }

        internal static int LastControl { get; set; }

        public static int GetControlID(int hint, FocusType focus) => ++LastControl;
    }

    public class GUIContent
    {
        public GUIContent(string text, string tooltip)
        {
            this.text = text;
            this.tooltip = tooltip;
        }

        public string text { get; }
        public string tooltip { get; }
    }

    public sealed class GUILayoutOption
    {
        private GUILayoutOption()
        {
        }
    }

    public class GUILayout
    {
        public static bool Button(GUIContent content, params GUILayoutOption[] options) =>
            InspectorWindow.Current.Show(RowKind.Button, content.text) != null;
    }
}

namespace UnityEngine.Rendering
{
    public enum CompareFunction
    {
        LessEqual = 4,
        Always = 8,
    }
}
