//! A school of fish forms in a pond and follows a lure past some rocks, with no engine.
//!
//!     cargo run --release --example boids -- docs/images/boids.svg

mod picture;

use std::error::Error;
use std::f32::consts::TAU;
use std::process::ExitCode;
use std::{env, fs};

use area_triggers::{AreaDef, FlockDef, OccluderDef, Part, Result, Shape, World, WorldDef};
use glam::{Vec2, Vec3, Vec3Swizzles};

const FISH: usize = 260;
const POND_SIZE: Vec2 = Vec2::new(84.0, 44.0);
/// Centres and radii.
const ROCKS: [(Vec2, f32); 4] = [
    (Vec2::new(-4.0, 9.0), 3.2),
    (Vec2::new(17.0, 7.0), 1.8),
    (Vec2::new(9.0, -9.5), 2.6),
    (Vec2::new(-17.0, -7.5), 2.0),
];

const STEP_SECONDS: f32 = 0.02;
const STEPS_PER_FRAME: usize = 10;
const FRAMES: usize = 160;
/// Until then, the fish heed only each other.
const LURE_START: f32 = 5.0;
const LURE_LAP_SECONDS: f32 = 19.0;

/// Each fish's position, from above.
type Frame = Vec<Vec2>;

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("boids: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn run() -> std::result::Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).map(std::path::PathBuf::from).collect();
    let path = match &arguments[..] {
        [path] if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) => path,
        _ => return Err("usage: boids PICTURE.svg".into()),
    };
    let svg = picture::animate(&swim()?, STEP_SECONDS * STEPS_PER_FRAME as f32);
    Ok(fs::write(path, svg).map_err(|error| format!("cannot write {}: {error}", path.display()))?)
}

fn swim() -> Result<Vec<Frame>> {
    let mut world = World::new(&WorldDef::default())?;
    let mut rules = build_pond(&mut world)?;
    let flock = world.create_flock(&rules)?;

    let (mut positions, mut velocities) = scattered_fish();
    let mut frames = Vec::new();
    for step in 0..FRAMES * STEPS_PER_FRAME {
        if step % STEPS_PER_FRAME == 0 {
            frames.push(positions.iter().map(|&position| Vec3::from(position).xz()).collect());
        }
        let seconds = step as f32 * STEP_SECONDS;
        rules.goal = lifted(Vec2::from_angle(-TAU * seconds / LURE_LAP_SECONDS) * Vec2::new(34.0, 12.0));
        rules.goal_weight = if seconds < LURE_START { 0.0 } else { 0.012 };
        world.configure_flock(flock, &rules)?;

        // The library steers, and the caller moves.
        world.step_flock(flock, STEP_SECONDS, &positions, &mut velocities)?;
        for (position, &velocity) in positions.iter_mut().zip(&velocities) {
            *position = (Vec3::from(*position) + Vec3::from(velocity) * STEP_SECONDS).into();
        }
    }
    Ok(frames)
}

/// Returns the rules of a flock that stays in the pond and avoids its rocks.
fn build_pond(world: &mut World) -> Result<FlockDef> {
    let mut pond = AreaDef::default();
    pond.parts = vec![Part::new(Shape::new_box([POND_SIZE.x, 20.0, POND_SIZE.y])?)];
    let mut rocks = OccluderDef::default();
    for (center, radius) in ROCKS {
        rocks.parts.push(Part::new(Shape::new_sphere(radius)?).at(lifted(center)));
    }
    world.create_occluder(&rocks)?;

    let mut rules = FlockDef::default();
    rules.area = Some(world.create_area(&pond)?);
    (rules.avoid_layers, rules.avoid_distance) = (1 << rocks.layer, 3.0);
    (rules.min_speed, rules.max_speed) = (5.0, 9.0);
    (rules.separation_radius, rules.flat) = (1.5, true);
    Ok(rules)
}

/// Positions and velocities.
fn scattered_fish() -> (Vec<[f32; 3]>, Vec<[f32; 3]>) {
    let mut random = fastrand::Rng::with_seed(5);
    let velocities = (0..FISH).map(|_| lifted(Vec2::from_angle(random.f32() * TAU) * 5.0)).collect();
    let places = std::iter::repeat_with(|| (Vec2::new(random.f32(), random.f32()) - 0.5) * POND_SIZE * 0.95);
    (places.filter(|&place| distance_to_land(place) > 0.0).map(lifted).take(FISH).collect(), velocities)
}

/// Negative on land.
fn distance_to_land(place: Vec2) -> f32 {
    let to_bank = (POND_SIZE / 2.0 - place.abs()).min_element();
    ROCKS.iter().map(|&(center, radius)| place.distance(center) - radius).fold(to_bank, f32::min)
}

fn lifted(place: Vec2) -> [f32; 3] {
    [place.x, 0.0, place.y]
}

#[test]
fn the_fish_come_to_swim_together_and_never_leave_the_water() {
    let frames = swim().unwrap();
    let closest = frames.iter().flatten().map(|&place| distance_to_land(place)).fold(f32::MAX, f32::min);
    assert!(closest > -1e-4, "a fish is {closest} m from land");
    // The length of the mean heading: near 0 for a crowd, and 1 when all swim the same way.
    let order = |pair: &[Frame]| {
        let headings = pair[0].iter().zip(&pair[1]).map(|(from, to)| (to - from).normalize_or_zero());
        headings.sum::<Vec2>().length() / FISH as f32
    };
    let orders: Vec<f32> = frames.windows(2).map(order).collect();
    let later = &orders[FRAMES / 2..];
    assert!(orders[0] < 0.2 && later.iter().sum::<f32>() / later.len() as f32 > 0.7, "{orders:?}");
    assert!(picture::animate(&frames, 0.2).len() < 500_000);
}
