#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// The occupants of a sensor without events. The library's list also holds bodies that only C# can turn away, such as the
    /// sensor's own, so it is asked for one more than the nearest that are wanted, and for twice as many if those fell short.
    /// </summary>
    internal sealed class Neighbours
    {
        // The sensor's own body.
        private const int Spare = 1;

        private static readonly Comparison<(float Distance, Body Body)> NearestFirst =
            static (a, b) => a.Distance != b.Distance ? a.Distance.CompareTo(b.Distance) : a.Body.Id.CompareTo(b.Body.Id);

        private readonly Driver driver;
        private readonly SensorLink link;
        private readonly List<(float Distance, Body Body)> candidates = new();
        private int wanted;

        public Neighbours(Driver driver, SensorLink link) => (this.driver, this.link) = (driver, link);

        public OccupantList List { get; } = new();

        /// <summary>How many of the nearest the library is to list. 0 means all.</summary>
        public int Asked { get; private set; }

        /// <param name="nearest">How many to keep. 0 means all.</param>
        /// <param name="natively">Whether the library should shorten its list too.</param>
        public void Limit(int nearest, bool natively)
        {
            if (nearest < 0)
            {
                throw new WorldException(ErrorKind.InvalidArgument, $"nearest is negative: {nearest}");
            }
            int least = (int)Math.Min(int.MaxValue, (long)nearest + Spare);
            (wanted, Asked) = (nearest, !natively || nearest == 0 ? 0 : Math.Max(least, nearest == wanted ? Asked : 0));
        }

        public void Clear() => List.ClearUnindexed();

        /// <returns>Whether <see cref="Asked"/> has grown.</returns>
        public bool Fill(ReadOnlySpan<ulong> bodyIds)
        {
            candidates.Clear();
            foreach (ulong id in bodyIds)
            {
                if (driver.Bodies.WithId(id) is Body body && link.Admits(body))
                {
                    candidates.Add((0, body));
                }
            }

            int most = wanted > 0 ? wanted : int.MaxValue;
            if (candidates.Count > most)
            {
                SortCandidates();
            }
            for (int i = 0; i < candidates.Count && List.Count < most; i++)
            {
                Body body = candidates[i].Body;
                if (link.HasClearLine(body, isOccupant: false))
                {
                    // With no Enter, nothing else keeps a found body that only the exit margin holds.
                    body.LastNear = driver.StepNumber;
                    List.AddUnindexed(new Contact(body.Id, body.GameObject, body.Collider));
                }
            }

            bool fellShort = Asked > 0 && bodyIds.Length == Asked && List.Count < wanted;
            Asked *= fellShort ? 2 : 1;
            return fellShort;
        }

        private void SortCandidates()
        {
            Vector3 eye = link.EyePosition;
            for (int i = 0; i < candidates.Count; i++)
            {
                Body body = candidates[i].Body;
                candidates[i] = ((body.Frame.Position - eye).sqrMagnitude, body);
            }
            candidates.Sort(NearestFirst);
        }
    }
}
