#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Walks the player into the study and out again, in time with its door. Disable it to move them yourself.</summary>
    public sealed class HouseTour : MonoBehaviour
    {
        // Where the player is and faces at each time. The last stop is the first again, one turn on.
        private static readonly (float Seconds, Vector2 Place, float Heading)[] Stops =
        {
            (0, new(1, -3.5f), -10), (2, new(1, -3.5f), -10), (3, new(1, -3.5f), 170), (4, new(1, -3.5f), -10),
            (9.5f, new(0.1f, -2), 0), (11.5f, new(0, 1.5f), 0), (14, new(-3.5f, 1.5f), -30), (16, new(-3.5f, 2), 90),
            (19, new(0, 1.5f), 180), (21.5f, new(0.1f, -2), 180), (24, new(1, -3.5f), 180), (27, new(1, -3.5f), 350),
        };

        private float seconds;

        private void Update()
        {
            seconds = (seconds + Time.deltaTime) % Stops[Stops.Length - 1].Seconds;
            int next = 1;
            while (Stops[next].Seconds < seconds)
            {
                next++;
            }

            var (from, to) = (Stops[next - 1], Stops[next]);
            float share = (seconds - from.Seconds) / (to.Seconds - from.Seconds);
            Vector2 place = Vector2.Lerp(from.Place, to.Place, share);
            transform.localPosition = new Vector3(place.x, 0, place.y);
            transform.localRotation = Quaternion.Euler(0, from.Heading + (to.Heading - from.Heading) * share, 0);
        }
    }
}
