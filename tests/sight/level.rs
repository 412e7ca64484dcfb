//! Builds the small scenes of the named tests. Unless a test says otherwise, eyes look along +Z.

use area_triggers::{
    AreaDef, BodyDef, Event, EventKind, Handle, Method, ObserverDef, OccluderDef, Part, RoomDef, Shape, SightLine,
    TargetDef, World, WorldDef,
};
use glam::{Quat, Vec3};

pub type Point = [f32; 3];

pub const ORIGIN: Point = [0.0; 3];
pub const NATIVE_METHODS: [Method; 2] = [Method::Exact, Method::Sampled];
/// Each way to make a wall between two corners.
pub const FLAT_SHAPES: [fn(Point, Point) -> Part; 4] = [block, hull, prism, mesh];

pub struct Level {
    pub world: World,
    /// Everything is placed in this frame, to take a scene off the axes and away from the origin.
    site: (Vec3, Quat),
}

impl Level {
    pub fn new() -> Self {
        Self::at(ORIGIN, Quat::IDENTITY)
    }

    pub fn at(position: Point, rotation: Quat) -> Self {
        Self { world: World::new(&WorldDef::default()).unwrap(), site: (position.into(), rotation) }
    }

    /// With an eye at the origin, and a door of 2 by 2 m at 10 m.
    pub fn with_door(method: Method) -> (Self, Handle, Handle) {
        let mut level = Self::new();
        let (eye, door) = (level.eye(ORIGIN, method), level.door([0.0, 0.0, 10.0]));
        (level, eye, door)
    }

    fn pose(&self, position: Point) -> (Point, [f32; 4]) {
        ((self.site.0 + self.site.1 * Vec3::from(position)).into(), self.site.1.into())
    }

    pub fn eye(&mut self, position: Point, method: Method) -> Handle {
        let mut def = ObserverDef::default();
        ((def.position, def.rotation), def.method) = (self.pose(position), method);
        def.frustum.far_distance = 1e5;
        self.world.create_observer(&def).unwrap()
    }

    pub fn door(&mut self, position: Point) -> Handle {
        self.target(&[rect(2.0, 2.0).at(position)])
    }

    pub fn target(&mut self, parts: &[Part]) -> Handle {
        let mut def = TargetDef::default();
        ((def.position, def.rotation), def.parts) = (self.pose(ORIGIN), parts.to_vec());
        self.world.create_target(&def).unwrap()
    }

    pub fn wall(&mut self, parts: &[Part]) -> Handle {
        let mut def = OccluderDef::default();
        ((def.position, def.rotation), def.parts) = (self.pose(ORIGIN), parts.to_vec());
        self.world.create_occluder(&def).unwrap()
    }

    /// A wall that hides the door of `with_door`.
    pub fn screen(&mut self) -> Handle {
        self.wall(&[block([-3.0, -3.0, 5.0], [3.0, 3.0, 5.2])])
    }

    pub fn area(&mut self, low: Point, high: Point) -> Handle {
        let mut def = AreaDef::default();
        ((def.position, def.rotation), def.parts, def.swept) = (self.pose(ORIGIN), vec![block(low, high)], true);
        self.world.create_area(&def).unwrap()
    }

    pub fn room(&mut self, area: Handle, entrances: &[Handle]) -> Handle {
        let room = self.world.create_room(&RoomDef::default(), area).unwrap();
        self.world.set_entrances(room, entrances).unwrap();
        room
    }

    pub fn body(&mut self, position: Point) -> Handle {
        let mut def = BodyDef::default();
        (def.position, def.rotation) = self.pose(position);
        self.world.create_body(&def).unwrap()
    }

    pub fn put(&mut self, thing: Handle, position: Point) {
        self.put_turned(thing, position, Quat::IDENTITY);
    }

    pub fn put_turned(&mut self, thing: Handle, position: Point, rotation: Quat) {
        let (position, rotation) = (self.pose(position).0, (self.site.1 * rotation).into());
        self.world.set_poses(&[thing], &[position], Some(&[rotation])).unwrap();
    }

    /// The events of a sight step.
    pub fn events(&mut self) -> Vec<Event> {
        self.world.step_sight(0.5).unwrap();
        self.world.poll_events().collect()
    }

    pub fn kinds(&mut self) -> Vec<EventKind> {
        self.events().iter().map(|event| event.kind).collect()
    }

    /// After a sight step.
    pub fn sees(&mut self, eye: Handle, target: Handle) -> bool {
        self.events();
        self.world.seen(eye).unwrap().any(|seen| seen == target)
    }

    pub fn fraction(&self, eye: Handle, target: Handle) -> f32 {
        self.world.visibility(eye, target).unwrap().fraction
    }

    pub fn lines(&self, eye: Handle, target: Handle) -> Vec<SightLine> {
        self.world.lines(eye, target).unwrap().collect()
    }
}

/// To the right, from +Z towards +X.
pub fn turn(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

pub fn rect(width: f32, height: f32) -> Part {
    Part::new(Shape::new_rect(width, height).unwrap())
}

pub fn ball(center: Point, radius: f32) -> Part {
    Part::new(Shape::new_sphere(radius).unwrap()).at(center)
}

pub fn block(low: Point, high: Point) -> Part {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    Part::new(Shape::new_box((high - low).into()).unwrap()).at(low.midpoint(high).into())
}

fn corners(low: Point, high: Point) -> [Point; 8] {
    std::array::from_fn(|bits| std::array::from_fn(|axis| if bits >> axis & 1 == 0 { low[axis] } else { high[axis] }))
}

pub fn hull(low: Point, high: Point) -> Part {
    Part::new(Shape::new_hull(&corners(low, high)).unwrap())
}

pub fn prism([left, bottom, near]: Point, [right, top, far]: Point) -> Part {
    Part::new(Shape::new_prism(&[[left, near], [right, near], [right, far], [left, far]], &[], bottom, top).unwrap())
}

pub fn mesh(low: Point, high: Point) -> Part {
    let faces = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Part::new(Shape::new_mesh(&corners(low, high), triangles.as_flattened()).unwrap())
}

/// A mesh of `cells` by `cells` quads. `place` is given two numbers from -1 to 1.
pub fn sheet(cells: u32, place: impl Fn(f32, f32) -> Point) -> Part {
    let grid = |count: u32| (0..count).flat_map(move |row| (0..count).map(move |column| (row, column)));
    let share = |index: u32| 2.0 * index as f32 / cells as f32 - 1.0;
    let vertices: Vec<_> = grid(cells + 1).map(|(row, column)| place(share(column), share(row))).collect();
    let quads = grid(cells).map(|(row, column)| (row * (cells + 1) + column, (row + 1) * (cells + 1) + column));
    let triangles: Vec<_> = quads.flat_map(|(a, b)| [[a, a + 1, b + 1], [a, b + 1, b]]).collect();
    Part::new(Shape::new_mesh(&vertices, &triangles).unwrap())
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
