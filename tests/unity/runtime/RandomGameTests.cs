using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;
using Object = UnityEngine.Object;
using Random = System.Random;

namespace AreaTriggers.Tests
{
    /// <summary>Games of random edits, between steps and from handlers, checked against plain geometry.</summary>
    public sealed class RandomGameTests : Game
    {
        private readonly List<AreaTrigger> areas = new();
        private readonly List<SphereCollider> balls = new();
        private Random random = new();
        private bool handlersMeddle;

        [Test]
        public void Events_pair_up_and_occupants_are_right([NUnit.Framework.Range(1, 12)] int seed)
        {
            random = new Random(seed);
            areas.Clear();
            balls.Clear();
            int occupantsChecked = 0;
            for (int round = 0; round < 60; round++)
            {
                handlersMeddle = true;
                for (int i = 0; i < 6; i++)
                {
                    Meddle();
                    Meddle();
                    Engine.Frame();
                }

                handlersMeddle = false;
                Frames(2);
                foreach (AreaTrigger area in areas.Where(each => each != null))
                {
                    List<GameObject> expected =
                        balls.Where(ball => IsInside(ball, area)).Select(ball => ball.gameObject).ToList();
                    Assert.That(
                        area.Occupants.Select(each => each.GameObject).ToList(), Is.EquivalentTo(expected), $"round {round}");
                    occupantsChecked += expected.Count;
                }
            }
            Assert.That(occupantsChecked, Is.GreaterThan(50));
        }

        // Places are whole metres and radii end in .3, so no ball is ever on the edge.
        private static bool IsInside(SphereCollider ball, AreaTrigger area)
        {
            if (ball == null || !ball.enabled || !ball.gameObject.activeSelf || !area.isActiveAndEnabled)
            {
                return false;
            }

            bool counts = (area.Layers & (1 << ball.gameObject.layer)) != 0
                && (area.Discovery != Discovery.TrackedOnly || ball.TryGetComponent(out TrackedBody _));
            Vector3 local = ball.transform.position - area.transform.position;
            float DistanceToArm(float x, float z) =>
                new Vector2(local.x - Mathf.Clamp(local.x, 0, x), local.z - Mathf.Clamp(local.z, 0, z)).magnitude;
            return counts && Math.Min(DistanceToArm(20, 4), DistanceToArm(4, 20)) < ball.radius;
        }

        private static void Toggle(GameObject gameObject) => gameObject.SetActive(!gameObject.activeSelf);

        private Vector3 Anywhere(int reach) => new(random.Next(-3, reach), 0, random.Next(-3, reach));

        private void Meddle()
        {
            areas.RemoveAll(area => area == null);
            balls.RemoveAll(ball => ball == null);
            while (areas.Count < 3)
            {
                AddArea();
            }
            while (balls.Count < 12)
            {
                balls.Add(CreateBall(Anywhere(12), tracked: random.Next(2) == 0));
                balls[^1].radius = 0.3f;
            }

            AreaTrigger area = areas[random.Next(areas.Count)];
            SphereCollider ball = balls[random.Next(balls.Count)];
            Action[] edits =
            {
                () => ball.transform.position = Anywhere(12),
                () => ball.transform.position = Anywhere(40),
                () => ball.enabled = random.Next(3) > 0,
                () => ball.radius = random.Next(3) + 0.3f,
                () => ball.gameObject.layer = random.Next(2),
                () => Toggle(ball.gameObject),
                () => Array.ForEach(new[] { ball.gameObject, ball.gameObject }, Toggle),
                () => Object.Destroy(ball.gameObject),
                () => Object.DestroyImmediate(ball.gameObject),
                () => area.transform.position = Anywhere(4),
                () => area.enabled = random.Next(3) > 0,
                () => area.gameObject.SetActive(random.Next(3) > 0),
                () => area.Layers = random.Next(1, 4),
                () => area.Discovery = (Discovery)random.Next(3),
                () => area.Swept = !area.Swept,
                () => Object.DestroyImmediate(random.Next(2) == 0 ? area.gameObject : (Object)area),
            };
            edits[random.Next(edits.Length)]();
        }

        private void AddArea()
        {
            AreaTrigger area = CreateArea("Random");
            area.Entered += _ => MeddleNowAndThen();
            area.Stayed += _ => MeddleNowAndThen();
            area.Exited += _ => MeddleNowAndThen();
            area.OccupiedChanged += _ => MeddleNowAndThen();
            Record(area);
            areas.Add(area);
        }

        private void MeddleNowAndThen()
        {
            if (handlersMeddle && random.Next(5) == 0)
            {
                Meddle();
            }
        }
    }
}
