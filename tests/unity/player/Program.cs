using System;
using System.Collections.Generic;
using System.Linq;
using AreaTriggers.Samples;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.Player
{
    /// <summary>A built game that goes through each part of the package, for Mono's full AOT.</summary>
    internal static class Program
    {
        private static int Main()
        {
            Engine.EnterPlayMode();
            new GameObject().AddComponent<RiverDemo>();
            Play(frames: 400);
            bool passed = Check("the sample", Engine.Log.Select(entry => entry.Message.Split(':')[0]), "Enter Exit Enter Exit");
            Engine.ExitPlayMode();

            passed &= Check("the creatures", PlayTheCreatures(), "Startled");
            foreach (SightMethod method in new[] { SightMethod.Physics, SightMethod.Exact, SightMethod.Sampled })
            {
                passed &= Check($"the house, {method}", PlayTheHouse(method), "Look Swap Look");
            }
            foreach (Discovery discovery in new[] { Discovery.Query, Discovery.TriggerCallbacks, Discovery.TrackedOnly })
            {
                foreach (AreaShape shape in new[] { AreaShape.Outline, AreaShape.Path, AreaShape.Colliders })
                {
                    passed &= Check($"{discovery}, {shape}", PlayOneArea(discovery, shape), "Enter Left Enter Removed");
                }
            }
            return passed ? 0 : 1;
        }

        private static List<string> PlayTheCreatures()
        {
            Engine.Log.Clear();
            Engine.EnterPlayMode();
            new GameObject().AddComponent<BoidsDemo>();
            new GameObject().AddComponent<FishDemo>();
            Play(frames: 3);
            Engine.ExitPlayMode();

            Engine.EnterPlayMode();
            new GameObject().AddComponent<GrazingDemo>();
            Play(frames: 260);
            List<string> log = Engine.Log.ConvertAll(entry => entry.Message);
            Engine.ExitPlayMode();
            return log;
        }

        private static List<string> PlayTheHouse(SightMethod method)
        {
            Engine.Log.Clear();
            Engine.EnterPlayMode();
            new GameObject().AddComponent<HouseDemo>();
            Play(frames: 1);
            UnityEngine.Object.FindAnyObjectByType<SightObserver>()!.Method = method;
            Play(frames: 200);
            Engine.ExitPlayMode();
            return Engine.Log.ConvertAll(entry => entry.Message.Split(' ')[0]);
        }

        private static List<string> PlayOneArea(Discovery discovery, AreaShape shape)
        {
            Engine.Log.Clear();
            Engine.EnterPlayMode();
            var events = new List<string>();
            AreaTrigger area = new GameObject().AddComponent<AreaTrigger>();
            area.SetOutline(new Vector2[] { new(-2, -2), new(2, -2), new(0, 2) });
            area.SetPath(new Vector3[] { new(0, 2, -3), new(0, 1, 0), new(3, 0, 3) });
            area.gameObject.AddComponent<BoxCollider>().isTrigger = true;
            (area.Discovery, area.Shape, area.Tags) = (discovery, shape, new[] { "Untagged" });
            area.Entered += _ => events.Add("Enter");
            area.Exited += contact => events.Add(contact.Reason.ToString());

            GameObject body =
                discovery == Discovery.TrackedOnly ? new GameObject().AddComponent<TrackedBody>().gameObject : new GameObject();
            body.AddComponent<Rigidbody>();
            MeshCollider part = new GameObject().AddComponent<MeshCollider>();
            part.sharedMesh = new Mesh { vertices = new[] { Vector3.zero, Vector3.right, Vector3.up, Vector3.forward } };
            part.transform.SetParent(body.transform);
            foreach (float height in new[] { 0, 50, 0 })
            {
                part.transform.localPosition = Vector3.up * height;
                Play(frames: 3);
            }

            var found = new List<AreaTrigger>();
            SceneWorld.GetAreasAt(Vector3.zero, found);
            if (found.Count != 1 || !area.TryGetRandomPoint(1, out _))
            {
                events.Add("a point question failed");
            }
            Engine.ExitPlayMode();
            events.AddRange(Engine.Log.Select(entry => entry.Message));
            return events;
        }

        private static void Play(int frames)
        {
            for (int i = 0; i < frames; i++)
            {
                Engine.Frame();
            }
        }

        private static bool Check(string name, IEnumerable<string> events, string expected)
        {
            string actual = string.Join(" ", events);
            Console.WriteLine(actual == expected ? $"{name}: ok" : $"{name}: expected {expected}, but got {actual}");
            return actual == expected;
        }
    }
}
