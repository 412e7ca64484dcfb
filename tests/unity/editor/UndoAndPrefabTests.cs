using System;
using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class UndoAndPrefabTests : EditorFixture
    {
        [SetUp]
        public void StartWithASquare() => MakeSquare();

        [Test]
        public void EachGestureIsOneStepOfUndoAndOfRedo()
        {
            var states = new List<string> { Describe() };
            foreach (Action gesture in EveryGesture())
            {
                gesture();
                Assert.That(Describe(), Is.Not.EqualTo(states.Last()), $"gesture {states.Count}");
                states.Add(Describe());
            }

            foreach (string state in Enumerable.Reverse(states).Skip(1))
            {
                UndoHistory.Undo();
                Assert.That(Describe(), Is.EqualTo(state));
                Assert.DoesNotThrow(() => Scene.DrawHandles());
            }

            foreach (string state in states.Skip(1))
            {
                UndoHistory.Redo();
                Assert.That(Describe(), Is.EqualTo(state));
            }
        }

        [Test]
        public void StepsAreNamedForTheEditMenu()
        {
            CtrlClick(At(-9, 0));
            Scene.Drag(At(5, 0), At(7, 0));
            Scene.SendDelete();
            Assert.That(UndoHistory.Names, Is.EqualTo(new[] { "Add Area Point", "Insert Area Point", "Delete Area Point" }));
        }

        [Test]
        public void DeleteAfterAnUndoStillSparesTheObject()
        {
            CtrlClick(At(-9, 0));
            UndoHistory.Undo();
            Scene.SendDelete();
            AssertPoints(Area.Outline, -5, -5, 5, -5, 5, 5);
        }

        [Test]
        public void EachGestureOnAPrefabInstanceIsSavedWithTheSceneAndCanBeReverted()
        {
            var instance = new PrefabInstance(Area);
            string prefab = Describe();
            foreach (Action gesture in EveryGesture())
            {
                gesture();
                string edited = Describe();
                instance.ReloadScene();
                Assert.That(Describe(), Is.EqualTo(edited));
            }

            instance.Revert();
            Assert.That(Describe(), Is.EqualTo(prefab));
        }

        [Test]
        public void AnEditThatIsNoOverrideIsLostWithTheScene()
        {
            var instance = new PrefabInstance(Area);
            Area.SetOutline(Flat.Square(1));
            instance.ReloadScene();
            AssertSquare();
        }

        [Test]
        public void OnlyWhatWasDraggedIsOverriddenAndUndoTakesTheOverrideBack()
        {
            var instance = new PrefabInstance(Area);
            Scene.Drag(At(5, 5), At(6, 7));
            DragCone(Vector3.up, 1);
            Assert.That(instance.Overrides, Is.EquivalentTo(new[] { "outline.Array.data[2]", "top" }));
            UndoHistory.Undo();
            UndoHistory.Undo();
            Assert.That(instance.Overrides, Is.Empty);
        }

        private Action[] EveryGesture() => new Action[]
        {
            () => CtrlClick(At(-9, 0)),
            () => Scene.Drag(At(5, 5), At(6, 7)),
            () => Scene.Drag(At(0, -5), At(0, -8)),
            () => Scene.SendDelete(),
            () => Scene.Press(KeyCode.Backspace),
            () => DragCone(Vector3.up, 2),
            () => DragCone(Vector3.down, 2),
            () => Inspector.Edit("outline", list => list.GetArrayElementAtIndex(1).vector2Value = new Vector2(9, 9)),
            () => Inspector.Press("Add Hole"),
            () => CtrlClick(At(1, 1)),
            () => Inspector.Press("Remove Hole"),
            () => Inspector.Edit("shape", field => field.intValue = (int)AreaShape.Path),
            () => CtrlClick(At(2, 2)),
            () => DragCone(Vector3.right, 1),
            () => DragCone(Vector3.down, 1),
            () => DragCone(Vector3.up, 1),
            () => Inspector.Edit("shape", field => field.intValue = (int)AreaShape.Outline),
        };

        private string Describe()
        {
            string holes = string.Concat(Area.holes.Select(hole => $"[{string.Concat(hole.points)}]"));
            return $"{Area.Shape} {string.Concat(Area.Outline)} {holes} {Area.Bottom} {Area.Top} " +
                $"{string.Concat(Area.Path)} {Area.Width} {Area.Depth}";
        }
    }
}
