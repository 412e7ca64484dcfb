namespace UnityEngine
{
    public partial class ScriptableObject : Object
    {
    }
}
