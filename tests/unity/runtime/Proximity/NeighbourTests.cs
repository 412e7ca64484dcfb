using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>Sensors with their events off.</summary>
    public sealed class NeighbourTests : SensorGame
    {
        private string[] Names => Sensor.Occupants.Select(contact => contact.GameObject.name).ToArray();

        [Test]
        public void Switching_events_off_gives_Exits_and_keeps_the_list()
        {
            SphereCollider ball = CreateBall(Ahead);
            Sense("Enter ball");
            Sensor.Events = false;
            Sense("Disabled ball");
            CreatePoint(Behind);
            Sense();
            Assert.That(Names, Is.EquivalentTo(new[] { "ball", "point" }));
            Assert.That((Sensor.Contains(ball.gameObject), Sensor.Contains(Sensor.gameObject)), Is.EqualTo((true, false)));

            SenseAfterMove(ball, FarAway);
            Sensor.enabled = false;
            Sense();
            Assert.That(Names, Is.Empty);
            (Sensor.enabled, Sensor.Events) = (true, true);
            Sense("Enter point");
        }

        [Test]
        public void The_margin_holds_a_found_body_unless_only_the_nearest_are_kept()
        {
            (Sensor.Events, Sensor.ExitMargin) = (false, 5);
            SphereCollider ball = CreateBall(Ahead);
            Sense();
            SenseAfterMove(ball, Vector3.forward * 14);
            Frames(3);
            Assert.That(Names, Is.EqualTo(new[] { "ball" }));
            Sensor.Nearest = 3;
            Sense();
            Assert.That(Names, Is.Empty);
        }

        [Test]
        public void The_nearest_are_chosen_among_those_in_view()
        {
            (Sensor.Events, Sensor.Nearest, Sensor.Blockers, Sensor.Discovery) = (false, 1, ~0, Discovery.TrackedOnly);
            CreateWall();
            for (int i = 0; i < 5; i++)
            {
                CreatePoint(new Vector3(0, 0, 5 + i * 0.1f), "hidden");
            }
            CreatePoint(Vector3.right * 9, "further");
            CreatePoint(Behind, "nearest in view");
            Sense();
            Assert.That(Names, Is.EqualTo(new[] { "nearest in view" }));
        }

        [Test]
        public void Bodies_that_only_another_watcher_counts_stop_crowding_the_list()
        {
            (Sensor.Events, Sensor.Nearest, Sensor.Discovery) = (false, 1, Discovery.TrackedOnly);
            CreateArea("Finder");
            for (int i = 0; i < 8; i++)
            {
                CreateBall(Vector3.one);
            }
            CreatePoint(Ahead);
            Frames(4);
            Assert.That(Names, Is.EqualTo(new[] { "point" }));
        }

        [Test]
        public void A_negative_nearest_gives_one_error()
        {
            (Sensor.Events, Sensor.Nearest) = (false, -1);
            Frames(3);
            ExpectLogged(LogType.Error, "guard", "nearest is negative");
        }

        [TestCase(Discovery.TrackedOnly, 0), TestCase(Discovery.TrackedOnly, 3), TestCase(Discovery.Query, 3)]
        public void The_lists_of_a_crowd_that_comes_and_goes_are_those_of_testing_all_pairs(Discovery discovery, int nearest)
        {
            var random = new System.Random(5);
            float Spread() => 10 * (float)random.NextDouble() - 5;

            List<ProximitySensor> crowd = Enumerable.Range(0, 50)
                .Select(_ => CreateBall(default, tracked: discovery == Discovery.TrackedOnly))
                .Select(ball => ball.gameObject.AddComponent<ProximitySensor>())
                .ToList();
            crowd.ForEach(each => (each.Discovery, each.Events, each.Nearest) = (discovery, false, nearest));
            for (int step = 0; step < 8; step++)
            {
                foreach (ProximitySensor each in crowd)
                {
                    each.transform.position = new Vector3(Spread(), Spread(), Spread());
                    each.gameObject.SetActive(random.Next(5) > 0);
                }
                Engine.Frame();

                foreach (ProximitySensor each in crowd)
                {
                    float DistanceTo(Component other) => Vector3.Distance(each.transform.position, other.transform.position);

                    IEnumerable<GameObject> expected = crowd
                        .Where(other => other != each && each.isActiveAndEnabled && other.isActiveAndEnabled)
                        .Where(other => DistanceTo(other) <= each.Radius)
                        .OrderBy(DistanceTo)
                        .Take(nearest > 0 ? nearest : crowd.Count)
                        .Select(other => other.gameObject);
                    List<GameObject> listed = each.Occupants.Select(contact => contact.GameObject).ToList();
                    Assert.That(listed, Is.EquivalentTo(expected.ToList()));
                }
            }
        }
    }
}
