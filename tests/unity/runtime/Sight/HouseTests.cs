using System.Linq;
using AreaTriggers.Samples;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class HouseTests : Game
    {
        private Room study = null!;
        private RoomContentSwapper swapper = null!;
        private SightObserver observer = null!;
        private HouseTour tour = null!;

        [SetUp]
        public void BuildTheHouse()
        {
            Object.DestroyImmediate(Area.gameObject);
            Create("House Demo").AddComponent<HouseDemo>();
            Frames(1);
            (study, swapper) = (Object.FindAnyObjectByType<Room>()!, Object.FindAnyObjectByType<RoomContentSwapper>()!);
            (observer, tour) = (Object.FindAnyObjectByType<SightObserver>()!, Object.FindAnyObjectByType<HouseTour>()!);
        }

        [Test]
        public void The_tour_looks_in_and_visits_and_finds_other_furniture_each_time()
        {
            Frames(27 * 50 - 1);
            string[] story =
            {
                "Look 1", "Swap to Crates", // The player turns round.
                "Look 2", "Swap to Pillars", // The door swings shut.
                "Look 3", "Was that there before?", "Visit 1", "Swap to Desk", // They walk in, and out again.
                "Look 4",
            };
            Assert.That(Engine.Log.ConvertAll(entry => entry.Message), Is.EqualTo(story));
        }

        [Test]
        public void In_a_random_walk_of_100000_frames_no_swap_happens_while_rays_can_see_into_the_study()
        {
            (int swaps, int swapsInView) = Walk(frames: 100_000);
            Assert.That(swapsInView, Is.EqualTo(0));
            Assert.That(new[] { swaps / 10, study.Looks, study.Visits }, Is.All.GreaterThan(100));
        }

        [TestCase("Doorway"), TestCase("Window")]
        public void The_walk_catches_an_entrance_that_is_left_out(string name)
        {
            study.Entrances = study.Entrances.Where(entrance => entrance.name != name).ToList();
            Assert.That(Walk(frames: 3000).SwapsInView, Is.GreaterThan(0));
        }

        /// <summary>Walks through walls too, in frames of varying length, and also asks for swaps at random.</summary>
        private (int Swaps, int SwapsInView) Walk(int frames)
        {
            var random = new System.Random(4);
            Camera view = observer.GetComponent<Camera>();
            var rays = new StudyRays(view, Object.FindAnyObjectByType<SightOccluder>()!.transform);
            Transform player = tour.transform, head = observer.transform;
            (float heading, float turnRate, float pitch) = (0, 0, 0);
            (int swaps, int swapsInView) = (0, 0);
            tour.enabled = false;
            for (int frame = 0; frame < frames; frame++)
            {
                float seconds = Between(0.002f, 0.014f);
                bool jumps = random.Next(40) == 0;
                if (jumps)
                {
                    // The camera is sometimes far from the player, as in a cut scene.
                    player.position = new Vector3(Between(-6.5f, 6.5f), 0, Between(-6, 9));
                    float reach = random.Next(3) == 0 ? 4 : 0;
                    head.localPosition = new Vector3(Between(-reach, reach), Between(0.2f, 2 + reach), Between(-reach, reach));
                    (heading, turnRate, pitch) = (Between(0, 360), Between(-400, 400), Between(-40, 40));
                    view.fieldOfView = Between(30, 100);
                }
                heading += turnRate * seconds;
                player.rotation = Quaternion.Euler(0, heading, 0);
                player.position += player.rotation * Vector3.forward * (5 * seconds);
                head.localRotation = Quaternion.Euler(pitch, 0, 0);
                if ((jumps || random.Next(50) == 0) && !swapper.IsPending)
                {
                    swapper.Next();
                }

                GameObject shown = swapper.Contents[swapper.Index]!;
                Engine.Frame(seconds);
                if (!shown.activeSelf)
                {
                    swaps++;
                    swapsInView += rays.SeeIn() ? 1 : 0;
                }
            }
            return (swaps, swapsInView);

            float Between(float low, float high) => low + (high - low) * (float)random.NextDouble();
        }
    }
}
