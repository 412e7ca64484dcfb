using System.Collections.Generic;

namespace AreaTriggers.Tests
{
    /// <summary>Writes down a watcher's events, and every breach of the rule that Enter and Exit alternate.</summary>
    public sealed class Recorder
    {
        private readonly Dictionary<ulong, string> inside = new();
        private readonly List<string> events = new();
        private readonly List<string> faults = new();
        private bool occupied;

        public Recorder(Watcher watcher) => Listen(watcher);

        public int Stays { get; private set; }

        /// <summary>What went wrong, counting those who are still owed an Exit. Read it once the game has ended.</summary>
        public IEnumerable<string> Faults
        {
            get
            {
                Require(inside.Count == 0, $"no Exit for {string.Join(", ", inside.Values)}");
                Require(!occupied, "still occupied");
                return faults;
            }
        }

        public void Listen(Watcher watcher)
        {
            watcher.Entered += contact =>
            {
                Require(inside.TryAdd(contact.Id, contact.GameObject != null ? contact.GameObject.name : "?"), "a second Enter");
                events.Add($"Enter {inside[contact.Id]}");
            };
            watcher.Stayed += contact =>
            {
                Require(inside.ContainsKey(contact.Id), "a Stay while outside");
                Stays++;
            };
            watcher.Exited += contact =>
            {
                Require(inside.Remove(contact.Id, out string name), "an Exit with no Enter");
                events.Add($"{contact.Reason} {name}");
            };
            watcher.OccupiedChanged += now =>
            {
                Require(now != occupied, "OccupiedChanged with no change");
                occupied = now;
            };
        }

        /// <summary>The events since the last call, such as "Enter ball" and, for an Exit, its reason: "Left ball".</summary>
        public string[] Take()
        {
            string[] taken = events.ToArray();
            events.Clear();
            return taken;
        }

        private void Require(bool holds, string fault)
        {
            if (!holds)
            {
                faults.Add(fault);
            }
        }
    }
}
