using System.Collections.Generic;
using System.Linq;
using AreaTriggers.Samples;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>Plays the three scenes of the Creatures sample.</summary>
    public sealed class CreatureTests : Game
    {
        [SetUp]
        public void EmptyTheScene() => Object.DestroyImmediate(Area.gameObject);

        [Test]
        public void The_grazer_bolts_from_the_visitor_and_comes_back()
        {
            Create("Demo").AddComponent<GrazingDemo>();
            Engine.Frame();
            Transform grazer = Named("Grazer").Single(), visitor = Named("Visitor").Single();
            Vector3 patch = grazer.position;
            float closest = float.MaxValue, furthest = 0;
            for (int frame = 0; frame < 14 * 50; frame++)
            {
                Engine.Frame();
                closest = Mathf.Min(closest, Vector3.Distance(grazer.position, visitor.position));
                furthest = Mathf.Max(furthest, Vector3.Distance(grazer.position, patch));
            }

            Assert.That(Engine.Log.Take(2).Select(entry => entry.Message).ToList(), Is.EqualTo(new[] { "Startled", "Calm" }));
            Assert.That(closest, Is.InRange(3.5f, 4.1f));
            Assert.That(furthest, Is.GreaterThan(4));
            Object.DestroyImmediate(visitor.GetComponent<Collider>());
            Frames(20 * 50);
            AssertNear(grazer.position, patch, 0.51f);
        }

        [Test]
        public void The_boids_come_to_fly_the_way_of_their_neighbours_and_stay_in_view()
        {
            Create("Demo").AddComponent<BoidsDemo>();
            Frames(2);
            List<Transform> boids = Named("Boid");
            double Agreement() => boids
                .SelectMany(boid => boid.GetComponent<ProximitySensor>().Occupants
                    .Select(other => Vector3.Dot(boid.forward, other.GameObject.transform.forward)))
                .Average();

            Assert.That(Agreement(), Is.LessThan(0.3));
            Frames(10 * 50);
            Assert.That(Agreement(), Is.GreaterThan(0.8));
            Assert.That(boids.Max(boid => boid.position.magnitude), Is.LessThan(25));
        }

        [Test]
        public void The_fish_part_round_the_middle_capsule_and_join_again()
        {
            Create("Demo").AddComponent<FishDemo>();
            Engine.Frame();
            List<Transform> school = Named("Fish");
            Assert.That(school.Count, Is.EqualTo(2000));
            var sides = new Dictionary<Transform, bool>();
            float closest = float.MaxValue;
            for (int frame = 0; frame < 13 * 20; frame++)
            {
                Engine.Frame(0.05f);
                foreach (Transform fish in school)
                {
                    // The capsule has a radius of 2 m, and is straight from the tank's floor to its surface.
                    Vector3 position = fish.position;
                    closest = Mathf.Min(closest, new Vector2(position.x, position.z).magnitude);
                    if (position.x > 0)
                    {
                        sides.TryAdd(fish, position.z > 0);
                    }
                }
            }

            Assert.That(closest, Is.InRange(2, 4));
            Assert.That(Mathf.Min(sides.Values.Count(left => left), sides.Values.Count(left => !left)), Is.AtLeast(400));
            Assert.That(school.Count(fish => fish.position.x > 8 && Mathf.Abs(fish.position.z) < 2), Is.AtLeast(300));
        }

        private static List<Transform> Named(string name) =>
            Engine.Objects.Where(each => each.name == name).Select(each => each.transform).ToList();
    }
}
