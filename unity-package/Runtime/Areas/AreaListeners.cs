#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Calls the scripts on an area's GameObject that implement <see cref="IAreaTriggerListener"/>.</summary>
    internal sealed class AreaListeners
    {
        private readonly Driver driver;
        private readonly GameObject gameObject;
        private readonly List<IAreaTriggerListener> listeners = new();
        private long listedAtStep = -1;

        public AreaListeners(Driver driver, GameObject gameObject) => (this.driver, this.gameObject) = (driver, gameObject);

        public void Raise(ContactPhase phase, Collider? other)
        {
            // One search serves all of a step's Stays.
            if ((phase != ContactPhase.Stay || listedAtStep != driver.StepNumber) && gameObject != null)
            {
                listedAtStep = driver.StepNumber;
                gameObject.GetComponents(listeners);
            }

            foreach (IAreaTriggerListener listener in listeners)
            {
                var script = (Component)listener;
                try
                {
                    if (script != null)
                    {
                        Call(listener, phase, other);
                    }
                }
                catch (Exception exception)
                {
                    Debug.LogException(exception, script);
                }
            }
        }

        private static void Call(IAreaTriggerListener listener, ContactPhase phase, Collider? other)
        {
            switch (phase)
            {
                case ContactPhase.Enter:
                    listener.OnAreaTriggerEnter(other);
                    break;
                case ContactPhase.Stay:
                    listener.OnAreaTriggerStay(other);
                    break;
                default:
                    listener.OnAreaTriggerExit(other);
                    break;
            }
        }
    }
}
