using System;
using NUnit.Framework;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class SightAllocationTests : RoomGame
    {
        [TestCase(SightMethod.Physics), TestCase(SightMethod.Exact), TestCase(SightMethod.Sampled)]
        public void Frames_with_a_moving_door_a_zoom_looks_rules_and_swaps_allocate_nothing(SightMethod method)
        {
            Observer.Method = method;
            BoxCollider door = CreateWall(Between);
            Create("Pillar", -Aside, Level).AddComponent<MeshCollider>().sharedMesh = CreateSpike();
            SightTarget crate = CreateTarget("Crate", Ahead);
            crate.gameObject.AddComponent<BoxCollider>();
            crate.Shape = TargetShape.BoxColliders;
            Room.VisibleFrom = new[] { CreateRoom("Hall", Vector3.zero) };
            Room.Observers = new[] { Observer };

            // Empty slots, because the double's SetActive allocates.
            RoomContentSwapper swapper = Room.gameObject.AddComponent<RoomContentSwapper>();
            (swapper.Contents, swapper.SwapOnLookAway) = (new GameObject?[2], true);
            int changes = 0, rules = 0, swaps = 0;
            crate.VisibilityChanged += _ => changes++;
            Room.AddRule(RoomCount.Looks, 1, _ => rules++, RuleRepeat.FromThenOn);
            swapper.Swapped += _ => swaps++;
            LookIn();

            void OpenAndShut()
            {
                for (int frame = 0; frame < 64; frame++)
                {
                    door.transform.position = frame % 4 < 2 ? Aside : Between;
                    View.fieldOfView = 40 + frame % 7;
                    Frames(1);
                }
            }

            OpenAndShut();
            (changes, rules, swaps) = (0, 0, 0);
            long before = GC.GetAllocatedBytesForCurrentThread();
            OpenAndShut();
            long allocated = GC.GetAllocatedBytesForCurrentThread() - before;

            Assert.That(allocated, Is.EqualTo(0));
            Assert.That(new[] { changes, rules, swaps }, Is.EqualTo(new[] { 32, 16, 16 }));
        }
    }
}
