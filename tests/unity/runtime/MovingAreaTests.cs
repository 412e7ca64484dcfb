using System;
using System.Collections.Generic;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class MovingAreaTests : Game
    {
        // The ship sails 2 m a step and the passengers stand 0.1 m from the edge, so reading either side late shows at once.
        [TestCase(RigidbodyInterpolation.None, RigidbodyInterpolation.None)]
        [TestCase(RigidbodyInterpolation.Interpolate, RigidbodyInterpolation.None)]
        [TestCase(RigidbodyInterpolation.None, RigidbodyInterpolation.Interpolate)]
        [TestCase(RigidbodyInterpolation.Interpolate, RigidbodyInterpolation.Interpolate)]
        public void A_ship_and_its_passengers_never_drift_apart(
            RigidbodyInterpolation ofShip, RigidbodyInterpolation ofPassengers)
        {
            Rigidbody ship = CreateBody<BoxCollider>(Vector3.zero, "ship").GetComponent<Rigidbody>();
            Area.transform.SetParent(ship.transform);
            Vector3 onDeck = new(-0.4f, 1, 10), overboard = new(4.6f, 1, 10);
            Rigidbody sailor = CreateBall(onDeck, "sailor").GetComponent<Rigidbody>();
            Rigidbody swimmer = CreateBall(overboard, "swimmer").GetComponent<Rigidbody>();
            (ship.interpolation, sailor.interpolation, swimmer.interpolation) = (ofShip, ofPassengers, ofPassengers);
            Expect("Enter sailor");

            for (int i = 1; i <= 100; i++)
            {
                (Vector3 position, Quaternion heading) = (Vector3.right * (2 * i), Quaternion.Euler(0, i, i / 10f));
                ship.MovePosition(position);
                ship.MoveRotation(heading);
                sailor.MovePosition(position + heading * onDeck);
                swimmer.MovePosition(position + heading * overboard);
                Engine.Frame(0.023f);
            }
            Assert.That(Events.Take(), Is.Empty);
        }

        [Test]
        public void A_controller_parented_to_the_ship_is_a_body_of_its_own()
        {
            Rigidbody ship = Create("ship").AddComponent<Rigidbody>();
            ship.interpolation = RigidbodyInterpolation.Interpolate;
            Area.transform.SetParent(ship.transform);
            Create("captain", Inside, ship).AddComponent<CharacterController>();
            Expect("Enter captain");
            ship.MovePosition(FarAway);
            Expect();
            Assert.That(Area.ContainsPoint(Area.Occupants[0].GameObject.transform.position), "as both are drawn");
            Expect();
        }

        [Test]
        public void An_area_that_moves_over_a_resting_body_reports_it()
        {
            CreateBall(FarAway + Inside);
            Expect();
            ExpectAfterMove(Area, FarAway, "Enter ball");
        }

        [Test]
        public void An_area_switched_off_and_on_between_steps_gives_no_event_and_no_sweep()
        {
            Area.Swept = true;
            CreateBall(new Vector3(18, 1, 2));
            CreatePoint(new Vector3(6, 1, 10), "jumped over");
            Expect("Enter ball");
            Area.gameObject.SetActive(false);
            Area.transform.position = Vector3.right * 8;
            Area.gameObject.SetActive(true);
            Expect();
        }

        [Test]
        public void An_origin_shift_gives_no_event_and_no_sweep()
        {
            Area.Swept = true;
            Component[] everything = { Area, CreateBall(Inside), CreatePoint(new Vector3(-10, 1, 10)) };
            Expect("Enter ball");

            var shift = new Vector3(-5000, 0, 0);
            Array.ForEach(everything, each => each.transform.position -= shift);
            SceneWorld.ShiftOrigin(shift);
            var found = new List<AreaTrigger>();
            SceneWorld.GetAreasAt(Inside - shift, found);
            Assert.That(found, Is.EqualTo(new[] { Area }));
            Expect();
            ExpectAfterMove(everything[1], InTheBend - shift, "Left ball");
        }
    }
}
