//! A program written for version 0.1. It names every public item with its type, so it stops compiling if one changes.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use area_triggers::{
    AreaDef, BodyDef, ClosestPoint, Error, ErrorKind, Event, EventKind, ExitReason, Filter, FlockDef, Frustum, Handle,
    Method, Mode, NO_LAYER, ObserverDef, OccluderDef, Part, Projection, Result, RoomDef, RoomState, SensorDef, Shape,
    SightLine, TargetDef, Visibility, World, WorldDef,
};

type Vector = [f32; 3];
type Rotation = [f32; 4];
type Ring = [[f32; 2]];

macro_rules! functions {
    ($($function:path: $signature:ty;)*) => { $(const _: $signature = $function;)* };
}

macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),* })*) => {
        $($(const _: fn($owner) -> $type = |owner| owner.$field;)*)*
    };
}

macro_rules! variants {
    ($($owner:ident { $($variant:ident),* })*) => { $($(const _: $owner = $owner::$variant;)*)* };
}

macro_rules! traits {
    ($($($type:ty),* => [$($bounds:tt)*];)*) => {
        $(const _: () = {
            const fn implements<T: Debug + Send + Sync + Unpin + 'static + $($bounds)*>() {}
            $(implements::<$type>();)*
        };)*
    };
}

functions! {
    World::new: fn(&WorldDef) -> std::result::Result<World, Error>;
    World::configure: fn(&mut World, &WorldDef) -> Result<()>;
    World::step: fn(&mut World) -> Result<()>;
    World::shift_origin: fn(&mut World, Vector) -> Result<()>;

    World::remove: fn(&mut World, Handle) -> Result<()>;
    World::set_enabled: fn(&mut World, Handle, bool) -> Result<()>;
    World::set_user_data: fn(&mut World, Handle, u64) -> Result<()>;
    World::set_poses: fn(&mut World, &[Handle], &[Vector], Option<&[Rotation]>) -> Result<()>;
    World::mark_teleported: fn(&mut World, &[Handle]) -> Result<()>;
    World::set_scale: fn(&mut World, Handle, Vector) -> Result<()>;
    World::set_parts: fn(&mut World, Handle, &[Part]) -> Result<()>;
    World::set_layer: fn(&mut World, Handle, u32) -> Result<()>;
    World::set_blockers: fn(&mut World, Handle, u32) -> Result<()>;

    World::create_body: fn(&mut World, &BodyDef) -> Result<Handle>;
    World::set_tag: fn(&mut World, Handle, u32) -> Result<()>;
    World::set_part_poses: fn(&mut World, &[Handle], &[u32], &[Vector], Option<&[Rotation]>) -> Result<()>;

    World::set_mode: fn(&mut World, Handle, Mode) -> Result<()>;
    World::set_exit_margin: fn(&mut World, Handle, f32) -> Result<()>;
    World::set_filter: fn(&mut World, Handle, &Filter) -> Result<()>;

    World::create_area: fn(&mut World, &AreaDef) -> Result<Handle>;
    World::set_swept: fn(&mut World, Handle, bool) -> Result<()>;
    World::visits: fn(&World, Handle) -> Result<u64>;
    World::set_visits: fn(&mut World, Handle, u64) -> Result<()>;
    World::areas_at: fn(&World, Vector) -> Result<Vec<Handle>>;
    World::closest_point: fn(&World, Handle, Vector) -> Result<ClosestPoint>;
    World::random_points: fn(&World, Handle, u64, &mut [Vector]) -> Result<()>;

    World::create_sensor: fn(&mut World, &SensorDef, Handle) -> Result<Handle>;
    World::set_radius: fn(&mut World, Handle, f32) -> Result<()>;
    World::set_cone: fn(&mut World, Handle, f32) -> Result<()>;
    World::set_events: fn(&mut World, Handle, bool, u32) -> Result<()>;

    World::create_flock: fn(&mut World, &FlockDef) -> Result<Handle>;
    World::configure_flock: fn(&mut World, Handle, &FlockDef) -> Result<()>;
    World::step_flock: fn(&mut World, Handle, f32, &[Vector], &mut [Vector]) -> Result<()>;

    World::create_occluder: fn(&mut World, &OccluderDef) -> Result<Handle>;
    World::create_target: fn(&mut World, &TargetDef) -> Result<Handle>;
    World::create_observer: fn(&mut World, &ObserverDef) -> Result<Handle>;
    World::set_frustum: fn(&mut World, Handle, &Frustum) -> Result<()>;
    World::set_method: fn(&mut World, Handle, Method, f32) -> Result<()>;
    World::visibility: fn(&World, Handle, Handle) -> Result<Visibility>;
    World::begin_pass: fn(&mut World);
    World::take_lines: fn(&mut World, usize) -> &[SightLine];
    World::answer_lines: fn(&mut World, &[bool]) -> Result<()>;
    World::step_sight: fn(&mut World, f32) -> Result<()>;

    World::create_room: fn(&mut World, &RoomDef, Handle) -> Result<Handle>;
    World::set_room_area: fn(&mut World, Handle, Handle) -> Result<()>;
    World::set_entrances: fn(&mut World, Handle, &[Handle]) -> Result<()>;
    World::set_observers: fn(&mut World, Handle, &[Handle]) -> Result<()>;
    World::set_visible_from: fn(&mut World, Handle, &[Handle]) -> Result<()>;
    World::room_state: fn(&World, Handle) -> Result<RoomState>;
    World::set_room_counts: fn(&mut World, Handle, u64, u64) -> Result<()>;

    Shape::new_sphere: fn(f32) -> Result<Shape>;
    Shape::new_capsule: fn(f32, f32) -> Result<Shape>;
    Shape::new_box: fn(Vector) -> Result<Shape>;
    Shape::new_rect: fn(f32, f32) -> Result<Shape>;
    Shape::new_hull: fn(&[Vector]) -> Result<Shape>;
    Shape::new_prism: fn(&Ring, &[&Ring], f32, f32) -> Result<Shape>;
    Shape::new_mesh: fn(&[Vector], &[[u32; 3]]) -> Result<Shape>;
    Part::new: fn(Shape) -> Part;
    Part::at: fn(Part, Vector) -> Part;
    Part::rotated: fn(Part, Rotation) -> Part;
    Part::scaled: fn(Part, Vector) -> Part;
    Filter::new: fn(u32, &[u32]) -> Filter;
    Frustum::perspective: fn(f32, f32, f32) -> Result<Frustum>;
    Frustum::orthographic: fn(f32, f32, f32) -> Result<Frustum>;
    Error::kind: fn(&Error) -> ErrorKind;
}

