#nullable enable
using System.Collections.Generic;

namespace AreaTriggers
{
    /// <summary>Steps flocks: once a frame if they move their members, which is smooth, and else in time with physics.</summary>
    internal sealed class FlockSystem : DriverSystem
    {
        private readonly List<FlockLink> links = new();

        public void Add(FlockLink link) => links.Add(link);

        public override void AfterStep() => Step(thoseThatMove: false);

        public override void LateStep() => Step(thoseThatMove: true);

        public override void Stop() => links.ForEach(static link => link.Close());

        private void Step(bool thoseThatMove)
        {
            links.RemoveAll(static link => link.IsClosed);
            bool occludersAreSynced = false;
            foreach (FlockLink link in links)
            {
                if (link.Flock.moveMembers != thoseThatMove || Driver.DeltaTime == 0)
                {
                    continue;
                }

                if (link.Flock.avoidLayers != 0 && !occludersAreSynced)
                {
                    Driver.Get<SightSystem>().SyncOccluders();
                    occludersAreSynced = true;
                }
                link.Step(Driver.DeltaTime);
            }
        }
    }
}
