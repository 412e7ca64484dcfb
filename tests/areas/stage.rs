//! A world with one area, and short forms for what many tests do.

use std::ops::{Deref, DerefMut};

use area_triggers::{AreaDef, BodyDef, ErrorKind, Event, ExitReason, Handle, Part, Result, Shape, World, WorldDef};
use glam::{Quat, Vec3};

pub type Point = [f32; 3];
/// An Enter, or an Exit with its reason.
pub type Change = Option<ExitReason>;

pub const ORIGIN: Point = [0.0; 3];
pub const EAST: Point = [100.0, 0.0, 0.0];
pub const WEST: Point = [-100.0, 0.0, 0.0];

pub const ENTER: Change = None;
pub const LEFT: Change = Some(ExitReason::Left);
pub const PASSED: Change = Some(ExitReason::Passed);
pub const FILTERED: Change = Some(ExitReason::Filtered);
pub const DISABLED: Change = Some(ExitReason::Disabled);
pub const REMOVED: Change = Some(ExitReason::Removed);

pub struct Stage {
    world: World,
    pub area: Handle,
}

impl Stage {
    /// A cube of 2 m about the origin.
    pub fn new() -> Self {
        Self::of(cube(2.0))
    }

    pub fn of(part: Part) -> Self {
        Self::with(part, |_| {})
    }

    pub fn with(part: Part, edit: impl FnOnce(&mut AreaDef)) -> Self {
        let (mut world, mut def) = (World::new(&WorldDef::default()).unwrap(), area_def(part));
        edit(&mut def);
        Self { area: world.create_area(&def).unwrap(), world }
    }

    pub fn add(&mut self, position: Point, parts: &[Part]) -> Handle {
        let mut def = BodyDef::default();
        (def.position, def.parts) = (position, parts.to_vec());
        self.create_body(&def).unwrap()
    }

    pub fn place(&mut self, thing: Handle, position: Point) {
        self.set_poses(&[thing], &[position], None).unwrap();
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.step().unwrap();
        self.poll_events().collect()
    }

    pub fn changes(&mut self) -> Vec<Change> {
        self.events().iter().map(|event| event.reason).collect()
    }

    pub fn changes_at(&mut self, thing: Handle, position: Point) -> Vec<Change> {
        self.place(thing, position);
        self.changes()
    }

    pub fn touches(&mut self, position: Point, parts: &[Part]) -> bool {
        let body = self.add(position, parts);
        let entered = self.events().iter().any(|event| event.object == body);
        self.remove(body).unwrap();
        entered
    }

    /// Asks in both ways: about the point, and with a body at it.
    #[track_caller]
    pub fn assert_holds(&mut self, inside: &[Point], outside: &[Point]) {
        for (points, expected) in [(inside, true), (outside, false)] {
            for &point in points {
                assert_eq!(self.areas_at(point).unwrap().contains(&self.area), expected, "the point {point:?}");
                assert_eq!(self.touches(point, &[]), expected, "a body at {point:?}");
            }
        }
    }

    pub fn distance(&self, point: Point) -> f32 {
        self.closest_point(self.area, point).unwrap().distance
    }
}

impl Deref for Stage {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for Stage {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

pub fn area_def(part: Part) -> AreaDef {
    let mut def = AreaDef::default();
    def.parts = vec![part];
    def
}

pub fn cuboid(size: Point) -> Part {
    Part::new(Shape::new_box(size).unwrap())
}

pub fn cube(size: f32) -> Part {
    cuboid([size; 3])
}

pub fn sphere(radius: f32) -> Part {
    Part::new(Shape::new_sphere(radius).unwrap())
}

pub fn capsule(radius: f32, height: f32) -> Part {
    Part::new(Shape::new_capsule(radius, height).unwrap())
}

pub fn hull(points: &[Point]) -> Part {
    Part::new(Shape::new_hull(points).unwrap())
}

/// From 1 m below the origin to 1 m above it.
pub fn prism(outline: &[[f32; 2]], holes: &[&[[f32; 2]]]) -> Part {
    Part::new(Shape::new_prism(outline, holes, -1.0, 1.0).unwrap())
}

pub fn rectangle([left, back]: [f32; 2], [right, front]: [f32; 2]) -> [[f32; 2]; 4] {
    [[left, back], [right, back], [right, front], [left, front]]
}

/// The corners of a cube of 2 m. Bits 0, 1 and 2 of the index choose the sides along X, Y and Z.
pub fn cube_corners() -> [Point; 8] {
    std::array::from_fn(|index| [1, 2, 4].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 }))
}

/// The triangles of `cube_corners`, wound outwards.
pub fn cube_triangles() -> Vec<[u32; 3]> {
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect()
}

/// A cube of 2 m as each shape that can be one.
pub fn cubes() -> [Part; 4] {
    let mesh = Part::new(Shape::new_mesh(&cube_corners(), &cube_triangles()).unwrap());
    [cube(2.0), hull(&cube_corners()), prism(&rectangle([-1.0; 2], [1.0; 2]), &[]), mesh]
}

pub fn turn(axis: Point, degrees: f32) -> [f32; 4] {
    Quat::from_axis_angle(Vec3::from(axis).normalize(), degrees.to_radians()).to_array()
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() <= 1e-4, "{found} is not {expected}");
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, phrase: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(phrase), "{error:?} should say {phrase:?}");
}
