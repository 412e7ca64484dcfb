#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>
    /// Builds a house: a hall, and north of it a study of three boxes with a swinging door and a window. The study's furniture
    /// changes whenever the player looks away. Watch the Scene view and the Console.
    /// </summary>
    public sealed class HouseDemo : MonoBehaviour
    {
        private const float Height = 3;
        private const float HalfWall = 0.1f;

        // Opposite corners, as X and Z, on the middles of the walls.
        private static readonly (Vector2 From, Vector2 To)[] StudyBoxes =
        {
            (new(-5, 0), new(3, 3)), (new(-5, 3), new(-2, 7)), (new(3, 0), new(5, 1.5f)),
        };

        private static readonly Vector2[] StudyCorners =
        {
            new(-0.6f, 0), new(-5, 0), new(-5, 7), new(-2, 7), new(-2, 5.5f),
        };

        private static readonly Vector2[] StudyCornersPastTheWindow =
        {
            new(-2, 4.5f), new(-2, 3), new(3, 3), new(3, 1.5f), new(5, 1.5f), new(5, 0), new(0.6f, 0),
        };

        private Transform level = null!;

        private void Start()
        {
            // One occluder on the root makes every solid collider under it block sight.
            level = Create("Level", transform).AddComponent<SightOccluder>().transform;
            BuildWalls();

            Room study = CreateStudy();
            study.Entrances = new[]
            {
                CreateEntrance("Doorway", new Vector3(0, 1.1f, 0), new Vector3(1.2f, 2.2f, 0)),
                CreateEntrance("Window", new Vector3(-2, 1.5f, 5), new Vector3(0, 1, 1)),
            };
            study.Visited += room => Debug.Log($"Visit {room.Visits}", room);
            study.Looked += room => Debug.Log($"Look {room.Looks}", room);
            study.AddRule(RoomCount.Looks, 3, room => Debug.Log("Was that there before?", room));

            RoomContentSwapper swapper = study.gameObject.AddComponent<RoomContentSwapper>();
            swapper.Contents = new[] { CreateFurniture("Desk", 1), CreateFurniture("Crates", 3), CreateFurniture("Pillars", 5) };
            swapper.SwapOnLookAway = true;
            swapper.Swapped += index => Debug.Log($"Swap to {swapper.Contents[index]!.name}", swapper);

            CreatePlayer();
            Light sun = Create("Sun", transform).AddComponent<Light>();
            (sun.type, sun.transform.localRotation) = (LightType.Directional, Quaternion.Euler(50, -30, 0));
        }

        private static GameObject Create(string childName, Transform parent, Vector3 position = default)
        {
            var child = new GameObject(childName);
            child.transform.SetParent(parent, false);
            child.transform.localPosition = position;
            return child;
        }

        private static void AddBlock(string blockName, Transform parent, Vector3 from, Vector3 to)
        {
            Transform block = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
            block.name = blockName;
            block.SetParent(parent, false);
            (block.localPosition, block.localScale) = ((from + to) / 2, Vector3.Max(from, to) - Vector3.Min(from, to));
        }

        /// <summary>A box over a line or a rectangle of the plan, half a wall wider all round.</summary>
        private static Bounds Raise(Vector2 from, Vector2 to, float bottom, float top)
        {
            var box = new Bounds(new Vector3(from.x, bottom, from.y), Vector3.zero);
            box.Encapsulate(new Vector3(to.x, top, to.y));
            return new Bounds(box.center, box.size + new Vector3(2 * HalfWall, 0, 2 * HalfWall));
        }

        private void BuildWalls()
        {
            AddSlab("Ground", new(-9, -9), new(9, 11), -0.2f, 0);
            AddWalls(StudyCorners);
            AddWalls(StudyCornersPastTheWindow);
            AddSlab("Lintel", new(-0.6f, 0), new(0.6f, 0), 2.2f, Height);
            AddSlab("Lintel", new(-2, 4.5f), new(-2, 5.5f), 2, Height);
            AddSlab("Sill", new(-2, 4.5f), new(-2, 5.5f), 0, 1);
            foreach ((Vector2 from, Vector2 to) in StudyBoxes)
            {
                AddSlab("Roof", from, to, Height, Height + 0.2f);
            }

            // The hall is open to the sky, and has a gateway in its south wall.
            AddWalls(new(-5, 0), new(-5, -5), new(2, -5));
            AddWalls(new(3.5f, -5), new(5, -5), new(5, 0));

            Transform hinge = Create("Door", level, new Vector3(-0.65f, 0, -HalfWall)).AddComponent<SwingingDoor>().transform;
            AddBlock("Leaf", hinge, Vector3.zero, new Vector3(1.3f, 2.25f, -0.05f));
        }

        private void AddWalls(params Vector2[] corners)
        {
            for (int i = 1; i < corners.Length; i++)
            {
                AddSlab("Wall", corners[i - 1], corners[i], 0, Height);
            }
        }

        private void AddSlab(string slabName, Vector2 from, Vector2 to, float bottom, float top)
        {
            Bounds box = Raise(from, to, bottom, top);
            AddBlock(slabName, level, box.min, box.max);
        }

        // The boxes take in the walls and the roof, because a camera that is inside a wall sees through it.
        private Room CreateStudy()
        {
            GameObject study = Create("Study", transform);
            foreach ((Vector2 from, Vector2 to) in StudyBoxes)
            {
                Bounds box = Raise(from, to, -0.2f, Height + 0.2f);
                BoxCollider part = study.AddComponent<BoxCollider>();
                (part.isTrigger, part.center, part.size) = (true, box.center, box.size);
            }

            Room room = study.AddComponent<Room>();
            (room.Area.Shape, room.Area.Discovery) = (AreaShape.Colliders, Discovery.TrackedOnly);
            return room;
        }

        private SightTarget CreateEntrance(string entranceName, Vector3 position, Vector3 size)
        {
            SightTarget entrance = Create(entranceName, transform, position).AddComponent<SightTarget>();
            entrance.Size = size;
            return entrance;
        }

        // Not under the level: furniture has no entrance to hide.
        private GameObject CreateFurniture(string setName, int pieces)
        {
            GameObject set = Create(setName, transform);
            for (int i = 0; i < pieces; i++)
            {
                var size = new Vector3(2f / pieces, 0.4f + 0.4f * pieces, 0.6f);
                var corner = new Vector3(-0.7f * pieces + 1.2f * i, 0, 2.2f);
                AddBlock(setName, set.transform, corner, corner + size);
            }
            return set;
        }

        private void CreatePlayer()
        {
            GameObject player = Create("Player", transform, new Vector3(1, 0, -3.5f));
            player.tag = "Player";
            player.AddComponent<TrackedBody>();
            player.AddComponent<HouseTour>();
            Create("Camera", player.transform, new Vector3(0, 1.6f, 0)).AddComponent<SightObserver>().Method = SightMethod.Exact;
        }
    }
}
