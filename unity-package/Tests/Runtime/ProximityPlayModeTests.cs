#nullable enable
using System.Collections;
using NUnit.Framework;
using UnityEngine;
using UnityEngine.TestTools;

namespace AreaTriggers.PlayModeTests
{
    /// <summary>Checks what sensors and flocks assume of ray casts and jobs. Run these in Unity's Test Runner.</summary>
    public sealed class ProximityPlayModeTests
    {
        private Transform root = null!;

        [SetUp]
        public void CreateARoot() => root = new GameObject("Test").transform;

        [TearDown]
        public void DestroyEverything() => Object.DestroyImmediate(root.gameObject);

        [UnityTest]
        public IEnumerator A_guard_senses_a_character_until_a_wall_comes_between()
        {
            ProximitySensor guard = Add<CapsuleCollider>(0).gameObject.AddComponent<ProximitySensor>();
            guard.Blockers = Physics.DefaultRaycastLayers;
            GameObject intruder = Add<CharacterController>(4).gameObject;
            yield return new WaitForFixedUpdate();
            yield return new WaitForFixedUpdate();
            Assert.That(guard.Contains(intruder));

            Add<BoxCollider>(2);
            yield return new WaitForFixedUpdate();
            yield return new WaitForFixedUpdate();
            Assert.That(guard.IsOccupied, Is.False);
        }

        [UnityTest]
        public IEnumerator A_flock_drops_a_destroyed_member_and_moves_the_other()
        {
            Flock flock = Add<Flock>(0);
            Transform doomed = Add<TrackedBody>(50).transform, fish = Add<TrackedBody>(0).transform;
            flock.Add(doomed, Vector3.left);
            flock.Add(fish, Vector3.right);
            Object.DestroyImmediate(doomed.gameObject);
            yield return null;
            yield return null;
            Assert.That(flock.Members.Count, Is.EqualTo(1));
            Assert.That(fish.position.x, Is.GreaterThan(0));
            Assert.That(fish.forward.x, Is.EqualTo(1).Within(1e-3));
        }

        private T Add<T>(float z) where T : Component
        {
            var child = new GameObject(typeof(T).Name);
            child.transform.SetParent(root, false);
            child.transform.localPosition = Vector3.forward * z;
            return child.AddComponent<T>();
        }
    }
}
