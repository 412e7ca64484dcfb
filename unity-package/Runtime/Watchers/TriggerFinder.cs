#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>
    /// Discovery by trigger callbacks. Enter makes a collider near. Exit cannot be counted on: there is none when either side
    /// is disabled, and it does not say which trigger was left. So a collider stays near until its bounds are clear of them all.
    /// </summary>
    internal sealed class TriggerFinder
    {
        /// <summary>Callbacks lag behind bounds, so with no Exit a collider must be clear for this many steps in a row.</summary>
        private const int StepsClearWithoutExit = 3;

        private readonly WatcherLink link;
        private readonly WatcherSystem system;
        private readonly Transform root;
        private readonly Action<List<Collider>> addOwnTriggers;
        private readonly List<Collider> wanted = new();
        private readonly List<Collider> triggers = new();
        private readonly List<TriggerForwarder> forwarders = new();
        private readonly List<Bounds> triggerBounds = new();
        private readonly List<Collider> near = new();
        private readonly Dictionary<Collider, int> stepsClear = new();
        private DiscoveryBox? box;

        public TriggerFinder(WatcherLink link, WatcherSystem system, Transform root, Action<List<Collider>> addOwnTriggers) =>
            (this.link, this.system, this.root, this.addOwnTriggers) = (link, system, root, addOwnTriggers);

        public void Find(List<Collider> chosen, Bounds bounds)
        {
            ChooseTriggers(chosen, bounds);
            if (!IsListeningToWanted())
            {
                Listen();
            }

            triggerBounds.Clear();
            foreach (Collider trigger in triggers)
            {
                triggerBounds.Add(trigger.bounds);
            }

            for (int i = near.Count - 1; i >= 0; i--)
            {
                Collider collider = near[i];
                if (IsStillNear(collider))
                {
                    link.Consider(collider);
                }
                else
                {
                    stepsClear.Remove(collider);
                    near.RemoveAtSwapBack(i);
                }
            }
        }

        public void Close()
        {
            StopListening();
            DestroyBox();
        }

        private void OnEntered(Collider other)
        {
            if (!stepsClear.ContainsKey(other))
            {
                near.Add(other);
            }
            stepsClear[other] = 0;
        }

        private void OnExited(Collider other)
        {
            if (stepsClear.ContainsKey(other))
            {
                stepsClear[other] = StepsClearWithoutExit;
            }
        }

        private bool IsStillNear(Collider collider)
        {
            if (!ColliderShape.IsOn(collider))
            {
                return false;
            }

            Bounds bounds = collider.bounds;
            foreach (Bounds trigger in triggerBounds)
            {
                if (trigger.Intersects(bounds))
                {
                    stepsClear[collider] = 0;
                    return true;
                }
            }
            return ++stepsClear[collider] < StepsClearWithoutExit;
        }

        private void ChooseTriggers(List<Collider> chosen, Bounds bounds)
        {
            wanted.Clear();
            foreach (Collider collider in chosen)
            {
                if (ColliderShape.IsOn(collider) && collider.isTrigger)
                {
                    wanted.Add(collider);
                }
            }
            if (wanted.Count == 0)
            {
                addOwnTriggers(wanted);
            }

            if (wanted.Count > 0)
            {
                DestroyBox();
                return;
            }
            box = box != null ? box : DiscoveryBox.Create(root);
            wanted.Add(box.Fit(root, bounds));
        }

        private bool IsListeningToWanted()
        {
            bool same = wanted.Count == triggers.Count;
            for (int i = 0; same && i < wanted.Count; i++)
            {
                same = ReferenceEquals(wanted[i], triggers[i]);
            }
            return same;
        }

        private void Listen()
        {
            StopListening();
            triggers.AddRange(wanted);
            Physics.SyncTransforms();
            foreach (Collider trigger in triggers)
            {
                TriggerForwarder forwarder = HiddenComponent.On<TriggerForwarder>(trigger.gameObject);
                forwarder.Entered += OnEntered;
                forwarder.Exited += OnExited;
                forwarders.Add(forwarder);

                // Those that are there already had their OnTriggerEnter before anyone listened.
                foreach (Collider other in system.Overlap(Frame.Identity, trigger.bounds, Physics.AllLayers, withTriggers: true))
                {
                    if (!Physics.GetIgnoreLayerCollision(trigger.gameObject.layer, other.gameObject.layer))
                    {
                        OnEntered(other);
                    }
                }
            }
        }

        private void StopListening()
        {
            foreach (TriggerForwarder forwarder in forwarders)
            {
                forwarder.Entered -= OnEntered;
                forwarder.Exited -= OnExited;
            }
            forwarders.Clear();
            triggers.Clear();
        }

        private void DestroyBox()
        {
            if (box != null)
            {
                UnityEngine.Object.Destroy(box.gameObject);
            }
            box = null;
        }
    }
}
