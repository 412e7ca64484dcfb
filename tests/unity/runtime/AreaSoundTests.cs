using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class AreaSoundTests : Game
    {
        private AreaSound sound = null!;
        private Transform ear = null!;

        private AudioSource Source => sound.GetComponent<AudioSource>();

        [SetUp]
        public void AddASoundAndAListener()
        {
            sound = Create("Sound", default, Area).AddComponent<AreaSound>();
            ear = Create("Ear", new Vector3(-15, 1, 10)).AddComponent<AudioListener>().transform;
        }

        [Test]
        public void It_plays_from_the_closest_point_and_fades_with_distance()
        {
            Frames(1);
            AssertNear(sound.transform.position, new Vector3(0, 1, 10));
            Assert.That(Source.volume, Is.EqualTo(0.25f).Within(1e-4f));
            Assert.That(Source.spatialBlend, Is.EqualTo(1));
            ear.position = FarAway;
            Frames(1);
            Assert.That(Source.volume, Is.EqualTo(0));
        }

        [Test]
        public void Inside_it_is_at_full_volume_from_all_sides()
        {
            (ear.position, sound.Volume) = (Inside, 0.8f);
            Frames(1);
            Assert.That(Source.volume, Is.EqualTo(0.8f));
            Assert.That(Source.spatialBlend, Is.EqualTo(0));
        }

        [Test]
        public void It_glides_when_the_other_arm_becomes_the_closer_one()
        {
            ear.position = new Vector3(11.9f, 1, 12);
            Frames(1);
            AssertNear(sound.transform.position, new Vector3(4, 1, 12));
            ear.position = new Vector3(12.1f, 1, 12);
            for (int i = 0; i < 200; i++)
            {
                Vector3 before = sound.transform.position;
                Frames(1);
                AssertNear(sound.transform.position, before, tolerance: 1);
            }
            AssertNear(sound.transform.position, new Vector3(12.1f, 1, 4));
        }

        [Test]
        public void It_finds_the_next_listener_when_one_is_switched_off()
        {
            Frames(20);
            ear.GetComponent<AudioListener>().enabled = false;
            Create("Other Ear", Inside).AddComponent<AudioListener>();
            Frames(1);
            Assert.That(Source.volume, Is.EqualTo(1));
        }

        [Test]
        public void It_falls_silent_when_its_area_is_disabled_or_destroyed()
        {
            AreaTrigger other = sound.Area = CreateArea("Other");
            other.enabled = false;
            Frames(1);
            Assert.That(Source.volume, Is.EqualTo(0));
            other.enabled = true;
            Frames(1);
            Assert.That(Source.volume, Is.GreaterThan(0));
            Object.Destroy(other.gameObject);
            Frames(1);
            Assert.That(Source.volume, Is.EqualTo(0));
        }

        [Test]
        public void On_the_area_itself_it_gives_one_error_and_does_not_move_it()
        {
            Area.gameObject.AddComponent<AreaSound>();
            Frames(3);
            ExpectLogged(LogType.Error, "\"Area\"", "child");
            AssertNear(Area.transform.position, Vector3.zero);
        }

        [Test]
        public void With_no_area_it_gives_one_error()
        {
            sound.transform.SetParent(null);
            Frames(3);
            ExpectLogged(LogType.Error, "\"Sound\"", "no area");
        }
    }
}
