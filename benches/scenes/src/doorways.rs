//! Observers that walk through a square grid of rooms and look for its doors: `doorways`.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use glam::{Quat, Vec3};

use crate::{Scene, random};

/// The width and height of a door.
pub const DOOR_SIZE: [f32; 2] = [2.0, 2.2];
/// The greatest distance between rings of sampled points.
pub const SPACING: f32 = 0.3;
/// How far an observer sees, along its +Z.
pub const FAR_DISTANCE: f32 = 100.0;
/// Half the width and height of the view at 1 m ahead: 60 degrees from top to bottom, at 16:9.
pub const HALF_VIEW: [f32; 2] = [TAN_30_DEGREES * 16.0 / 9.0, TAN_30_DEGREES];

const TAN_30_DEGREES: f32 = 0.577_350_26;
const ROOM_SIZE: f32 = 10.0;
const WALL_HEIGHT: f32 = 3.0;
const WALL_THICKNESS: f32 = 0.2;
/// The least wall on either side of a door.
const LEAST_JAMB: f32 = 0.5;
const LEAF_THICKNESS: f32 = 0.05;
/// A leaf's angle follows a sine, whose phase grows by this much in a step.
const SWING_RATE: f32 = 0.02;
const EYE_HEIGHT: f32 = 1.6;
const WALK_SPEED: f32 = 0.1;
const TURN_SPEED: f32 = 0.02;

/// The size of the scene. A test can shrink it: `Settings { side: 8, leaves: 10, ..Settings::DOORWAYS }`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The same seed gives the same scene and the same motion.
    pub seed: u64,
    /// How many rooms lie along each side of the grid, which is centred on the origin.
    pub side: usize,
    /// How many doors have a swinging leaf; all, if there are fewer.
    pub leaves: usize,
    /// How many observers there are.
    pub observers: usize,
}

impl Settings {
    /// A thousand rooms, of which each observer sees only a few.
    pub const DOORWAYS: Self = Self { seed: 1, side: 32, leaves: 100, observers: 16 };
}

/// A box that blocks sight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// Its centre.
    pub position: [f32; 3],
    /// Its rotation.
    pub rotation: [f32; 4],
    /// Its full size.
    pub size: [f32; 3],
}

/// The opening in a wall: a rectangle of [`DOOR_SIZE`] in its own XY plane, halfway through the wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// Its centre.
    pub position: [f32; 3],
    /// Its rotation.
    pub rotation: [f32; 4],
}

