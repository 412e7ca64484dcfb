using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class EventTests : Game
    {
        [Test]
        public void A_Rigidbody_gets_one_Enter_a_Stay_at_each_later_step_and_one_Exit()
        {
            Collider ball = CreateBall(InTheBend);
            Expect();
            ExpectAfterMove(ball, Inside, "Enter ball");
            Assert.That(Events.Stays, Is.EqualTo(0));
            Frames(5);
            ExpectAfterMove(ball, InTheBend, "Left ball");
            Assert.That(Events.Stays, Is.EqualTo(5));
        }

        [Test]
        public void Stay_follows_physics_steps_and_not_frames()
        {
            CreateBall(Inside);
            Expect("Enter ball");
            float seconds = 0;
            Area.Stayed += contact => seconds += contact.DeltaTime;
            Engine.Frame(0.005f);
            Assert.That(Events.Stays, Is.EqualTo(0));
            Engine.Frame(0.06f);
            Assert.That(Events.Stays, Is.EqualTo(3));
            Assert.That(seconds, Is.EqualTo(0.06f).Within(1e-6f));
        }

        [Test]
        public void UnityEvents_and_the_interface_get_the_same_events()
        {
            var heard = new List<string>();
            Area.OnEntered.AddListener(who => heard.Add($"Enter {who.name}"));
            Area.OnStayed.AddListener(who => heard.Add($"Stay {who.name}"));
            Area.OnExited.AddListener(who => heard.Add($"Exit {who.name}"));
            Listener listener = Area.gameObject.AddComponent<Listener>();

            Collider ball = CreateBall(Inside);
            Frames(2);
            ExpectAfterMove(ball, FarAway, "Enter ball", "Left ball");
            Assert.That(heard, Is.EqualTo(new[] { "Enter ball", "Stay ball", "Exit ball" }));
            Assert.That(listener.Calls, Is.EqualTo(new[] { ("Enter", ball), ("Stay", ball), ("Exit", ball) }.ToList()));
        }

        [Test]
        public void Occupancy_changes_with_the_first_in_and_the_last_out_but_not_with_a_swap()
        {
            var changes = new List<bool>();
            Area.OnOccupiedChanged.AddListener(changes.Add);
            Collider first = CreateBall(Inside, "first"), second = CreateBall(FarAway, "second");
            Expect("Enter first");
            first.transform.position = FarAway;
            ExpectAfterMove(second, Inside, "Left first", "Enter second");
            Assert.That(changes, Is.EqualTo(new[] { true }));
            ExpectAfterMove(second, FarAway, "Left second");
            Assert.That(changes, Is.EqualTo(new[] { true, false }));
            Assert.That(Area.Visits, Is.EqualTo(1));
        }

        [Test]
        public void Handlers_see_the_occupants_as_they_are_after_their_event()
        {
            var seen = new List<(bool, int)>();
            Area.Entered += contact => seen.Add((Area.Contains(contact.GameObject), Area.Occupants.Count));
            Area.Exited += contact => seen.Add((Area.Contains(contact.GameObject), Area.Occupants.Count));
            Collider ball = CreateBall(Inside);
            Expect("Enter ball");
            Assert.That(Area.Occupants.Single().Collider, Is.SameAs(ball));
            ExpectAfterMove(ball, FarAway, "Left ball");
            Assert.That(seen, Is.EqualTo(new[] { (true, 1), (false, 0) }));
        }

        [Test]
        public void A_contact_gives_a_true_null_for_a_missing_component_or_a_destroyed_object()
        {
            Collider ball = CreateBall(Inside);
            Expect("Enter ball");
            Contact contact = Area.Occupants[0];
            Assert.That(contact.Get<SphereCollider>(), Is.SameAs(ball));
            Assert.That(contact.Get<IAreaTriggerListener>(), Is.Null);
            Object.DestroyImmediate(ball.gameObject);
            Assert.That(contact.Get<SphereCollider>(), Is.Null);
        }

        [Test]
        public void A_removed_handler_is_not_called()
        {
            int calls = 0;
            void Count(Contact contact) => calls++;
            Area.Stayed += Count;
            CreateBall(Inside);
            Frames(2);
            Area.Stayed -= Count;
            Frames(2);
            Assert.That(calls, Is.EqualTo(1));
        }

        [Test]
        public void Visits_count_entries_into_an_empty_area_and_survive_disabling()
        {
            Area.Visits = 10;
            CreateBall(Inside, "a");
            CreateBall(Inside, "b");
            Frames(1);
            CreateBall(Inside, "c");
            Frames(1);
            Assert.That(Area.Visits, Is.EqualTo(11));
            Area.enabled = false;
            Frames(1);
            Area.enabled = true;
            Frames(1);
            Assert.That(Area.Visits, Is.EqualTo(12));
        }

        [Test]
        public void More_events_than_the_driver_polls_at_once_all_arrive_in_one_step()
        {
            for (int i = 0; i < 600; i++)
            {
                CreateBall(Inside);
            }
            Expect(Enumerable.Repeat("Enter ball", 600).ToArray());
        }

        [Test]
        public void A_swept_area_reports_a_bullet_but_not_a_teleport()
        {
            Area.Swept = true;
            Vector3 left = new(-50, 1, 10), right = new(50, 1, 10);
            TrackedBody bullet = CreatePoint(left, "bullet");
            Expect();
            ExpectAfterMove(bullet, right, "Enter bullet", "Passed bullet");
            Assert.That(Area.Visits, Is.EqualTo(1));
            bullet.MarkTeleported();
            ExpectAfterMove(bullet, left);

            Area.MarkTeleported();
            ExpectAfterMove(Area, new Vector3(-100, 0, 0));
            ExpectAfterMove(Area, Vector3.zero, "Enter bullet", "Passed bullet");
        }

        [Test]
        public void Manual_stepping_replaces_the_physics_step()
        {
            SceneWorld.AutoStep = false;
            Collider ball = CreateBall(FarAway);
            ExpectAfterMove(ball, Inside);
            ball.transform.position = FarAway;
            CreateBall(FarAway, "late").transform.position = Inside;
            SceneWorld.Step(0.5f);
            Assert.That(Events.Take(), Is.EqualTo(new[] { "Enter late" }));
        }
    }
}
