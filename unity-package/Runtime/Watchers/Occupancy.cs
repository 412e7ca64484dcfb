#nullable enable
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// Turns one watcher's native events into the ones that a game sees. Each body that the library has inside is either an
    /// occupant, which has had its Enter and is owed an Exit, or is held back, and has had neither. Only moves into and out of
    /// the occupants raise events, so they alternate whatever the handlers do.
    /// </summary>
    internal sealed class Occupancy
    {
        private readonly Driver driver;
        private readonly Watcher watcher;
        private readonly WatcherLink link;
        private readonly List<Body> heldBack = new();
        private readonly HashSet<ulong> newcomers = new();
        private bool wasOccupied;
        private bool filterChanged;

        // Set while handlers run. If one destroys the watcher, the Exits wait until the others have seen this event.
        private bool raising;

        public Occupancy(Driver driver, Watcher watcher, WatcherLink link) =>
            (this.driver, this.watcher, this.link) = (driver, watcher, link);

        public OccupantList Occupants { get; } = new();

        public void MarkFilterChanged() => filterChanged = true;

        public void Receive(in WorldEvent worldEvent)
        {
            if (driver.Bodies.WithId(worldEvent.ObjectUserData) is not Body body)
            {
                return;
            }

            if (worldEvent.Kind == EventKind.Enter)
            {
                body.InsideCount++;

                // Lines are cast at the end of the step, so that those who have lost theirs exit first.
                if (!link.CastsLines && CanEnter(body))
                {
                    Enter(body);
                }
                else
                {
                    heldBack.Add(body);
                }
            }
            else if (worldEvent.Kind == EventKind.Exit)
            {
                body.InsideCount--;
                bool retired = worldEvent.Reason == ExitReason.Removed && body.IsRetired;
                if (!Exit(body.Id, retired ? body.RetiredFor : worldEvent.Reason))
                {
                    heldBack.Remove(body);
                }
            }
        }

        public void EndStep()
        {
            if ((filterChanged || link.CastsLines) && link.IsEnabled)
            {
                filterChanged = false;
                ExitThoseNoLongerAdmitted();
            }
            EnterThoseNowAdmitted();
            for (int i = 0; i < Occupants.Count && link.IsEnabled; i++)
            {
                Stay(Occupants[i]);
            }
            newcomers.Clear();

            if (wasOccupied != (Occupants.Count > 0))
            {
                raising = true;
                watcher.RaiseOccupiedChanged(wasOccupied = !wasOccupied);
                EndRaising();
            }
        }

        /// <summary>Raises the Exits now, while the scripts beside a watcher that is being destroyed can hear them.</summary>
        public void Close()
        {
            if (raising)
            {
                return;
            }

            // It stays set: nothing is raised after this.
            raising = true;
            heldBack.ForEach(static body => body.InsideCount--);
            heldBack.Clear();
            while (Occupants.Count > 0)
            {
                Occupants.Remove(Occupants[Occupants.Count - 1].Id, out Contact contact);
                BodyOf(contact).InsideCount--;
                watcher.Raise(ContactPhase.Exit, ForEvent(contact, contact.Collider, ExitReason.Removed));
            }
            if (wasOccupied)
            {
                watcher.RaiseOccupiedChanged(wasOccupied = false);
            }
            watcher.Unlink();
        }

        private Body BodyOf(in Contact contact) => driver.Bodies.WithId(contact.Id)!;

        private Contact ForEvent(in Contact contact, Collider? collider, ExitReason reason = ExitReason.None) =>
            new(contact.Id, contact.GameObject, collider, reason, driver.DeltaTime);

        // An earlier handler in this step may have switched off either side.
        private bool CanEnter(Body body) => link.IsEnabled && link.Admits(body);

        private void Enter(Body body)
        {
            if (!wasOccupied && newcomers.Count == 0)
            {
                watcher.CountVisit();
            }

            var contact = new Contact(body.Id, body.GameObject, body.Collider);
            newcomers.Add(body.Id);
            Occupants.Add(contact);
            Raise(ContactPhase.Enter, ForEvent(contact, contact.Collider));
        }

        private void Stay(in Contact contact)
        {
            Body body = BodyOf(contact);
            if (body.IsPresent && !newcomers.Contains(contact.Id))
            {
                Raise(ContactPhase.Stay, ForEvent(contact, contact.Collider != null ? contact.Collider : body.Collider));
            }
        }

        private bool Exit(ulong id, ExitReason reason)
        {
            if (!Occupants.Remove(id, out Contact contact))
            {
                return false;
            }
            Raise(ContactPhase.Exit, ForEvent(contact, contact.Collider, reason));
            return true;
        }

        // In this loop and the next, a handler that destroys the watcher empties the list.
        private void ExitThoseNoLongerAdmitted()
        {
            for (int i = Occupants.Count - 1; i >= 0 && link.IsEnabled; i--)
            {
                Body body = BodyOf(Occupants[i]);
                bool admitted = CanEnter(body);
                if (body.IsPresent && !(admitted && link.HasClearLine(body, isOccupant: true)))
                {
                    heldBack.Add(body);
                    Exit(body.Id, admitted ? ExitReason.Left : ExitReason.Filtered);
                }
            }
        }

        private void EnterThoseNowAdmitted()
        {
            for (int i = heldBack.Count - 1; i >= 0 && link.IsEnabled; i--)
            {
                Body body = heldBack[i];
                if (CanEnter(body) && link.HasClearLine(body, isOccupant: false))
                {
                    heldBack.RemoveAtSwapBack(i);
                    Enter(body);
                }
            }
        }

        private void Raise(ContactPhase phase, in Contact contact)
        {
            raising = true;
            watcher.Raise(phase, contact);
            EndRaising();
        }

        private void EndRaising()
        {
            raising = false;
            if (link.IsClosed)
            {
                Close();
            }
        }
    }
}
