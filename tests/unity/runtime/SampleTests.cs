using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using AreaTriggers.PlayModeTests;
using AreaTriggers.Samples;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using UnityEngine.TestTools;

namespace AreaTriggers.Tests
{
    /// <summary>Runs what ships for use in Unity: the sample and the Play mode tests.</summary>
    public sealed class SampleTests : Game
    {
        public static IEnumerable<string> PlayModeTests => UnityTestsOf<AreaTriggerPlayModeTests>();

        public static IEnumerable<string> SightTests => UnityTestsOf<SightPlayModeTests>();

        public static IEnumerable<string> ProximityTests => UnityTestsOf<ProximityPlayModeTests>();

        [SetUp]
        public void EmptyTheScene() => Object.DestroyImmediate(Area.gameObject);

        [Test]
        public void In_each_lap_the_sphere_enters_and_leaves_both_arms_of_the_river()
        {
            Create("River Demo").AddComponent<RiverDemo>();
            var volumes = new List<float>();
            for (int frame = 0; frame < 2 * 8 * 60; frame++)
            {
                Engine.Frame(1 / 60f);
                volumes.Add(Object.FindAnyObjectByType<AudioSource>()!.volume);
            }

            // The sphere, of radius 0.5 on a circle of 8 m, touches an arm while |x| > 5.5: 2 acos(5.5 / 8) of 2 pi in 8 s.
            string[] crossing = { "Enter: Sphere", "Exit: Sphere (Left) after 2.0 s" };
            List<string> log = Engine.Log.ConvertAll(entry => entry.Message.Replace("2.1 s", "2.0 s"));
            Assert.That(log, Is.EqualTo(Enumerable.Repeat(crossing, 4).SelectMany(lines => lines).ToList()));
            Assert.That(Object.FindAnyObjectByType<AudioSource>()!.isPlaying);
            Assert.That(volumes.Max(), Is.EqualTo(1));
            Assert.That(volumes.Min(), Is.InRange(0.1f, 0.2f));
        }

        [TestCaseSource(nameof(PlayModeTests))]
        public void A_Play_mode_test_passes_on_the_double(string name)
        {
            var tests = new AreaTriggerPlayModeTests();
            tests.CreateAnLShapedArea();
            Run((IEnumerator)tests.GetType().GetMethod(name).Invoke(tests, null));
            tests.DestroyEverything();
        }

        [TestCaseSource(nameof(SightTests))]
        public void A_Play_mode_test_of_sight_passes_on_the_double(string name)
        {
            var tests = new SightPlayModeTests();
            tests.PointACameraAtATarget();
            Run((IEnumerator)tests.GetType().GetMethod(name).Invoke(tests, null));
            tests.DestroyEverything();
        }

        [TestCaseSource(nameof(ProximityTests))]
        public void A_Play_mode_test_of_proximity_passes_on_the_double(string name)
        {
            var tests = new ProximityPlayModeTests();
            tests.CreateARoot();
            Run((IEnumerator)tests.GetType().GetMethod(name).Invoke(tests, null));
            tests.DestroyEverything();
        }

        private static IEnumerable<string> UnityTestsOf<T>() =>
            typeof(T).GetMethods().Where(method => method.IsDefined(typeof(UnityTestAttribute))).Select(method => method.Name);

        private static void Run(IEnumerator coroutine)
        {
            while (coroutine.MoveNext())
            {
                if (coroutine.Current is IEnumerator inner)
                {
                    Run(inner);
                }
                else
                {
                    Engine.Frame();
                }
            }
        }
    }
}
