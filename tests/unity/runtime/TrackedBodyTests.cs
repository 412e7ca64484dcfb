using System;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using Object = UnityEngine.Object;

namespace AreaTriggers.Tests
{
    public sealed class TrackedBodyTests : Game
    {
        [Test]
        public void With_no_collider_it_is_a_point_or_a_sphere()
        {
            TrackedBody point = CreatePoint(new Vector3(-1, 1, 10));
            Expect();
            point.Radius = 1.1f;
            Expect("Enter point");
            Assert.That(Area.Occupants[0].Collider, Is.Null);
        }

        [Test]
        public void A_bad_radius_is_named_once_and_can_be_put_right()
        {
            TrackedBody point = CreatePoint(Inside);
            point.Radius = -1;
            Frames(3);
            ExpectLogged(LogType.Error, "\"point\"", "radius");
            point.Radius = 1;
            Expect("Enter point");
        }

        [Test]
        public void A_ragdoll_enters_with_its_first_bone_and_exits_with_its_last()
        {
            TrackedBody ragdoll = CreatePoint(InTheBend, "ragdoll");
            Collider[] bones = CreateBones(ragdoll);
            Expect();
            ExpectAfterMove(bones[^1], Inside, "Enter ragdoll");
            ExpectAfterMove(bones[0], Inside);
            ExpectAfterMove(bones[0], FarAway, "Left ragdoll");
        }

        [Test]
        public void Interpolated_bones_are_read_where_physics_has_them()
        {
            Rigidbody bone = CreateBones(CreatePoint(InTheBend, "ragdoll"))[^1].GetComponent<Rigidbody>();
            bone.interpolation = RigidbodyInterpolation.Interpolate;
            Expect();
            bone.MovePosition(Inside);
            Expect("Enter ragdoll");
        }

        [Test]
        public void Swapping_a_controller_for_a_ragdoll_causes_no_Exit_even_in_a_crowd()
        {
            for (int i = 0; i < 1000; i++)
            {
                CreatePoint(FarAway);
            }
            TrackedBody player = CreatePoint(Inside, "player");
            Collider controller = player.gameObject.AddComponent<CharacterController>();
            Transform model = Create("model", default, player).transform;
            Expect("Enter player");

            Collider? inStay = null;
            Area.Stayed += contact => inStay = contact.Collider;
            controller.enabled = false;
            Collider[] bones = CreateBones(model);
            Expect();
            Object.Destroy(controller);
            Expect();
            Assert.That(inStay, Is.SameAs(bones[0]));
        }

        [Test]
        public void In_a_crowd_every_body_gets_its_turn_to_look_for_new_colliders()
        {
            TrackedBody[] crowd = Enumerable.Range(0, 200).Select(_ => CreatePoint(new Vector3(-0.2f, 1, 10))).ToArray();
            Expect();
            Array.ForEach(crowd, member => member.gameObject.AddComponent<SphereCollider>());
            Frames(4);
            Assert.That(Area.Occupants.Count, Is.EqualTo(200));
        }

        [Test]
        public void A_nested_TrackedBody_keeps_its_own_colliders()
        {
            TrackedBody horse = CreatePoint(InTheBend, "horse");
            CreateBall(Inside, tracked: true).transform.SetParent(horse.transform);
            Expect("Enter ball");
        }

        [Test]
        public void While_it_is_disabled_its_Rigidbody_is_not_found_either()
        {
            TrackedBody tracked = CreateBall(Inside, tracked: true).GetComponent<TrackedBody>();
            Expect("Enter ball");
            tracked.enabled = false;
            Expect("Disabled ball");
            Expect();
            Object.Destroy(tracked);
            Expect("Enter ball");
        }

        [Test]
        public void Without_watching_changes_only_the_pose_is_read_until_a_Refresh()
        {
            SphereCollider ball = CreateBall(Inside, tracked: true);
            TrackedBody tracked = ball.GetComponent<TrackedBody>();
            tracked.WatchChanges = false;
            Expect("Enter ball");
            ball.radius = 6;
            ExpectAfterMove(ball, InTheBend, "Left ball");
            tracked.Refresh();
            Expect("Enter ball");
        }

        [Test]
        public void One_that_starts_out_of_range_is_named_once_and_joins_later()
        {
            TrackedBody point = CreatePoint(Vector3.one * 1e9f);
            Frames(3);
            ExpectLogged(LogType.Error, "\"point\"");
            ExpectAfterMove(point, Inside, "Enter point");
        }

        /// <summary>A chain, each bone with a Rigidbody and a child of the one before.</summary>
        private static Collider[] CreateBones(Component root)
        {
            var bones = new Collider[5];
            for (int i = 0; i < bones.Length; i++)
            {
                bones[i] = CreateBody<CapsuleCollider>(Vector3.up * 0.1f, "bone", i == 0 ? root : bones[i - 1]);
            }
            return bones;
        }
    }
}
