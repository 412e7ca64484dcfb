namespace UnityEngine
{
    public sealed partial class AudioListener : Behaviour
    {
    }

    public sealed partial class AudioSource : Behaviour
    {
        public AudioClip? clip { get; set; }
        public bool loop { get; set; }
        public float volume { get; set; } = 1;
        public float spatialBlend { get; set; }
        public float dopplerLevel { get; set; } = 1;
        public float minDistance { get; set; } = 1;
        public float maxDistance { get; set; } = 500;
        public bool isPlaying { get; private set; }

        public void Play() => isPlaying = clip != null;
    }

    public sealed partial class AudioClip : Object
    {
        private AudioClip(int length) => samples = length;

        public int samples { get; }

        public static AudioClip Create(string name, int lengthSamples, int channels, int frequency, bool stream) =>
            new(lengthSamples) { name = name };

        public bool SetData(float[] data, int offsetSamples) => offsetSamples + data.Length <= samples;
    }
}
