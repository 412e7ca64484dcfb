using System;
using NUnit.Framework;
using UnityEngine;
using Object = UnityEngine.Object;

namespace AreaTriggers.Tests
{
    public sealed class OccluderTests : SightGame
    {
        [TestCase("disable"), TestCase("deactivate"), TestCase("destroy"), TestCase("trigger")]
        [TestCase("shrink"), TestCase("scale"), TestCase("centre"), TestCase("turn")]
        [TestCase("disable the occluder"), TestCase("destroy the occluder")]
        public void A_wall_stops_blocking_in_the_very_frame_that_it_changes(string change)
        {
            BoxCollider wall = CreateWall(Between);
            Hear();
            Action apply = change switch
            {
                "disable" => () => wall.enabled = false,
                "deactivate" => () => wall.gameObject.SetActive(false),
                "destroy" => () => Object.DestroyImmediate(wall),
                "trigger" => () => wall.isTrigger = true,
                "shrink" => () => wall.size = Vector3.one * 0.1f,
                "scale" => () => wall.transform.localScale = Vector3.zero,
                "centre" => () => wall.center = Aside,
                "turn" => () => Turn(wall, 90),
                "disable the occluder" => () => Level.enabled = false,
                _ => () => Object.DestroyImmediate(Level),
            };
            apply();
            HearWithoutPhysics("Seen");
        }

        [Test]
        public void A_collider_that_is_added_deep_down_is_found_within_32_frames()
        {
            Transform floor = Create("Floor", default, Level).transform;
            Hear("Seen");
            CreateWall(Between, floor);
            Frames(31);
            Hear("Hidden");
        }

        [Test]
        public void Without_watching_it_follows_poses_and_leaves_the_rest_to_Refresh()
        {
            Level.WatchChanges = false;
            BoxCollider wall = CreateWall(Aside);
            Hear("Seen");
            wall.transform.position = Between;
            Hear("Hidden");
            wall.enabled = false;
            Hear();
            Level.Refresh();
            Hear("Seen");
        }

        [Test]
        public void A_nested_occluder_has_its_colliders_to_itself()
        {
            SightOccluder nested = CreateWall(Between).gameObject.AddComponent<SightOccluder>();
            Hear();
            nested.enabled = false;
            Hear("Seen");
        }

        [TestCase(typeof(SphereCollider), true), TestCase(typeof(CapsuleCollider), true)]
        [TestCase(typeof(CharacterController), false)]
        public void Round_colliders_block_but_a_character_does_not(Type type, bool blocks)
        {
            GameObject round = Create("Round", Between, Level);
            round.transform.localScale = Vector3.one * 4;
            typeof(GameObject).GetMethod(nameof(GameObject.AddComponent)).MakeGenericMethod(type).Invoke(round, null);
            Frames(1);
            Assert.That(Target.IsSeen, Is.EqualTo(!blocks));
        }

        [TestCase(false), TestCase(true)]
        public void A_mesh_blocks_by_its_triangles_or_its_hull(bool convex)
        {
            // The spike points at the camera, and has lost all its triangles but one.
            MeshCollider spike = CreateMesh(CreateSpike());
            spike.convex = convex;
            spike.sharedMesh!.triangles = new[] { 0, 1, 2 };
            Frames(1);
            Assert.That(Target.IsSeen, Is.EqualTo(!convex));
            Assert.That(Observer.GetVisibleFraction(Target), Is.LessThan(0.9f));
        }

        [TestCase(true, "\"Spike\" is not readable"), TestCase(false, "no vertex 99")]
        public void An_unreadable_or_broken_mesh_is_named_once_and_the_rest_go_on(bool unreadable, string cause)
        {
            Mesh mesh = CreateMesh(CreateSpike()).sharedMesh!;
            mesh.triangles = unreadable ? mesh.triangles : new[] { 0, 1, 99 };
            mesh.UploadMeshData(unreadable);
            Hear("Seen");
            Frames(40);
            ExpectLogged(LogType.Error, "Statue", cause);
            CreateWall(Between);
            Hear("Hidden");
        }

        [Test]
        public void A_terrain_blocks_by_its_heights_and_holes_whatever_its_rotation_and_scale()
        {
            // One metre to a sample. A ridge 20 m high runs along z = 5, from x = -20 to 20, across the edge of two tiles.
            var data = new TerrainData { size = new Vector3(512, 20, 512) };
            var ridge = new float[1, 41];
            for (int x = 0; x < ridge.Length; x++)
            {
                ridge[0, x] = 1;
            }
            data.SetHeights(236, 105, ridge);
            TerrainCollider ground = Create("Terrain", new Vector3(-256, -5, -100), Level).AddComponent<TerrainCollider>();
            (ground.terrainData, ground.transform.localScale) = (data, Vector3.one * 3);
            Turn(ground, 40);
            Hear();

            ground.transform.position += Vector3.right * 25;
            Hear("Seen");
            ground.transform.position -= Vector3.right * 25;
            Hear("Hidden");

            data.SetHoles(256, 104, new bool[2, 1]);
            Level.Refresh();
            Hear("Seen");
            Assert.That(Observer.GetVisibleFraction(Target), Is.EqualTo(0.5f).Within(0.01f));
        }

        private MeshCollider CreateMesh(Mesh mesh)
        {
            MeshCollider statue = Create("Statue", Between, Level).AddComponent<MeshCollider>();
            (statue.sharedMesh, statue.transform.localScale) = (mesh, new Vector3(1, 4, 4));
            Turn(statue, 90);
            return statue;
        }
    }
}
