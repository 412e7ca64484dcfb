using System;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>Each test slides a collider up to a wall, to find how far it reaches along +X.</summary>
    public sealed class ColliderShapeTests : Game
    {
        private static readonly Vector3 Stretch = new(2, -3, 4);

        [SetUp]
        public void MakeTheAreaAWall()
        {
            Area.SetOutline(new Vector2[] { new(0, -50), new(5, -50), new(5, 50), new(0, 50) });
            (Area.Bottom, Area.Top) = (-50, 50);
        }

        [Test]
        public void A_sphere_takes_its_largest_scale() => AssertReach(Scaled<SphereCollider>(), 0.5f * 4);

        [Test]
        public void A_centre_is_scaled_and_turned()
        {
            SphereCollider sphere = Scaled<SphereCollider>();
            (sphere.center, sphere.transform.rotation) = (Vector3.up, Quaternion.Euler(0, 0, 90));
            AssertReach(sphere, 3 + 2);
        }

        [TestCase(0, 0, 0, 5 * 2 / 2f)]
        [TestCase(0, 90, 0, 0.5f * 4)]
        [TestCase(1, 0, 0, 0.5f * 4)]
        [TestCase(1, 0, 90, 5 * 3 / 2f)]
        [TestCase(2, 0, 0, 0.5f * 3)]
        [TestCase(2, 90, 0, 5 * 4 / 2f)]
        public void A_capsule_takes_its_height_from_its_axis_and_its_radius_from_the_others(
            int direction, int yaw, int roll, float reach)
        {
            CapsuleCollider capsule = Scaled<CapsuleCollider>();
            (capsule.direction, capsule.height, capsule.transform.rotation) = (direction, 5, Quaternion.Euler(0, yaw, roll));
            AssertReach(capsule, reach);
        }

        [Test]
        public void A_capsule_shorter_than_its_width_is_a_sphere()
        {
            CapsuleCollider capsule = Scaled<CapsuleCollider>();
            (capsule.direction, capsule.height) = (0, 0.1f);
            AssertReach(capsule, 0.5f * 4);
        }

        [Test]
        public void A_box_is_scaled_on_each_axis_and_a_negative_size_is_made_positive()
        {
            BoxCollider box = Scaled<BoxCollider>();
            (box.size, box.transform.rotation) = (new Vector3(-1, 1, 1), Quaternion.Euler(0, 45, 0));
            AssertReach(box, (1 + 2) * MathF.Sqrt(0.5f));
        }

        [TestCase(0), TestCase(90)]
        public void A_CharacterController_stays_upright(int roll)
        {
            CharacterController controller = Create("ball").AddComponent<CharacterController>();
            controller.height = 5;
            (controller.transform.localScale, controller.transform.rotation) = (Stretch, Quaternion.Euler(0, 30, roll));
            AssertReach(controller, 0.5f * 4);
        }

        [TestCase(2, 2), TestCase(-2, 0)]
        public void A_convex_mesh_is_scaled_and_mirrored(int scale, int reach)
        {
            MeshCollider spike = CreateSpikeBody();
            spike.transform.localScale = new Vector3(scale, 1, 1);
            AssertReach(spike, reach);
        }

        [Test]
        public void A_mesh_that_is_rebuilt_in_place_is_noticed()
        {
            MeshCollider spike = CreateSpikeBody();
            AssertReach(spike, 1);
            spike.sharedMesh!.vertices = Array.ConvertAll(spike.sharedMesh.vertices, vertex => vertex * 3);
            AssertReach(spike, 3);
        }

        [Test]
        public void An_unreadable_mesh_is_named_once_and_stands_in_as_its_box()
        {
            MeshCollider spike = CreateSpikeBody();
            spike.sharedMesh!.UploadMeshData(true);
            spike.transform.rotation = Quaternion.Euler(0, 45, 0);
            AssertReach(spike, 2 * MathF.Sqrt(0.5f));
            ExpectLogged(LogType.Warning, "\"Spike\"", "Read/Write");
        }

        [Test]
        public void Bodies_keep_their_meshes_when_there_are_more_than_are_cached()
        {
            MeshCollider first = CreateSpikeBody();
            first.gameObject.AddComponent<TrackedBody>();
            for (int i = 0; i < 300; i++)
            {
                CreateSpikeBody().gameObject.AddComponent<TrackedBody>();
            }
            AssertReach(first, 1);
        }

        [Test]
        public void A_child_collider_takes_the_scale_and_rotation_of_its_parents()
        {
            Rigidbody parent = Create("ball").AddComponent<Rigidbody>();
            (parent.transform.localScale, parent.transform.rotation) = (Vector3.one * 2, Quaternion.Euler(0, 90, 0));
            Create("child", Vector3.forward * 3, parent).AddComponent<BoxCollider>().size = new Vector3(9, 9, 1);
            AssertReach(parent, (3 + 0.5f) * 2);
        }

        [Test]
        public void An_ArticulationBody_is_found_like_a_Rigidbody()
        {
            Component arm = Create("ball").AddComponent<ArticulationBody>();
            Create("hand", Vector3.right, arm).AddComponent<SphereCollider>();
            AssertReach(arm, 1.5f);
        }

        private static T Scaled<T>() where T : Collider
        {
            T collider = CreateBody<T>(FarAway);
            collider.transform.localScale = Stretch;
            return collider;
        }

        private static MeshCollider CreateSpikeBody()
        {
            MeshCollider collider = CreateBody<MeshCollider>(FarAway);
            (collider.sharedMesh, collider.convex) = (CreateSpike(), true);
            return collider;
        }

        private void AssertReach(Component body, float reach)
        {
            ExpectAfterMove(body, Vector3.left * (reach + 0.01f));
            ExpectAfterMove(body, Vector3.left * (reach - 0.01f), "Enter ball");
            ExpectAfterMove(body, Vector3.left * (reach + 0.01f), "Left ball");
        }
    }
}
