#nullable enable
using UnityEngine;

namespace AreaTriggers
{
    /// <summary>Takes the events whose subject has the user data that it was routed under.</summary>
    internal interface IEventReceiver
    {
        void Receive(in WorldEvent worldEvent);
    }

    /// <summary>A feature's share of the driver's steps. <see cref="Driver.Get"/> makes one on first use.</summary>
    internal abstract class DriverSystem
    {
        public Driver Driver { get; set; } = null!;

        /// <summary>Bring the world up to date. Bodies and poses follow, then the native step.</summary>
        public virtual void BeforeStep()
        {
        }

        /// <summary>The step's events have been routed.</summary>
        public virtual void AfterStep()
        {
        }

        /// <summary>Once a frame, after LateUpdate, when cameras are final.</summary>
        public virtual void LateStep()
        {
        }

        /// <summary>Subtract this from any position kept outside the world.</summary>
        public virtual void ShiftOrigin(Vector3 newOrigin)
        {
        }

        /// <summary>The world is about to go. Close open events, and make the components forget it.</summary>
        public virtual void Stop()
        {
        }
    }
}