fields! {
    WorldDef { threads: u32, max_pairs: u32, max_events: u32 }
    Part { shape: Shape, position: Vector, rotation: Rotation, scale: Vector }
    Filter { layers: u32, tags: Vec<u32> }
    BodyDef { enabled: bool, user_data: u64, position: Vector, rotation: Rotation, parts: Vec<Part> }
    BodyDef { layer: u32, tag: u32 }
    AreaDef { enabled: bool, user_data: u64, position: Vector, rotation: Rotation, scale: Vector, parts: Vec<Part> }
    AreaDef { mode: Mode, filter: Filter, exit_margin: f32, swept: bool }
    SensorDef { enabled: bool, user_data: u64, position: Vector, rotation: Rotation, radius: f32, mode: Mode }
    SensorDef { filter: Filter, exit_margin: f32, cone: f32, blockers: u32, events: bool, nearest: u32 }
    FlockDef { nearest: u32, area: Option<Handle>, radius: f32, separation_radius: f32, cohesion: f32, alignment: f32 }
    FlockDef { separation: f32, min_speed: f32, max_speed: f32, goal: Vector, goal_weight: f32, avoid_layers: u32 }
    FlockDef { avoid_distance: f32, flat: bool }
    OccluderDef { enabled: bool, user_data: u64, position: Vector, rotation: Rotation, scale: Vector, parts: Vec<Part> }
    OccluderDef { layer: u32 }
    TargetDef { enabled: bool, user_data: u64, position: Vector, rotation: Rotation, scale: Vector, parts: Vec<Part> }
    ObserverDef { enabled: bool, user_data: u64, position: Vector, rotation: Rotation, frustum: Frustum }
    ObserverDef { method: Method, spacing: f32, blockers: u32 }
    Frustum { projection: Projection, left: f32, right: f32, bottom: f32, top: f32, far_distance: f32 }
    RoomDef { enabled: bool, user_data: u64 }
    Event { kind: EventKind, reason: Option<ExitReason>, subject: Handle, object: Handle }
    Event { subject_user_data: u64, object_user_data: u64, count: u64, step: u64 }
    ClosestPoint { point: Vector, distance: f32 }
    Visibility { seen: bool, fraction: f32, point: Vector }
    SightLine { observer: Handle, target: Handle, observer_user_data: u64, target_user_data: u64 }
    SightLine { start: Vector, end: Vector, blockers: u32, blocked: bool }
    RoomState { visits: u64, looks: u64, occupied: bool, observed: bool, seconds: f64 }
}

variants! {
    ErrorKind { Skipped, InvalidArgument, InvalidHandle, Limit }
    EventKind { Enter, Exit, Seen, Hidden, Visit, Look, Observed, Unobserved }
    ExitReason { Left, Passed, Filtered, Disabled, Removed }
    Mode { Overlap, Pivot }
    Method { Exact, Sampled, Hosted }
    Projection { Perspective, Orthographic }
}

traits! {
    World => [Sized];
    Shape, Part => [Clone];
    WorldDef, BodyDef, AreaDef, SensorDef, FlockDef, OccluderDef, TargetDef, ObserverDef, RoomDef => [Clone + Default];
    Filter => [Clone + Default + Eq];
    Error => [Clone + Eq + Display + std::error::Error];
    Handle => [Copy + Ord + Hash];
    Event, EventKind, ExitReason => [Copy + Eq + Hash];
    ErrorKind, Mode, Method, Projection => [Copy + Eq];
    ClosestPoint, Visibility, SightLine => [Copy + PartialEq];
    Frustum, RoomState => [Copy + PartialEq + Default];
}

const _: () = assert!(NO_LAYER == u32::MAX);

/// The calls that return iterators have no type to name, so they are made.
#[test]
fn a_body_enters_and_a_target_is_seen() -> Result<()> {
    let mut world = World::new(&WorldDef::default())?;
    let (mut area, mut target) = (AreaDef::default(), TargetDef::default());
    area.parts = vec![Part::new(Shape::new_sphere(1.0)?)];
    target.parts = vec![Part::new(Shape::new_rect(0.5, 0.5)?).at([0.0, 0.0, 10.0])];
    let (area, body) = (world.create_area(&area)?, world.create_body(&BodyDef::default())?);
    let (eye, target) = (world.create_observer(&ObserverDef::default())?, world.create_target(&target)?);
    world.step()?;
    world.step_sight(0.02)?;

    let events: Vec<_> = world.poll_events().map(|event: Event| (event.kind, event.subject, event.object)).collect();
    assert_eq!(events, [(EventKind::Enter, area, body), (EventKind::Seen, eye, target)]);
    assert!(world.occupants(area)?.eq([body]));
    assert!(world.seen(eye)?.eq([target]));
    assert!(world.lines(eye, target)?.map(|line: SightLine| line.blocked).eq([false; 7]));
    Ok(())
}
