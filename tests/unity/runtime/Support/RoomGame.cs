using NUnit.Framework;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>The target is the doorway of a room from z = 10 to 20. The camera starts with its back to it.</summary>
    public abstract class RoomGame : SightGame
    {
        protected static readonly Vector3 InTheRoom = new(0, 0, 15);

        protected Room Room { get; private set; } = null!;

        protected TrackedBody Player { get; private set; } = null!;

        [SetUp]
        public void BuildTheRoom()
        {
            Object.DestroyImmediate(Target.gameObject);
            Room = CreateRoom("Room", InTheRoom);
            Room.Entrances = new[] { CreateTarget("Doorway", Ahead) };
            Player = CreatePoint(Vector3.zero, "Player");
            Player.gameObject.tag = "Player";
            LookAway();
            Frames(1);
        }

        protected static Room CreateRoom(string name, Vector3 centre)
        {
            Room room = Create(name, centre).AddComponent<Room>();
            room.Area.SetOutline(new Vector2[] { new(-5, -5), new(5, -5), new(5, 5), new(-5, 5) });
            return room;
        }

        protected void LookIn() => Turn(Observer, 0);

        protected void LookAway() => Turn(Observer, 180);

        protected void Glance()
        {
            LookIn();
            Frames(1);
            LookAway();
            Frames(1);
        }
    }
}
