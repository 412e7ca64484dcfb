using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class SensorTests : SensorGame
    {
        [TestCase(Discovery.Query), TestCase(Discovery.TriggerCallbacks), TestCase(Discovery.TrackedOnly)]
        public void A_body_enters_stays_and_leaves_by_its_position(Discovery discovery)
        {
            Sensor.Discovery = discovery;
            SphereCollider ball = CreateBall(Vector3.right * 10.2f, tracked: discovery == Discovery.TrackedOnly);
            Sense();
            SenseAfterMove(ball, Vector3.right * 9.9f, "Enter ball");
            Frames(3);
            Assert.That((Sensed.Stays, Sensor.Contains(ball.gameObject)), Is.EqualTo((3, true)));
            SenseAfterMove(Sensor, Vector3.left, "Left ball");
        }

        [Test]
        public void In_overlap_mode_the_radius_reaches_to_the_shape_whatever_the_scale()
        {
            Sensor.transform.localScale = new Vector3(-3, 0.1f, 2);
            SphereCollider ball = CreateBall(Vector3.right * 10.4f);
            Sense();
            Sensor.Mode = Mode.Overlap;
            Sense("Enter ball");
            SenseAfterMove(ball, Vector3.right * 10.6f, "Left ball");
        }

        [Test]
        public void The_margin_keeps_a_found_body_far_beyond_the_radius()
        {
            Sensor.ExitMargin = 5;
            SphereCollider ball = CreateBall(Ahead);
            Sense("Enter ball");
            SenseAfterMove(ball, Vector3.forward * 14.9f);
            SenseAfterMove(ball, Vector3.forward * 15.1f, "Left ball");
            SenseAfterMove(ball, Vector3.forward * 10.2f);
        }

        [TestCase(false), TestCase(true)]
        public void Its_own_body_counts_only_when_asked_for(bool tracked)
        {
            Sensor.transform.SetParent(CreateBall(default, tracked).transform);
            Sense();
            Sensor.IncludeOwnBody = true;
            Sense("Enter ball");
        }

        [Test]
        public void Two_sensors_on_one_object_report_apart_and_do_not_sense_other_sensors()
        {
            ProximitySensor narrow = Sensor.gameObject.AddComponent<ProximitySensor>();
            Recorder crowding = Record(narrow);
            Create("turret", Vector3.up).AddComponent<ProximitySensor>();
            TrackedBody point = CreatePoint(Ahead);
            Sense("Enter point");
            Assert.That(crowding.Take(), Is.Empty);
            SenseAfterMove(point, Ahead / 2);
            Assert.That(crowding.Take(), Is.EqualTo(new[] { "Enter point" }));
        }

        [TestCase(Mode.Overlap), TestCase(Mode.Pivot)]
        public void A_room_that_counts_any_body_does_not_count_a_sensor(Mode mode)
        {
            AreaTrigger hall = CreateArea("Hall");
            (hall.Mode, hall.transform.position) = (mode, new Vector3(-2, 0, -2));
            Room room = hall.gameObject.AddComponent<Room>();
            room.PlayerTag = "";
            Frames(3);
            Assert.That(room.IsObserved, Is.False);
            CreatePoint(default);
            Frames(3);
            Assert.That(room.IsObserved);
        }

        [Test]
        public void The_cone_turns_with_the_eye_and_falls_back_when_the_eye_is_destroyed()
        {
            Sensor.Cone = 90;
            CreatePoint(Ahead, "ahead");
            CreatePoint(Behind, "behind");
            CreatePoint(new Vector3(5.1f, 0, 5), "aside");
            Sense("Enter ahead");

            Sensor.Eye = Create("eye", default, Sensor).transform;
            Sense();
            Sensor.Eye.rotation = Quaternion.Euler(0, 180, 0);
            Sense("Left ahead", "Enter behind");
            Object.DestroyImmediate(Sensor.Eye.gameObject);
            Sense("Left behind", "Enter ahead");
        }

        [TestCase(Discovery.Query), TestCase(Discovery.TriggerCallbacks)]
        public void A_distant_eye_finds_the_bodies_near_itself(Discovery discovery)
        {
            Sensor.Discovery = discovery;
            CreateBall(Ahead, "near");
            CreateBall(FarAway, "far");
            Sense("Enter near");
            Sensor.Eye = Create("camera", FarAway + Ahead).transform;
            Sense("Left near", "Enter far");
        }

        [Test]
        public void Each_way_of_leaving_has_its_reason()
        {
            CreatePoint(Ahead);
            Sense("Enter point");
            Sensor.Tags = new[] { "Player" };
            Sense("Filtered point");
            Sensor.Tags = new string[0];
            Sense("Enter point");
            Sensor.enabled = false;
            Sense("Disabled point");
            Sensor.enabled = true;
            Sense("Enter point");
            Sensor.transform.localScale = Vector3.zero;
            Sense("Disabled point");
            Sensor.transform.localScale = Vector3.one;
            Sense("Enter point");
            Object.DestroyImmediate(Sensor);
            Sense("Removed point");
        }

        [TestCase(-1, 90, "radius"), TestCase(float.NaN, 90, "radius"), TestCase(10, 400, "cone")]
        public void A_bad_setting_gives_one_error_and_switches_it_off_until_it_is_put_right(float radius, float cone, string word)
        {
            CreateBall(Ahead);
            Sense("Enter ball");
            (Sensor.Radius, Sensor.Cone) = (radius, cone);
            Sense("Disabled ball");
            Frames(3);
            ExpectLogged(LogType.Error, "guard", word);
            (Sensor.Radius, Sensor.Cone) = (10, 90);
            Sense("Enter ball");
        }

        [Test]
        public void Shifting_the_origin_makes_no_event()
        {
            TrackedBody point = CreatePoint(Ahead);
            Sense("Enter point");
            Sensor.transform.position -= FarAway;
            point.transform.position -= FarAway;
            SceneWorld.ShiftOrigin(FarAway);
            Sense();
            Assert.That(Sensor.Occupants.Single().GameObject, Is.SameAs(point.gameObject));
        }

        [Test]
        public void After_a_script_reload_it_senses_again()
        {
            CreateBall(Ahead);
            Sense("Enter ball");
            EditorLifetime.ReloadScripts();
            Sensed.Listen(Sensor);
            Sense("Removed ball", "Enter ball");
        }
    }
}
