using System;
using System.Linq;
using AreaTriggers.Editor;
using NUnit.Framework;
using UnityEngine;
using static AreaTriggers.EditorTests.Flat;
using Random = System.Random;

namespace AreaTriggers.EditorTests
{
    public sealed class OutlineFillTests
    {
        [TestCase(true)]
        [TestCase(false)]
        public void TrapezoidsCoverEachFilledPointOnceAndNoOther(bool onGrid)
        {
            for (int seed = 0; seed < 150; seed++)
            {
                var random = new Random(seed);
                Vector2[][] rings = RandomRings(random, onGrid);
                var fill = new OutlineFill(rings);
                foreach (Vector2 probe in Scribble(random, 40, false))
                {
                    if (!IsNear(rings.Concat(fill.Trapezoids).SelectMany(Edges), probe, 1e-4f))
                    {
                        int covers = fill.Trapezoids.Count(trapezoid => Encloses(trapezoid, probe));
                        Assert.That(covers, Is.EqualTo(IsFilled(rings, probe) ? 1 : 0), $"seed {seed} at {probe}");
                    }
                }
            }
        }

        [TestCase(true)]
        [TestCase(false)]
        public void AWayCrossesTheBoundaryAnOddNumberOfTimesExactlyWhenItEntersOrLeaves(bool onGrid)
        {
            for (int seed = 0; seed < 150; seed++)
            {
                var random = new Random(seed);
                Vector2[][] rings = RandomRings(random, onGrid);
                var fill = new OutlineFill(rings);
                foreach ((Vector2 from, Vector2 to) in Edges(Scribble(random, 20, false)))
                {
                    int crossings = fill.Boundary.Count(line => Cross(line, (from, to)));
                    Assert.That(crossings % 2 == 1, Is.EqualTo(IsFilled(rings, from) != IsFilled(rings, to)), $"seed {seed}");
                }
            }
        }

        [Test]
        public void ARingHasALoopExactlyWhenTwoOfItsEdgesCross()
        {
            for (int seed = 0; seed < 300; seed++)
            {
                var random = new Random(seed);
                Vector2[] ring = Scribble(random, random.Next(3, 7), false);
                bool crosses = Edges(ring).Any(a => Edges(ring).Any(b => Cross(a, b)));
                Assert.That(Fill(ring).Coverage[0].LoopPoint != null, Is.EqualTo(crosses), $"seed {seed}");
            }
        }

        [Test]
        public void ACrossingThatLiesOnAPointIsFound() =>
            Assert.That(Fill(Ring(-2, -2, 0, 0, 1, 1, 1, -1, 0, 0, -2, 2)).Coverage[0].LoopPoint, Is.InRange(1, 3));

        [Test]
        public void AnOutlineDrawnTwiceOverIsFilledAndHasALoop()
        {
            OutlineFill fill = Fill(Square(1).Concat(Square(1)).ToArray());
            Assert.That(fill.Trapezoids.Sum(Area), Is.EqualTo(4));
            Assert.That(fill.Coverage[0].LoopPoint, Is.Not.Null);
        }

        [Test]
        public void RepeatedAndCollinearPointsAndASpurChangeNothing()
        {
            OutlineFill fill = Fill(Ring(0, 0, 0, 0, 0, 2, 1, 2, 2, 2, 2, 1, 5, 3, 2, 1, 2, 0, 0, 0));
            Assert.That(fill.Trapezoids.Sum(Area), Is.EqualTo(4));
            Assert.That(Length(fill), Is.EqualTo(8));
            Assert.That(fill.Coverage[0].LoopPoint, Is.Null);
        }

        [Test]
        public void AHoleThatSharesAnEdgeWithTheOutlineLeavesNoWallThere()
        {
            OutlineFill fill = Fill(Square(2), Ring(0, -2, 2, -2, 2, 2, 0, 2));
            Assert.That(fill.Trapezoids.Sum(Area), Is.EqualTo(8));
            Assert.That(Length(fill), Is.EqualTo(12));
        }

        [Test]
        public void AWindingRiverNeedsNoMoreTrapezoidsThanItHasPoints()
        {
            Vector2[] bank = Enumerable.Range(0, 1000).Select(i => new Vector2(i, 30 * MathF.Sin(i / 9f))).ToArray();
            Vector2[] river = bank.Concat(bank.Reverse().Select(point => point + new Vector2(0, 4))).ToArray();
            OutlineFill fill = Fill(river);
            Assert.That(fill.Trapezoids.Count, Is.AtMost(river.Length + 100));
            Assert.That(fill.Trapezoids.Sum(Area), Is.EqualTo(999 * 4).Within(0.1));
            Assert.That(fill.Coverage[0].LoopPoint, Is.Null);
        }

        private static OutlineFill Fill(params Vector2[][] rings) => new(rings);

        private static float Length(OutlineFill fill) => fill.Boundary.Sum(line => (line.To - line.From).magnitude);

        private static Vector2[][] RandomRings(Random random, bool onGrid) => Enumerable.Range(0, random.Next(1, 4))
            .Select(ring => Scribble(random, random.Next(ring == 0 ? 14 : 6), onGrid)).ToArray();

        private static bool Cross((Vector2 From, Vector2 To) a, (Vector2 From, Vector2 To) b) =>
            Side(a.From, a.To, b.From) * Side(a.From, a.To, b.To) < 0
            && Side(b.From, b.To, a.From) * Side(b.From, b.To, a.To) < 0;
    }
}
