using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class HoleEditingTests : EditorFixture
    {
        [SetUp]
        public void CutATriangleOutOfASquare()
        {
            MakeSquare();
            Inspector.Press("Add Hole");
            CtrlClick(At(-2, -2), At(2, -2), At(0, 2));
        }

        [Test]
        public void AfterAddHoleCtrlClicksDrawTheHole()
        {
            AssertPoints(Area.GetHole(0), -2, -2, 2, -2, 0, 2);
            AssertSquare();
            Assert.That(Warnings, Is.Empty);
        }

        [Test]
        public void ASecondHoleStartsEmptyAndMayStartOnTheOutline()
        {
            Inspector.Press("Add Hole");
            CtrlClick(At(5, 0), At(5, 5));
            AssertPoints(Area.GetHole(1), 5, 0, 5, 5);
            AssertSquare();
        }

        [TestCase(true)]
        [TestCase(false)]
        public void ThePopupOrAClickOnOneOfItsPointsGoesBackToTheOutline(bool byPopup)
        {
            if (byPopup)
            {
                Inspector.Choose("Add Points To", "Outline");
            }
            else
            {
                Scene.Click(At(5, 5));
            }

            CtrlClick(At(-9, 0));
            AssertPoints(Area.Outline, -5, -5, 5, -5, 5, 5, -5, 5, -9, 0);
        }

        [Test]
        public void AHolesPointsMoveAndInsertLikeTheOutlines()
        {
            Scene.Drag(At(2, -2), At(3, -2));
            Scene.Drag(At(0, -2), At(0, -3));
            AssertPoints(Area.GetHole(0), -2, -2, 0, -3, 3, -2, 0, 2);
        }

        [Test]
        public void AHoleGoesWithItsLastPoint()
        {
            for (int i = 0; i < 3; i++)
            {
                Scene.SendDelete();
            }

            Assert.That(Area.HoleCount, Is.EqualTo(0));
            AssertSquare();
        }

        [Test]
        public void RemoveHoleRemovesTheOneBeingEdited()
        {
            Inspector.Press("Add Hole");
            CtrlClick(At(4, 4));
            Inspector.Choose("Add Points To", "Hole 0");
            Inspector.Press("Remove Hole");
            Assert.That(Area.HoleCount, Is.EqualTo(1));
            AssertPoints(Area.GetHole(0), 4, 4);
        }

        [Test]
        public void WhenTheListDropsTheHoleBeingEditedClicksGoToTheOutline()
        {
            Inspector.Edit("holes", list => list.ClearArray());
            Assert.That(Inspector.Texts(RowKind.Button), Is.EqualTo(new[] { "Add Hole" }));
            CtrlClick(At(-9, 0));
            Assert.That(Area.Outline.Count, Is.EqualTo(5));
        }
    }
}
