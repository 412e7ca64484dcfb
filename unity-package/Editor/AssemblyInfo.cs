using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("AreaTriggers.EditorTests")]
