using System.Linq;
using NUnit.Framework;
using UnityDouble;
using UnityEngine;

namespace AreaTriggers.EditorTests
{
    public sealed class InspectorTests : EditorFixture
    {
        [TestCase(AreaShape.Outline, "shape showVolume displayHandles bottom top outline holes mode")]
        [TestCase(AreaShape.Path, "shape showVolume displayHandles width depth path mode")]
        [TestCase(AreaShape.Colliders, "shape mode")]
        public void OnlyTheChosenShapesFieldsShowAndEachShowsOnce(AreaShape shape, string first)
        {
            Inspector.Edit("shape", field => field.intValue = (int)shape);
            string[] fields = Inspector.Texts(RowKind.Field);
            Assert.That(fields.Take(first.Split().Length), Is.EqualTo(first.Split()));
            Assert.That(fields, Is.Unique.And.Contains("swept").And.Contains("onEntered"));
        }

        [TestCase(Discovery.Query, "queryLayers")]
        [TestCase(Discovery.TriggerCallbacks, "discoveryTriggers")]
        [TestCase(Discovery.TrackedOnly, "")]
        public void OnlyTheChosenDiscoverysFieldShows(Discovery discovery, string shown)
        {
            Inspector.Edit("discovery", field => field.intValue = (int)discovery);
            string[] optional = { "queryLayers", "discoveryTriggers" };
            Assert.That(string.Concat(Inspector.Texts(RowKind.Field).Intersect(optional)), Is.EqualTo(shown));
        }

        [Test]
        public void AnEditInTheInspectorKeepsWhatWasJustDoneInTheScene()
        {
            Inspector.Edit("top", field => field.floatValue = 9);
            CtrlClick(At(1, 2));
            Inspector.Edit("exitMargin", field => field.floatValue = 1);
            AssertPoints(Area.Outline, 1, 2);
            Assert.That((Area.Top, Area.ExitMargin), Is.EqualTo((9f, 1f)));
        }

        [Test]
        public void SeveralAreasAreEditedTogetherAndWarningsNameTheirObject()
        {
            MakeSquare();
            AreaTrigger lake = new GameObject("Lake").AddComponent<AreaTrigger>();
            Session.Select(Area, lake);
            Inspector.Edit("top", field => field.floatValue = 9);
            Assert.That((Area.Top, lake.Top), Is.EqualTo((9f, 9f)));
            AssertSquare();
            AssertWarning("Lake: The outline is empty");

            lake.Shape = AreaShape.Path;
            Assert.That(Inspector.Texts(RowKind.Field), Has.No.Member("top"));
        }

        [Test]
        public void ANewAreaSaysHowToDrawItUntilItIsDrawn()
        {
            AssertWarning("Ctrl-click");
            CtrlClick(At(0, 0), At(6, 0), At(0, 4));
            Assert.That(Warnings, Is.Empty);
        }

        [Test]
        public void AnOutlineInALineIsWarnedOf()
        {
            Area.SetOutline(Flat.Ring(0, 0, 1, 1, 3, 3));
            AssertWarning("The outline is empty: its points are in a line");
        }

        [Test]
        public void DraggingAPointAcrossAnEdgeWarnsOfTheCrossing()
        {
            MakeSquare();
            Scene.Drag(At(5, 5), At(-8, 0));
            AssertWarning("The outline crosses itself");
        }

        [TestCase("Hole 0 is empty until it has 3 points", new float[] { 0, 0, 1, 1 })]
        [TestCase("Hole 0 crosses itself", new float[] { 0, 0, 2, 2, 2, 0, 0, 2 })]
        [TestCase("Hole 0 is outside the outline", new float[] { 5, 0, 9, 0, 5, 4 })]
        [TestCase("The holes cover the whole outline", new float[] { -5, -5, 20, -5, -5, 20 })]
        public void ABadHoleIsNamed(string warning, float[] hole)
        {
            Area.SetOutline(Flat.Square(5), Flat.Ring(hole));
            AssertWarning(warning);
        }

        [TestCase(float.NaN)]
        [TestCase(float.PositiveInfinity)]
        [TestCase(-2e7f)]
        public void ANumberOutOfRangeIsAnErrorAndNothingIsDrawn(float number)
        {
            MakeSquare();
            Inspector.Edit("outline", list => list.GetArrayElementAtIndex(1).vector2Value = new Vector2(0, number));
            AssertWarning("is not a number, or is beyond");
            Assert.That(Scene.DrawGizmos(Area).Concat(Scene.DrawHandles()), Is.Empty);
        }

        [Test]
        public void ZeroScaleIsWarnedOf()
        {
            MakeSquare();
            Area.transform.localScale = new Vector3(1, 0, 1);
            AssertWarning("The scale is zero");
        }

        [Test]
        public void AFlatVolumeGetsAHintAndNoWarning()
        {
            MakeSquare();
            Area.Top = Area.Bottom;
            Assert.That(Warnings, Is.Empty);
            Assert.That(Inspector.Texts(RowKind.Hint).Single(), Contains.Substring("The bottom and the top are equal"));
        }

        [Test]
        public void APathThatGoesNowhereOrHasNoWidthIsWarnedOf()
        {
            Area.SetPath(new[] { At(1, 1), At(1, 1) });
            AssertWarning("The path is empty");
            Area.SetPath(new[] { At(1, 1), At(2, 1) });
            Area.Width = 0;
            AssertWarning("needs a width");
        }

        [Test]
        public void AnAreaOfCollidersWarnsUntilItHasOne()
        {
            Area.Shape = AreaShape.Colliders;
            AssertWarning("The area is empty");
            var wing = new GameObject("Wing");
            wing.AddComponent<BoxCollider>().transform.SetParent(Area.transform);
            Assert.That(Warnings, Is.Empty);
            wing.AddComponent<Rigidbody>();
            AssertWarning("The area is empty");
        }

        [Test]
        public void AnUnreadableMeshIsNamedBeforePlay()
        {
            var mesh = new Mesh { name = "Cave" };
            mesh.UploadMeshData(true);
            Area.Shape = AreaShape.Colliders;
            Area.gameObject.AddComponent<MeshCollider>().sharedMesh = mesh;
            AssertWarning("The mesh 'Cave' on 'River' cannot be read");
        }

        [Test]
        public void SettingsThatLetNobodyInAreWarnedOf()
        {
            MakeSquare();
            Area.Tags = new[] { "Player", "Plaier" };
            AssertWarning("no tag 'Plaier'");

            (Area.Tags, Area.Layers) = (new string[0], 0);
            AssertWarning("Layers is set to Nothing, so no body");

            (Area.Layers, Area.QueryLayers) = (1, 0);
            AssertWarning("Query Layers is set to Nothing");

            Area.Discovery = Discovery.TriggerCallbacks;
            Area.DiscoveryTriggers = new[] { new GameObject("Wall").AddComponent<BoxCollider>(), null! };
            AssertWarning("'Wall' does not have Is Trigger set");
        }

        private void AssertWarning(string part)
        {
            Assert.That(Warnings, Has.Length.EqualTo(1), string.Join("\n", Warnings));
            Assert.That(Warnings[0], Contains.Substring(part));
        }
    }
}
