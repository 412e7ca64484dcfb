#nullable enable
using System.Collections.Generic;

namespace AreaTriggers
{
    /// <summary>Builds the native target of a <see cref="SightTarget"/>, and sums up what all observers see of it.</summary>
    internal sealed class TargetLink : SightLink
    {
        private readonly TargetBoxes boxes;
        private bool reshape = true;
        private bool reportedSeen;

        public TargetLink(SightSystem system, SightTarget target) : base(system, target, target.transform)
        {
            (Target, boxes) = (target, new TargetBoxes(target));
            system.Add(this);
        }

        public SightTarget Target { get; }

        public List<ObserverLink> SeenBy { get; } = new();

        public override void Close()
        {
            Sight.Forget(this);
            base.Close();
        }

        // This comes after all of a step's events, so a cut from one camera to another is no change.
        public override void Settle()
        {
            while (IsClosed && SeenBy.Count > 0)
            {
                SeenBy[0].Hide(this);
            }
            if (reportedSeen != (SeenBy.Count > 0))
            {
                Target.RaiseVisibilityChanged(reportedSeen = !reportedSeen);
            }
        }

        protected override bool NoticeChanges()
        {
            bool changed = boxes.Read(rescan: IsEdited || IsTurnToScan);
            reshape |= changed;
            return changed;
        }

        protected override bool TryBuild()
        {
            if (boxes.IsSwitchedOff)
            {
                return false;
            }
            if (!reshape)
            {
                return true;
            }
            if (boxes.FindFault() is string fault)
            {
                throw Refusal(fault);
            }

            using PartBuilder builder = Driver.Parts;
            foreach (ref readonly ColliderShape box in boxes.Boxes)
            {
                if (TargetBoxes.HasArea(box))
                {
                    Vec3 size = box.Size;
                    builder.Add(size.Z == 0 ? Driver.World.CreateRect(size.X, size.Y) : Driver.World.CreateBox(size), box.Frame);
                }
            }
            if (Handle.IsNone)
            {
                Handle = Driver.World.CreateTarget(new TargetDef { Enabled = false, UserData = Id }, builder.Parts);
            }
            else
            {
                Driver.World.SetParts(Handle, builder.Parts);
            }
            reshape = false;
            return true;
        }
    }
}
