using NUnit.Framework;
using UnityEngine;

namespace AreaTriggers.Tests
{
    public sealed class BlockerTests : SensorGame
    {
        [SetUp]
        public void LetEverythingBlock() => Sensor.Blockers = ~0;

        [TestCase(BlockedBy.Physics), TestCase(BlockedBy.Occluders)]
        public void A_wall_hides_a_body_while_it_is_in_the_way_and_on_a_blocking_layer(BlockedBy blockedBy)
        {
            BoxCollider wall = CreateWall(blockedBy);
            CreateBall(Ahead);
            Sense();
            Assert.That(Sensor.IsOccupied, Is.False);
            SenseAfterMove(wall, FarAway, "Enter ball");
            SenseAfterMove(wall, Ahead / 2, "Left ball");
            Assert.That(Sensed.Stays, Is.EqualTo(0));

            (wall.gameObject.layer, Sensor.Blockers) = (4, ~(1 << 4));
            Sense("Enter ball");
            Sensor.Blockers = ~0;
            Sense("Left ball");
            Sensor.Blockers = 0;
            Sense("Enter ball");
        }

        [TestCase(BlockedBy.Physics), TestCase(BlockedBy.Occluders)]
        public void A_head_above_the_wall_gives_a_body_away(BlockedBy blockedBy)
        {
            CreateWall(blockedBy);
            Collider head = Create("head", Vector3.up, CreateBall(Ahead)).AddComponent<SphereCollider>();
            Sense();
            SenseAfterMove(head, Ahead + Vector3.up * 5, "Enter ball");
        }

        [TestCase(BlockedBy.Physics), TestCase(BlockedBy.Occluders)]
        public void One_that_comes_into_view_in_the_margin_has_not_entered(BlockedBy blockedBy)
        {
            CreateWall(blockedBy);
            Sensor.ExitMargin = 5;
            SphereCollider ball = CreateBall(Ahead);
            Sense();
            SenseAfterMove(ball, Vector3.right * 12);
            SenseAfterMove(ball, Vector3.right * 9, "Enter ball");
            SenseAfterMove(ball, Vector3.right * 12);
        }

        [Test]
        public void Switching_what_blocks_makes_an_event_only_where_the_answer_changes()
        {
            CreateWall();
            CreateBall(Ahead, "hidden");
            CreateBall(Behind, "plain");
            Sense("Enter plain");
            Sensor.BlockedBy = BlockedBy.Occluders;
            Sense("Enter hidden");
            Sensor.BlockedBy = BlockedBy.Physics;
            Sense("Left hidden");
        }

        [Test]
        public void Triggers_and_any_number_of_colliders_of_either_side_do_not_block()
        {
            SphereCollider ball = CreateBall(Ahead);
            CreateWall().isTrigger = true;
            for (int i = 0; i < 40; i++)
            {
                Create("plate", Vector3.forward * 2, Sensor).AddComponent<BoxCollider>();
            }
            Create("shield", Vector3.back, ball).AddComponent<BoxCollider>();
            Sense("Enter ball");
            CreateWall();
            Sense("Left ball");
        }

        [Test]
        public void The_floor_that_a_point_stands_on_does_not_hide_it()
        {
            Create("floor", Vector3.down * 0.5f).AddComponent<BoxCollider>().size = new Vector3(50, 1, 50);
            Sensor.Eye = Create("eye", Vector3.up * 2, Sensor).transform;
            TrackedBody point = CreatePoint(Ahead);
            Sense("Enter point");
            SenseAfterMove(point, Ahead + Vector3.down * 0.1f, "Left point");
            SenseAfterMove(point, Sensor.Eye.position, "Enter point");
        }

        [Test]
        public void One_that_hides_exits_before_one_that_arrives_enters()
        {
            CreateWall();
            TrackedBody first = CreatePoint(Behind, "first");
            Sense("Enter first");
            CreatePoint(Behind, "second");
            SenseAfterMove(first, Ahead, "Left first", "Enter second");
        }

        [TestCase("guard"), TestCase("eye"), TestCase("others")]
        public void A_handler_may_destroy_what_the_other_lines_need(string victim)
        {
            Sensor.Eye = Create("eye", default, Sensor).transform;
            GameObject[] balls = { CreateBall(Ahead).gameObject, CreateBall(Behind).gameObject };
            bool done = false;
            Sensor.Entered += contact =>
            {
                if (!done)
                {
                    done = true;
                    GameObject other = balls[contact.GameObject == balls[0] ? 1 : 0];
                    Object.DestroyImmediate(
                        victim == "guard" ? Sensor.gameObject : victim == "eye" ? Sensor.Eye.gameObject : other);
                }
            };
            Sense(victim switch
            {
                "guard" => new[] { "Enter ball", "Removed ball" },
                "eye" => new[] { "Enter ball", "Enter ball" },
                _ => new[] { "Enter ball" },
            });
            Sense();
        }

        private BoxCollider CreateWall(BlockedBy blockedBy)
        {
            Sensor.BlockedBy = blockedBy;
            BoxCollider wall = CreateWall();
            if (blockedBy == BlockedBy.Occluders)
            {
                wall.gameObject.AddComponent<SightOccluder>();
            }
            return wall;
        }
    }
}
