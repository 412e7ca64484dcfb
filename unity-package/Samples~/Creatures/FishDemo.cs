#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>A school of fish swims the length of a tank and back, parts round the capsules, and joins again.</summary>
    public sealed class FishDemo : MonoBehaviour
    {
        private const float SecondsPerLength = 14;

        private static readonly Vector2[] Tank = { new(-36, -14), new(36, -14), new(36, 14), new(-36, 14) };
        private static readonly Vector3[] Capsules = { new(0, 0, 0), new(3, 0, -8), new(3, 0, 8) };

        [SerializeField, Min(0), Tooltip("How many fish there are.")]
        private int count = 2000;

        private Transform lure = null!;
        private float seconds;

        private void Start()
        {
            // With scene reload off, a field keeps its value from the last Play.
            seconds = 0;

            Stage.AddView(transform, distance: 50);

            // One occluder on their parent makes all the capsules obstacles.
            Transform obstacles = Stage.Create("Obstacles", transform).AddComponent<SightOccluder>().transform;
            foreach (Vector3 place in Capsules)
            {
                Stage.CreateSolid("Capsule", PrimitiveType.Capsule, obstacles, place, new Vector3(4, 7, 4));
            }

            // A disabled area raises no events and costs nothing, but it still holds a flock.
            AreaTrigger tank = Stage.Create("Tank", transform).AddComponent<AreaTrigger>();
            tank.SetOutline(Tank);
            (tank.Bottom, tank.Top, tank.enabled) = (-5, 5, false);

            lure = Stage.Create("Lure", transform).transform;
            Flock school = Stage.Create("School", transform).AddComponent<Flock>();
            (school.Area, school.Goal, school.Radius, school.SeparationRadius) = (tank, lure, 3, 0.8f);

            var random = new System.Random(1);
            var start = new Bounds(new Vector3(-22, 0, 0), new Vector3(16, 7, 12));
            for (int i = 0; i < count; i++)
            {
                Transform fish = Stage.CreateDart("Fish", transform, start, random);
                school.Add(fish, fish.forward);
            }
        }

        private void Update()
        {
            seconds += Time.deltaTime;
            lure.localPosition = Vector3.right * ((int)(seconds / SecondsPerLength) % 2 == 0 ? 26 : -26);
        }
    }
}
