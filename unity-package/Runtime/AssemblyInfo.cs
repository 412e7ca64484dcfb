using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("AreaTriggers.Editor")]
[assembly: InternalsVisibleTo("AreaTriggers.EditorTests")]
[assembly: InternalsVisibleTo("AreaTriggers.Tests")]