impl Door {
    /// The points of the sampled method, in its order: the centre, then rings of six.
    pub fn points(&self) -> impl Iterator<Item = [f32; 3]> {
        const RING: [(f32, f32); 6] = [(-1.0, 0.0), (1.0, 0.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let [width, height] = DOOR_SIZE.map(|size| size / 2.0);
        let rings = (width.max(height) / SPACING).ceil();
        let ring = move |ring| RING.map(|(x, y)| Vec3::new(x * width, y * height, 0.0) * (ring as f32 / rings));
        std::iter::once(Vec3::ZERO).chain((1..=rings as u32).flat_map(ring)).map(|point| self.place(point))
    }

    fn place(&self, point: Vec3) -> [f32; 3] {
        (Vec3::from(self.position) + Quat::from_array(self.rotation) * point).into()
    }

    /// The two jambs and the lintel. The door is `offset` along the wall from its middle.
    fn wall(&self, offset: f32) -> [Block; 3] {
        let [width, height] = DOOR_SIZE.map(|size| size / 2.0);
        let block = |left: f32, right: f32, bottom: f32| {
            let top = WALL_HEIGHT - height;
            let position = self.place(Vec3::new(left.midpoint(right), bottom.midpoint(top), 0.0));
            Block { position, rotation: self.rotation, size: [right - left, top - bottom, WALL_THICKNESS] }
        };
        [
            block(-ROOM_SIZE / 2.0 - offset, -width, -height),
            block(width, ROOM_SIZE / 2.0 - offset, -height),
            block(-width, width, height),
        ]
    }

    /// A leaf that hangs on one jamb, and opens by up to a right angle each way.
    fn leaf(&self, phase: f32) -> Block {
        let [width, height] = DOOR_SIZE;
        let (swing, from_hinge) = (Quat::from_rotation_y(FRAC_PI_2 * phase.sin()), Vec3::X * width / 2.0);
        Block {
            position: self.place(swing * from_hinge - from_hinge),
            rotation: (Quat::from_array(self.rotation) * swing).into(),
            size: [width, height, LEAF_THICKNESS],
        }
    }
}

/// Goes from the middle of a room through a door to the middle of the next, so it never stands in a wall.
#[derive(Clone, Debug, PartialEq)]
struct Walker {
    /// The column and row of the room that it is heading for.
    room: [usize; 2],
    /// The door that it has yet to pass on its way there.
    door: Option<usize>,
    position: Vec3,
    /// Where it looks, which has nothing to do with where it walks.
    yaw: f32,
}

/// Create everything once; before each step, pose the leaves and the observers.
#[derive(Clone, Debug, PartialEq)]
pub struct Doorways {
    /// Three boxes around each door, which never move.
    pub walls: Vec<Block>,
    /// The targets.
    pub doors: Vec<Door>,
    /// The leaves, as they stand now.
    pub leaves: Vec<Block>,
    /// Where each observer's eye is now, and its rotation.
    pub observers: Vec<([f32; 3], [f32; 4])>,
    /// For each leaf, its door and the phase of its swing.
    swings: Vec<(usize, f32)>,
    walkers: Vec<Walker>,
    side: usize,
    rng: Rng,
}

impl Doorways {
    /// Generates the scene.
    ///
    /// # Panics
    /// If there is only one room, which leaves the observers nowhere to go.
    pub fn new(Settings { seed, side, leaves, observers }: Settings) -> Self {
        assert!(side >= 2, "the grid needs at least 2 rooms to a side");
        let mut rng = Rng::with_seed(seed);
        let (mut walls, mut doors) = (Vec::new(), Vec::new());
        // In the order of `door_index`.
        for rotation in [Quat::from_rotation_y(FRAC_PI_2), Quat::IDENTITY] {
            let (along, across) = ((rotation * Vec3::X).round(), (rotation * Vec3::Z).round());
            for (line, place) in (0..=side).flat_map(|line| (0..side).map(move |place| (line, place))) {
                let leeway = (ROOM_SIZE - DOOR_SIZE[0]) / 2.0 - LEAST_JAMB;
                let offset = random::between(&mut rng, -leeway, leeway);
                let middle =
                    along.abs() * room_middle(side, place) + across * (room_middle(side, line) - ROOM_SIZE / 2.0);
                let position = (middle + along * offset).with_y(DOOR_SIZE[1] / 2.0);
                let door = Door { position: position.into(), rotation: rotation.into() };
                walls.extend(door.wall(offset));
                doors.push(door);
            }
        }

        let mut shuffled: Vec<_> = (0..doors.len()).collect();
        rng.shuffle(&mut shuffled);
        let swings = shuffled.iter().take(leaves).map(|&door| (door, random::between(&mut rng, 0.0, TAU))).collect();
        let walkers = (0..observers).map(|_| Walker::new(&mut rng, side)).collect();
        let mut scene = Self { walls, doors, leaves: vec![], observers: vec![], swings, walkers, side, rng };
        scene.advance();
        scene
    }
}

impl Scene for Doorways {
    fn advance(&mut self) {
        self.leaves.clear();
        for (door, phase) in &mut self.swings {
            *phase = (*phase + SWING_RATE) % TAU;
            self.leaves.push(self.doors[*door].leaf(*phase));
        }
        self.observers.clear();
        for walker in &mut self.walkers {
            walker.advance(&mut self.rng, self.side, &self.doors);
            self.observers.push((walker.position.into(), Quat::from_rotation_y(walker.yaw).into()));
        }
    }
}

impl Walker {
    fn new(rng: &mut Rng, side: usize) -> Self {
        let room = [(); 2].map(|()| rng.u32(..side as u32) as usize);
        let leeway = ROOM_SIZE / 2.0 - WALL_THICKNESS;
        let [x, z] = room.map(|place| room_middle(side, place) + random::between(rng, -leeway, leeway));
        Self { room, door: None, position: Vec3::new(x, EYE_HEIGHT, z), yaw: random::between(rng, 0.0, TAU) }
    }

    fn advance(&mut self, rng: &mut Rng, side: usize, doors: &[Door]) {
        self.yaw = (self.yaw + TURN_SPEED) % TAU;
        let [x, z] = self.room.map(|place| room_middle(side, place));
        let goal = self.door.map_or(Vec3::new(x, 0.0, z), |door| doors[door].position.into()).with_y(EYE_HEIGHT);
        self.position += (goal - self.position).normalize_or(Vec3::X) * WALK_SPEED;
        if self.position.distance(goal) < WALK_SPEED && self.door.take().is_none() {
            self.choose_next_room(rng, side);
        }
    }

    fn choose_next_room(&mut self, rng: &mut Rng, side: usize) {
        let axis = usize::from(rng.bool());
        let from = self.room[axis];
        let goes_up = from == 0 || (from + 1 < side && rng.bool());
        self.room[axis] = if goes_up { from + 1 } else { from - 1 };
        self.door = Some(door_index(side, axis, from.max(self.room[axis]), self.room[1 - axis]));
    }
}

fn room_middle(side: usize, place: usize) -> f32 {
    (place as f32 + 0.5 - side as f32 / 2.0) * ROOM_SIZE
}

/// The door at `place` along the `line`th of the walls that cross X (`axis` 0) or Z (1).
fn door_index(side: usize, axis: usize, line: usize, place: usize) -> usize {
    (axis * (side + 1) + line) * side + place
}
