//! The `doorways` scene is what the documentation says it is.

use std::collections::HashSet;

use bench_scenes::Scene;
use bench_scenes::doorways::{Block, Doorways, Settings};
use glam::{Quat, Vec3};

const SMALL: Settings = Settings { side: 3, leaves: 5, observers: 4, ..Settings::DOORWAYS };

fn holds(block: &Block, point: Vec3) -> bool {
    let local = Quat::from_array(block.rotation).inverse() * (point - Vec3::from(block.position));
    local.abs().cmple(Vec3::from(block.size) / 2.0 + 1e-4).all()
}

#[test]
fn there_are_6336_boxes_and_2112_doors_of_25_points() {
    let scene = Doorways::new(Settings::DOORWAYS);
    assert_eq!(
        [scene.walls.len(), scene.doors.len(), scene.leaves.len(), scene.observers.len()],
        [6336, 2112, 100, 16]
    );
    let door = scene.doors[0];
    assert_eq!((door.points().count(), door.points().next()), (25, Some(door.position)));
}

#[test]
fn walls_are_closed_but_for_their_doors() {
    let scene = Doorways::new(SMALL);
    for line in [-15.0, -5.0, 5.0, 15.0] {
        for along in (-149..150).map(|tenths| tenths as f32 / 10.0 + 0.03) {
            for height in [0.1, 2.1, 2.3, 2.9] {
                for point in [Vec3::new(line, height, along), Vec3::new(along, height, line)] {
                    let is_door = |centre: Vec3| height < 2.2 && centre.with_y(height).distance(point) < 1.0;
                    let is_open = scene.doors.iter().any(|door| {
                        is_door(door.position.into()) && {
                            (Quat::from_array(door.rotation) * Vec3::Z).dot(point - Vec3::from(door.position)).abs()
                                < 1e-3
                        }
                    });
                    assert_ne!(scene.walls.iter().any(|wall| holds(wall, point)), is_open, "at {point}");
                }
            }
        }
    }
}

#[test]
fn observers_walk_and_turn_steadily_from_room_to_room_and_never_stand_in_a_wall() {
    let mut scene = Doorways::new(SMALL);
    let mut rooms = HashSet::new();
    for _ in 0..2000 {
        let before = scene.observers.clone();
        scene.advance();
        for (&(from, old_rotation), &(to, rotation)) in before.iter().zip(&scene.observers) {
            let [old_forward, forward] = [old_rotation, rotation].map(|rotation| Quat::from_array(rotation) * Vec3::Z);
            assert!((old_forward.distance(forward) - 0.02).abs() < 1e-4);
            assert!((Vec3::from(from).distance(to.into()) - 0.1).abs() < 1e-4);
            assert!(!scene.walls.iter().any(|wall| holds(wall, to.into())), "{to:?} is in a wall");
            rooms.insert([to[0], to[2]].map(|coordinate| (coordinate / 10.0).round() as i32));
        }
    }
    assert_eq!(rooms.len(), 9);
}

#[test]
fn each_leaf_both_shuts_and_clears_a_door() {
    let mut scene = Doorways::new(SMALL);
    let mut states = HashSet::new();
    for _ in 0..320 {
        scene.advance();
        for (index, leaf) in scene.leaves.iter().enumerate() {
            states.insert((
                index,
                scene.doors.iter().any(|door| door.points().take(7).all(|point| holds(leaf, point.into()))),
            ));
        }
    }
    assert_eq!(states.len(), 2 * SMALL.leaves);
}
