#nullable enable
using UnityEngine;

namespace AreaTriggers.Samples
{
    /// <summary>Builds a U-shaped river and a sphere that circles through both of its arms. Watch the Console.</summary>
    public sealed class RiverDemo : MonoBehaviour
    {
        private static readonly Vector2[] Banks =
        {
            new(-10, 9), new(-6, 9), new(-6, -9), new(-3, -12), new(3, -12), new(6, -9), new(6, 9), new(10, 9),
            new(10, -11), new(5, -16), new(-5, -16), new(-10, -11),
        };

        private void Start()
        {
            AreaTrigger river = Create("River").AddComponent<AreaTrigger>();
            river.SetOutline(Banks);
            river.gameObject.AddComponent<RiverLog>();
            AddSound(river);

            // An ordinary Rigidbody: the river finds it with no set-up.
            GameObject sphere = GameObject.CreatePrimitive(PrimitiveType.Sphere);
            sphere.transform.SetParent(transform, false);
            sphere.transform.localPosition = new Vector3(0, 0.5f, 8);
            sphere.AddComponent<Circler>();
            sphere.AddComponent<AudioListener>();

            AddScenery();
        }

        // Noise with its high notes taken off sounds enough like water.
        private static AudioClip CreateWaterClip()
        {
            const int sampleRate = 22050;
            var random = new System.Random(1);
            var samples = new float[2 * sampleRate];
            for (int i = 1; i < samples.Length; i++)
            {
                samples[i] = 0.9f * samples[i - 1] + 0.2f * ((float)random.NextDouble() - 0.5f);
            }

            var clip = AudioClip.Create("Water", samples.Length, 1, sampleRate, false);
            clip.SetData(samples, 0);
            return clip;
        }

        private void AddSound(AreaTrigger river)
        {
            GameObject speaker = Create("River Sound");
            AreaSound sound = speaker.AddComponent<AreaSound>();
            (sound.Area, sound.FadeDistance) = (river, 10);

            AudioSource source = speaker.GetComponent<AudioSource>();
            (source.clip, source.loop) = (CreateWaterClip(), true);
            source.Play();
        }

        // An area draws nothing in the Game view, so thin bars mark the banks.
        private void AddScenery()
        {
            for (int i = 0; i < Banks.Length; i++)
            {
                Vector2 from = Banks[i], to = Banks[(i + 1) % Banks.Length], middle = (from + to) / 2;
                Transform bar = GameObject.CreatePrimitive(PrimitiveType.Cube).transform;
                Destroy(bar.GetComponent<Collider>());
                bar.name = "Bank";
                bar.SetParent(transform, false);
                bar.localPosition = new Vector3(middle.x, 0, middle.y);
                bar.localRotation = Quaternion.Euler(0, Mathf.Atan2(to.x - from.x, to.y - from.y) * Mathf.Rad2Deg, 0);
                bar.localScale = new Vector3(0.2f, 0.1f, Vector2.Distance(from, to));
            }

            Transform view = Create("Camera").AddComponent<Camera>().transform;
            (view.localPosition, view.localRotation) = (new Vector3(0, 28, -16), Quaternion.Euler(66, 0, 0));

            Light sun = Create("Sun").AddComponent<Light>();
            (sun.type, sun.transform.localRotation) = (LightType.Directional, Quaternion.Euler(50, -30, 0));
        }

        private GameObject Create(string childName)
        {
            var child = new GameObject(childName);
            child.transform.SetParent(transform, false);
            return child;
        }
    }
}
