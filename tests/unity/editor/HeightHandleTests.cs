using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class HeightHandleTests : EditorFixture
    {
        [SetUp]
        public void StartWithASquare()
        {
            MakeSquare();
            (Area.Bottom, Area.Top) = (-1, 3);
        }

        [Test]
        public void TheConesMoveTheTopAndTheBottom()
        {
            DragCone(Vector3.up, 2);
            DragCone(Vector3.down, 0.5f);
            AssertHeights(-1.5f, 5);
            AssertSquare();
        }

        [Test]
        public void TheConesFollowTheMouseUnderAMirroredScale()
        {
            Area.transform.localScale = new Vector3(1, -2, 1);
            DragCone(Vector3.down, 4);
            AssertHeights(-1, 5);
        }

        [Test]
        public void TheTopStopsAtTheBottom()
        {
            DragCone(Vector3.up, -9);
            AssertHeights(-1, -1);
        }

        [Test]
        public void HeightsTypedTheWrongWayRoundArePutInOrderByADrag()
        {
            (Area.Bottom, Area.Top) = (3, -1);
            DragCone(Vector3.up, 1);
            AssertHeights(-1, 4);
        }

        [Test]
        public void TheConesStandAtTheSelectedPoint()
        {
            Scene.Click(At(5, 5));
            AssertPoints(System.Array.ConvertAll(Drawn(StrokeKind.Cone), cone => new Vector2(cone.x, cone.z)), 5, 5, 5, 5);
        }

        [Test]
        public void FromStraightAboveTheConesMakeWayForThePoint()
        {
            Scene.Camera = new SceneCamera(At(-5, -5, 30), At(-5, -5));
            Assert.That(Drawn(StrokeKind.Cone), Is.Empty);
        }

        private void AssertHeights(float bottom, float top) =>
            AssertPoints(new[] { new Vector2(Area.Bottom, Area.Top) }, bottom, top);
    }
}
