using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>Unity sends no message for any of these changes.</summary>
    [TestFixture(false), TestFixture(true)]
    public sealed class BodyChangeTests : Game
    {
        private static readonly Vector3 TwoMetresOut = new(-2, 1, 10);

        private readonly bool tracked;
        private SphereCollider ball = null!;

        public BodyChangeTests(bool tracked) => this.tracked = tracked;

        [SetUp]
        public void PutABallInside()
        {
            ball = CreateBall(Inside, tracked);
            Expect("Enter ball");
        }

        [Test]
        public void A_disabled_collider_exits()
        {
            ball.enabled = false;
            Expect("Disabled ball");
            ball.enabled = true;
            Expect("Enter ball");
        }

        [Test]
        public void A_collider_switched_off_and_on_between_steps_gives_no_event()
        {
            ball.enabled = false;
            ball.enabled = true;
            Expect();
        }

        [Test]
        public void A_deactivated_object_exits()
        {
            ball.gameObject.SetActive(false);
            Expect("Disabled ball");
        }

        [Test]
        public void A_destroyed_object_exits_with_the_id_and_collider_of_its_Enter()
        {
            Contact entered = Area.Occupants[0], exited = default;
            Area.Exited += contact => exited = contact;
            Object.Destroy(ball.gameObject);
            Expect("Removed ball");
            Assert.That(exited.Id, Is.EqualTo(entered.Id));
            Assert.That(exited.Collider, Is.SameAs(ball));
            Assert.That(exited.GameObject == null);
        }

        [Test]
        public void A_destroyed_collider_no_longer_reaches_in()
        {
            ExpectAfterMove(ball, new Vector3(-0.3f, 1, 10));
            Object.Destroy(ball);
            Expect(tracked ? "Left ball" : "Removed ball");
        }

        [Test]
        public void A_collider_that_becomes_a_trigger_no_longer_reaches_in()
        {
            ExpectAfterMove(ball, new Vector3(-0.3f, 1, 10));
            ball.isTrigger = true;
            Expect(tracked ? "Left ball" : "Filtered ball");
        }

        [Test]
        public void A_resized_collider_is_noticed()
        {
            ball.radius = 3;
            ExpectAfterMove(ball, TwoMetresOut);
            ball.radius = 1;
            Expect("Left ball");
            ball.center = Vector3.right * 1.5f;
            Expect("Enter ball");
        }

        [Test]
        public void A_rescaled_object_is_noticed_and_zero_scale_means_disabled()
        {
            ExpectAfterMove(ball, TwoMetresOut, "Left ball");
            ball.transform.localScale = Vector3.one * 5;
            Expect("Enter ball");
            ball.transform.localScale = Vector3.zero;
            Expect("Disabled ball");
        }

        [Test]
        public void An_added_collider_is_noticed()
        {
            ExpectAfterMove(ball, TwoMetresOut, "Left ball");
            ball.gameObject.AddComponent<BoxCollider>().size = new Vector3(5, 1, 1);
            Expect("Enter ball");
        }

        [Test]
        public void A_child_collider_that_moves_or_is_dropped_is_noticed()
        {
            Transform sword = Create("sword", Vector3.right * 3, ball).AddComponent<BoxCollider>().transform;
            ExpectAfterMove(ball, TwoMetresOut);
            sword.localPosition = Vector3.up;
            Expect("Left ball");
            sword.localPosition = Vector3.right * 3;
            Expect("Enter ball");
            sword.SetParent(null);
            Expect("Left ball");
        }

        [Test]
        public void A_pooled_object_respawned_inside_between_steps_exits_and_enters()
        {
            Respawn(new Vector3(10, 1, 2));
            Expect("Disabled ball", "Enter ball");
        }

        [Test]
        public void A_pooled_object_is_not_swept_to_its_new_place()
        {
            Area.Swept = true;
            ExpectAfterMove(ball, new Vector3(-0.8f, 1, 10), "Left ball");
            Respawn(InTheBend);
            Expect();
            ExpectAfterMove(ball, new Vector3(-0.8f, 1, 10), "Enter ball", "Passed ball");
        }

        [Test]
        public void A_body_beyond_the_range_of_coordinates_is_named_once_and_the_rest_go_on()
        {
            ball.transform.position = Vector3.down * 2e7f;
            CreateBall(Inside, "other");
            Frames(3);
            Assert.That(Events.Take(), Has.Member("Enter other"));
            ExpectLogged(LogType.Error, "\"ball\"", "from the origin");
            ExpectAfterMove(ball, FarAway, "Left ball");
        }

        private void Respawn(Vector3 position)
        {
            ball.gameObject.SetActive(false);
            ball.transform.position = position;
            ball.gameObject.SetActive(true);
        }
    }
}
