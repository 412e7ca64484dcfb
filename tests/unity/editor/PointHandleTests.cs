using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class PointHandleTests : EditorFixture
    {
        [SetUp]
        public void StartWithASquare() => MakeSquare();

        [Test]
        public void DraggingAPointMovesItAlone()
        {
            Scene.Drag(At(5, -5), At(8, -2));
            AssertPoints(Area.Outline, -5, -5, 8, -2, 5, 5, -5, 5);
        }

        [Test]
        public void ADraggedPointFollowsTheMouseOnATurnedAndMirroredObject()
        {
            Area.transform.rotation = Quaternion.Euler(0, 30, 15);
            Area.transform.localScale = new Vector3(-2, 1, 0.5f);
            Scene.Drag(Area.transform.TransformPoint(At(5, 5)), Area.transform.TransformPoint(At(3, 9)));
            AssertPoints(Area.Outline, -5, -5, 5, -5, 3, 9, -5, 5);
        }

        [Test]
        public void CtrlDraggingAPointSnapsItAndAddsNone()
        {
            Scene.Drag(At(5, 5), At(6.1f, 7.2f), Keys.Control);
            AssertPoints(Area.Outline, -5, -5, 5, -5, 6, 7.25f, -5, 5);
        }

        [Test]
        public void ADragBeyondTheLimitStillEndsAndCanBeUndone()
        {
            Area.transform.localScale = new Vector3(1e-5f, 1, 1);
            Scene.Drag(At(0, 5), At(500, 5));
            Assert.That(Warnings, Has.Some.Contains("is beyond"));
            UndoHistory.Undo();
            AssertSquare();
        }

        [Test]
        public void AltDragIsLeftToTheCamera()
        {
            Scene.Drag(At(5, 5), At(7, 7), Keys.Alt);
            Scene.Drag(At(0, 5), At(0, 7), Keys.Alt);
            AssertSquare();
        }

        [Test]
        public void AClickJustBesideAPointSelectsItAndChangesNothing()
        {
            Scene.Click(At(4.85f, 5));
            Assert.That(Inspector.ValueOf("Selected"), Is.EqualTo("Outline, point 2"));
            AssertSquare();
            Assert.That(UndoHistory.Names, Is.Empty);
        }

        [TestCase(Keys.None)]
        [TestCase(Keys.Control)]
        public void AClickOnAnEdgeInsertsAPointThere(Keys keys)
        {
            Scene.Click(At(5, 2), keys);
            AssertPoints(Area.Outline, -5, -5, 5, -5, 5, 2, 5, 5, -5, 5);
        }

        [Test]
        public void DraggingTheClosingEdgePullsANewLastPointOutOfIt()
        {
            Scene.Drag(At(-5, 1), At(-9, 2));
            AssertPoints(Area.Outline, -5, -5, 5, -5, 5, 5, -5, 5, -9, 2);
        }

        [Test]
        public void HoveringOverAnEdgeShowsWhereThePointWouldGo()
        {
            Scene.Hover(At(5, 2));
            AssertPoints(Drawn(StrokeKind.Dot), At(-5, -5), At(5, -5), At(5, 5), At(-5, 5), At(5, 2));
        }

        [Test]
        public void AnEdgeThatRunsBehindTheCameraCanBeClicked()
        {
            Scene.Camera = new SceneCamera(At(4, 0, 1), At(4, 5));
            Scene.Click(At(5, 3));
            AssertPoints(Area.Outline, -5, -5, 5, -5, 5, 3, 5, 5, -5, 5);
        }

        [Test]
        public void APointBehindTheCameraCannotBeClicked()
        {
            Scene.Camera = new SceneCamera(At(0, 0, 1), At(0, 5, 1));
            Scene.Click(At(5, -5));
            Assert.That(Session.Selection, Is.Empty);
        }

        [TestCase("SoftDelete")]
        [TestCase("Delete")]
        public void DeleteRemovesTheSelectedPointAndSparesTheObject(string command)
        {
            Scene.Click(At(5, -5));
            Scene.SendDelete(command);
            Assert.That(Area != null);
            AssertPoints(Area!.Outline, -5, -5, 5, 5, -5, 5);
        }

        [Test]
        public void BackspaceTakesBackOnePointAfterAnother()
        {
            CtrlClick(At(-9, 3), At(-9, -3));
            Scene.Press(KeyCode.Backspace);
            Scene.Press(KeyCode.Backspace);
            AssertSquare();
        }

        [Test]
        public void TheInspectorsButtonDeletesTheSelectedPoint()
        {
            Scene.Click(At(-5, -5));
            Inspector.Press("Delete Point");
            AssertPoints(Area.Outline, 5, -5, 5, 5, -5, 5);
        }

        [TestCase("escape")]
        [TestCase("reselect")]
        [TestCase("hide handles")]
        public void OnceThePointIsLetGoDeleteDestroysTheObjectAsUsual(string how)
        {
            Scene.Click(At(5, 5));
            switch (how)
            {
                case "escape":
                    Scene.Press(KeyCode.Escape);
                    break;
                case "reselect":
                    Session.Select(Area);
                    break;
                default:
                    Inspector.Edit("displayHandles", field => field.boolValue = false);
                    break;
            }

            Scene.SendDelete();
            Assert.That(Area == null);
        }

        [Test]
        public void WithDisplayHandlesOffNothingIsDrawnOrDragged()
        {
            Inspector.Edit("displayHandles", field => field.boolValue = false);
            Assert.That(Scene.DrawHandles(), Is.Empty);
            Scene.Drag(At(5, 5), At(7, 7));
            AssertSquare();
        }

        [Test]
        public void HandlesOfARaisedVolumeSitOnItsBottom()
        {
            (Area.Bottom, Area.Top) = (4, 6);
            Scene.Drag(At(5, 5, 4), At(6, 7, 4));
            AssertPoints(Area.Outline, -5, -5, 5, -5, 6, 7, -5, 5);
        }
    }
}
