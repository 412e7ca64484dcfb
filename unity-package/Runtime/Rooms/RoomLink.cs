#nullable enable
using System;
using System.Collections.Generic;

namespace AreaTriggers
{
    /// <summary>Keeps the native room of a <see cref="Room"/> up to date, and says when its contents may change.</summary>
    internal sealed class RoomLink : SightLink, IEventReceiver
    {
        private readonly Room room;
        private readonly HandleList entrances = new();
        private readonly HandleList observers = new();
        private readonly HandleList visibleFrom = new();
        private Handle area;
        private long notedVisits;

        public RoomLink(SightSystem system, Room room) : base(system, room, followed: null)
        {
            this.room = room;
            notedVisits = AreaVisits;
            Driver.Route(Id, this);
            system.Rooms.Add(this);
        }

        public bool HasPlayerInside { get; private set; }

        public bool IsObserved { get; private set; }

        private long AreaVisits => room != null && room.Area != null ? room.Area.CountedVisits : notedVisits;

        private bool HasArea =>
            room.Area != null && room.Area.Link is { IsEnabled: true, Handle: { IsNone: false }, Problem: null }
            && !Frame.IsZeroScale(room.transform.lossyScale);

        public override void MarkEdited()
        {
            base.MarkEdited();
            room.LendTag();
        }

        public void Receive(in WorldEvent worldEvent)
        {
            // The library also counts bodies that the area holds back, so visits are taken from the area.
            if (worldEvent.Kind == EventKind.Visit)
            {
                return;
            }

            Sight.NoteHandlersRan();
            IsObserved = worldEvent.Kind switch
            {
                EventKind.Observed => true,
                EventKind.Unobserved => false,
                _ => IsObserved,
            };
            if (worldEvent.Kind == EventKind.Unobserved)
            {
                Sight.Swappers.NoticeLookAway(room);
            }
            room.Raise(worldEvent.Kind);
        }

        /// <summary>Also raises what the area's own step has found, so that a room's events all come in the sight step.</summary>
        public override void Settle()
        {
            IsObserved &= IsActive;
            if (HasPlayerInside != (IsActive && room.Area != null && room.Area.IsOccupied))
            {
                Sight.NoteHandlersRan();
                room.RaisePlayerInsideChanged(HasPlayerInside = !HasPlayerInside);
            }

            long newVisits = AreaVisits - notedVisits;
            for (notedVisits = AreaVisits; newVisits > 0 && IsActive; newVisits--)
            {
                Sight.NoteHandlersRan();
                room.Raise(EventKind.Visit);
            }
        }

        /// <summary>Whether it is sure that nobody sees the room now. A fault in the set-up is no proof of that.</summary>
        public bool HasBeenUnobservedFor(float seconds)
        {
            if (!IsActive || IsObserved || Driver.World.GetRoomState(Handle).Seconds < seconds)
            {
                return false;
            }
            if (room.entrances.Exists(static entrance => entrance?.Link is { IsEnabled: true, Problem: not null }))
            {
                return false;
            }
            foreach (ObserverLink observer in Sight.Observers)
            {
                if ((observers.Span.IsEmpty || room.observers.Contains(observer.Observer)) && MaySeeIn(observer))
                {
                    return false;
                }
            }
            return true;
        }

        /// <summary>Call this once all rooms have been synced, so that those it names exist.</summary>
        public void SyncLists()
        {
            if (!IsActive)
            {
                return;
            }

            if (entrances.Read(room.entrances))
            {
                Driver.World.SetEntrances(Handle, entrances.Span);
            }
            if (observers.Read(room.observers))
            {
                Driver.World.SetObservers(Handle, observers.Span);
            }

            // A room that is switched off cannot tell whether the player is in it.
            if (visibleFrom.Read(room.visibleFrom.Exists(static other => other != null && other.Link is not { IsActive: true })
                ? null
                : room.visibleFrom))
            {
                Driver.World.SetVisibleFrom(Handle, visibleFrom.Span);
            }
        }

        protected override bool NoticeChanges()
        {
            Handle before = area;
            area = HasArea ? room.Area.Link!.Handle : default;
            return area != before;
        }

        protected override bool TryBuild()
        {
            if (area.IsNone)
            {
                return false;
            }

            if (Handle.IsNone)
            {
                Handle = Driver.World.CreateRoom(new RoomDef { Enabled = false, UserData = Id }, area);
            }
            else
            {
                Driver.World.SetRoomArea(Handle, area);
            }
            return true;
        }

        // The step went by areas as of the last physics step, and may have skipped the entrances or only sampled them.
        private bool MaySeeIn(ObserverLink observer)
        {
            if (!observer.IsActive)
            {
                return observer.IsEnabled && observer.Problem is not null;
            }
            if (!room.Area.TryGetClosestPoint(observer.Observer.transform.position, out _, out float distance) || distance == 0)
            {
                return true;
            }

            foreach (SightTarget entrance in room.entrances)
            {
                if (observer.Observer.method != SightMethod.Physics && observer.GetVisibility(entrance?.Link).IsSeen)
                {
                    return true;
                }
            }
            return false;
        }

        /// <summary>The native things of a list of components, as they were last handed to the world.</summary>
        private sealed class HandleList
        {
            private readonly SpanList<Handle> handles = new();

            public ReadOnlySpan<Handle> Span => handles.Span;

            /// <returns>Whether they have changed.</returns>
            public bool Read<T>(List<T>? components) where T : SightComponent
            {
                int count = 0;
                bool changed = false;
                for (int i = 0; i < components?.Count; i++)
                {
                    if (components[i]?.Link is { Handle: { IsNone: false } handle })
                    {
                        if (count == handles.Count)
                        {
                            handles.Add(default);
                        }
                        changed |= handles[count] != handle;
                        handles[count++] = handle;
                    }
                }
                changed |= count < handles.Count;
                handles.Truncate(count);
                return changed;
            }
        }
    }
}
