using System;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class SwapperTests : RoomGame
    {
        private RoomContentSwapper swapper = null!;

        private string Shown =>
            string.Concat(swapper.Contents.Where(set => set != null && set.activeSelf).Select(set => set!.name));

        [SetUp]
        public void Furnish()
        {
            swapper = Room.gameObject.AddComponent<RoomContentSwapper>();
            swapper.Contents = new[] { Create("A"), Create("B"), Create("C") };
            swapper.Swapped += _ => Heard.Add(Shown);
        }

        [Test]
        public void It_starts_with_one_set_even_in_plain_view_and_a_saved_game_can_pick_it()
        {
            LookIn();
            swapper.Show(2);
            Hear();
            Assert.That(Shown, Is.EqualTo("C"));
            Assert.Throws<ArgumentOutOfRangeException>(() => swapper.Show(3));
        }

        [Test]
        public void A_swap_waits_for_the_first_frame_in_which_the_room_is_unobserved()
        {
            LookIn();
            Hear();
            swapper.Next();
            Hear();
            Assert.That(swapper.IsPending && Shown == "A");
            LookAway();
            Hear("B");
            Assert.That(!swapper.IsPending && swapper.Index == 1);
            Hear();
        }

        [TestCase(true, "BCAB"), TestCase(false, "BC")]
        public void It_can_swap_on_every_look_away(bool loop, string sets)
        {
            (swapper.SwapOnLookAway, swapper.Loop) = (true, loop);
            for (int i = 0; i < 4; i++)
            {
                Glance();
            }
            Assert.That(string.Concat(Heard), Is.EqualTo(sets));
        }

        [Test]
        public void A_swap_on_the_third_look_comes_when_that_look_ends()
        {
            Room.AddRule(RoomCount.Looks, 3, _ => swapper.Next());
            Glance();
            Glance();
            LookIn();
            Hear();
            LookAway();
            Hear("B");
        }

        [Test]
        public void Requests_add_up_and_asking_for_the_set_that_is_shown_calls_them_off()
        {
            Hear();
            swapper.Next();
            swapper.Next();
            Hear("C");
            swapper.Next();
            swapper.Show(2);
            Hear();
        }

        [TestCase("turn"), TestCase("camera"), TestCase("room")]
        public void Nothing_is_swapped_just_after_a_teleport_that_physics_has_not_seen(string what)
        {
            Hear();
            swapper.Next();
            Turn(Observer, what == "turn" ? 0 : 90);
            Observer.transform.position = what == "camera" ? InTheRoom : Vector3.zero;
            Room.transform.position = what == "room" ? Vector3.zero : InTheRoom;
            HearWithoutPhysics();
            Hear();
        }

        [Test]
        public void Nothing_is_swapped_if_a_handler_brings_the_room_back_into_view()
        {
            LookIn();
            Hear();
            Room.BecameUnobserved += _ =>
            {
                swapper.Next();
                LookIn();
            };
            LookAway();
            Hear();
            Assert.That(Room.IsObserved && swapper.IsPending);
        }

        [TestCase("room"), TestCase("outline"), TestCase("entrance"), TestCase("observer")]
        public void A_fault_in_the_set_up_holds_swaps_back(string what)
        {
            LookIn();
            Hear();
            swapper.Next();
            Room.enabled = what != "room";
            Room.Area.Top = what == "outline" ? float.NaN : 3;
            Room.Entrances[0].Size = what == "entrance" ? Vector3.zero : Vector3.one;
            Observer.Spacing = what == "observer" ? -1 : 1;
            Hear();
            Hear();
            Assert.That(Engine.Log.Count, Is.EqualTo(what == "room" ? 0 : 1));
            Engine.Log.Clear();
        }

        [Test]
        public void A_look_from_outside_the_Visible_From_rooms_is_not_counted_but_holds_the_swap_back()
        {
            Room.VisibleFrom = new[] { CreateRoom("Hall", Aside) };
            Hear();
            swapper.Next();
            LookIn();
            Hear();
            Assert.That(Room.Looks, Is.EqualTo(0));
            LookAway();
            Hear("B");
        }

        [Test]
        public void A_delay_counts_from_the_last_look()
        {
            (swapper.SwapOnLookAway, swapper.Delay) = (true, 0.09f);
            Glance();
            Frames(3);
            Hear();
            Hear("B");
        }

        [Test]
        public void New_contents_wait_like_a_swap_and_an_empty_slot_is_an_empty_room()
        {
            LookIn();
            Hear();
            swapper.Contents = new[] { null, swapper.Contents[0] };
            Hear();
            LookAway();
            Hear("");
        }

        [Test]
        public void With_no_room_it_says_so_once_and_swaps_nothing()
        {
            RoomContentSwapper lost = Create("Lost").AddComponent<RoomContentSwapper>();
            lost.Contents = new[] { Create("X"), Create("Y") };
            Frames(1);
            lost.Next();
            Frames(3);
            ExpectLogged(LogType.Error, "Lost", "no room");
            Assert.That(lost.Index, Is.EqualTo(0));
        }
    }
}
