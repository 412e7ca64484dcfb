using System.Collections.Generic;
using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEditor;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    /// <summary>A camera at the origin, and a target of 2 m by 2 m at z = 10.</summary>
    public sealed class SightEditorTests : EditorFixture
    {
        private SightObserver observer = null!;
        private SightTarget target = null!;

        private string[] Fields => Inspector.Texts(RowKind.Field);

        [SetUp]
        public void BuildTheSet()
        {
            MakeSquare();
            observer = Add<SightObserver>("Camera", At(0, 0));
            target = Add<SightTarget>("Doorway", At(0, 10));
            target.Size = new Vector3(2, 2, 0);
        }

        [Test]
        public void AnExactObserverHasNoSpacingAndWarnsUntilThereIsAnOccluder()
        {
            Session.Select(observer);
            Assert.That(Fields, Has.Member("spacing"));
            Assert.That(Warnings, Is.Empty);

            Inspector.Edit("method", method => method.intValue = (int)SightMethod.Exact);
            Assert.That(Fields, Has.No.Member("spacing"));
            Assert.That(Warnings.Single(), Contains.Substring("no Sight Occluder"));
            AddWall(0);
            Assert.That(Warnings, Is.Empty);
        }

        [Test]
        public void ATargetTakesTheBoxColliderThatItIsAddedToAndWarnsWithoutOne()
        {
            BoxCollider box = target.gameObject.AddComponent<BoxCollider>();
            Engine.SendMessage(target, "Reset");
            Session.Select(target);
            Assert.That(Fields, Has.No.Member("size"));
            Assert.That(Warnings, Is.Empty);

            Object.DestroyImmediate(box);
            Assert.That(Warnings.Single(), Contains.Substring("no box collider"));
        }

        [Test]
        public void ATargetSaysThatADoorUnderItDoesNotHideIt()
        {
            Add<BoxCollider>("Door", At(0, 10)).transform.SetParent(target.transform);
            Session.Select(target);
            Assert.That(Inspector.Texts(RowKind.Hint).Single(), Contains.Substring("'Door'"));
        }

        [Test]
        public void InPlayModeATargetShowsItsStateAndTakesEdits()
        {
            Engine.EnterPlayMode();
            Session.Select(target);
            Engine.Frame();
            Assert.That(Inspector.ValueOf("Seen"), Is.EqualTo("Yes"));
            Inspector.Edit("size", size => size.vector3Value = Vector3.zero);
            Engine.Frame();
            Assert.That(Inspector.ValueOf("Seen"), Is.EqualTo("No"));
            Assert.That(Warnings.Single(), Contains.Substring("size is 0"));
        }

        [Test]
        public void GizmosOutlineATargetAndAnOccludersColliders()
        {
            target.transform.localScale = new Vector3(2, 1, 1);
            AssertPoints(Span(Scene.DrawGizmos(target)), At(-2, 10, -1), At(2, 10, 1));

            SightOccluder wall = AddWall(3);
            Session.Select(wall);
            AssertPoints(Span(Scene.DrawGizmos(wall)), At(1, 4.9f, -2), At(5, 5.1f, 2));
        }

        [TestCase(SightMethod.Physics, 6, 7), TestCase(SightMethod.Sampled, 6, 7), TestCase(SightMethod.Exact, 1, 0)]
        public void LinesAreGreenWhereClearAndRedWhereBlocked(SightMethod method, int clear, int blocked)
        {
            (observer.Method, observer.Spacing) = (method, 0.5f);
            AddWall(1.9f);
            Engine.EnterPlayMode();
            Engine.Frame();

            List<Stroke> lines = Scene.DrawGizmos(target).Skip(1).ToList();
            Vector3[] Ends(bool green) => lines
                .Where(line => line.Color.g > line.Color.r == green)
                .SelectMany(line => line.Points.Where(end => end.z > 9))
                .ToArray();
            Assert.That((Ends(true).Length, Ends(false).Length), Is.EqualTo((clear, blocked)));
            Assert.That(Ends(true).All(end => end.x < 0));

            target.showLines = false;
            Assert.That(Scene.DrawGizmos(target).Count, Is.EqualTo(1));
        }

        [Test]
        public void ARoomWarnsOfAllThatCouldShowASwap()
        {
            Room room = Area.gameObject.AddComponent<Room>();
            Session.Select(room);
            Assert.That(Warnings[0], Contains.Substring("no entrances"));
            room.Entrances = new[] { target };
            Assert.That(Warnings.Single(), Contains.Substring("'Camera' may miss"));
            observer.Method = SightMethod.Exact;
            Assert.That(Warnings, Is.Empty);
            AssertPoints(Scene.DrawGizmos(room).Single().Points, At(0, 0), At(0, 10));

            Object.DestroyImmediate(observer);
            Assert.That(Warnings.Single(), Contains.Substring("No camera"));
        }

        [TestCase(RoomCount.Looks, 3, RuleRepeat.Once, "on the 3rd look")]
        [TestCase(RoomCount.Looks, 0, RuleRepeat.Once, "on the 1st look")]
        [TestCase(RoomCount.Visits, 12, RuleRepeat.FromThenOn, "on every visit from the 12th")]
        [TestCase(RoomCount.Visits, 22, RuleRepeat.EveryMultiple, "on every 22nd visit")]
        [TestCase(RoomCount.Looks, 1, RuleRepeat.EveryMultiple, "on every look")]
        public void ARuleIsReadBackInWords(RoomCount count, int number, RuleRepeat repeat, string words)
        {
            Session.Select(Area.gameObject.AddComponent<Room>());
            Inspector.Edit("rules", rules =>
            {
                rules.arraySize = 1;
                SerializedProperty rule = rules.GetArrayElementAtIndex(0);
                rule.FindPropertyRelative("count").intValue = (int)count;
                rule.FindPropertyRelative("number").intValue = number;
                rule.FindPropertyRelative("repeat").intValue = (int)repeat;
            });
            Assert.That(Inspector.Texts(RowKind.Hint).Single(), Is.EqualTo($"Rule 1: {words}."));
        }

        [Test]
        public void ASwapperNeedsARoomThatIsNotAmongItsContents()
        {
            RoomContentSwapper swapper = Add<RoomContentSwapper>("Swapper", At(0, 0));
            Session.Select(swapper);
            Assert.That(Warnings.Single(), Contains.Substring("no room"));
            swapper.Room = Area.gameObject.AddComponent<Room>();
            Assert.That(Warnings, Is.Empty);
            swapper.Contents = new[] { null, Area.gameObject };
            Assert.That(Warnings.Single(), Contains.Substring("'River' out would switch off"));
        }

        [TestCase(false), TestCase(true)]
        public void ABakedMeshIsSavedOnAPrefabInstanceAndBlocksInPlayMode(bool convex)
        {
            (SightOccluder statue, _) = SelectUnreadableStatue(convex);
            var instance = new PrefabInstance(statue);
            Assert.That(Warnings.Single(), Contains.Substring("'Slab'"));
            Inspector.Press("Bake Meshes");
            instance.ReloadScene();
            Assert.That(Warnings, Is.Empty);

            observer.Method = SightMethod.Exact;
            Engine.EnterPlayMode();
            Engine.Frame();
            Assert.That(observer.GetVisibleFraction(target), Is.EqualTo(0.5f).Within(0.01f));
            Assert.That(Engine.Log, Is.Empty);
        }

        [Test]
        public void ABakeCanBeUndoneAndIsStaleOnceTheMeshChanges()
        {
            (_, Mesh mesh) = SelectUnreadableStatue(convex: false);
            Inspector.Press("Bake Meshes");
            UndoHistory.Undo();
            Assert.That(Warnings.Length, Is.EqualTo(1));
            UndoHistory.Redo();
            Assert.That(Warnings, Is.Empty);
            mesh.vertices = mesh.vertices.Select(vertex => vertex * 2).ToArray();
            Assert.That(Warnings.Length, Is.EqualTo(1));
        }

        private static T Add<T>(string name, Vector3 position) where T : Component
        {
            var created = new GameObject(name);
            created.transform.position = position;
            return created.AddComponent<T>();
        }

        private static SightOccluder AddWall(float x)
        {
            BoxCollider wall = Add<BoxCollider>("Wall", At(x, 5));
            wall.size = new Vector3(4, 4, 0.2f);
            return wall.gameObject.AddComponent<SightOccluder>();
        }

        private static Vector3[] Span(IEnumerable<Stroke> strokes)
        {
            List<Vector3> points = strokes.SelectMany(stroke => stroke.Points).ToList();
            return new[] { points.Aggregate(Vector3.Min), points.Aggregate(Vector3.Max) };
        }

        /// <summary>It hides the half of the target on one side of its diagonal, where its bounding box would hide all.</summary>
        private (SightOccluder, Mesh) SelectUnreadableStatue(bool convex)
        {
            var mesh = new Mesh
            {
                name = "Slab",
                vertices = new[] { At(-2, 0, -2), At(2, 0, 2), At(2, 0, -2), At(1, 0.1f, -1) },
                triangles = new[] { 0, 1, 2, 0, 1, 3 },
            };
            mesh.UploadMeshData(markNoLongerReadable: true);
            MeshCollider statue = Add<MeshCollider>("Statue", At(0, 5));
            (statue.sharedMesh, statue.convex) = (mesh, convex);
            SightOccluder occluder = statue.gameObject.AddComponent<SightOccluder>();
            Session.Select(occluder);
            return (occluder, mesh);
        }
    }
}
