//! The scene that is played when none is given.

use std::f32::consts::TAU;

use glam::Vec2;
use serde_json::{Value, json};

const LAPS: u16 = 3;
const STEPS_PER_LAP: u16 = 360;

pub fn scene() -> Value {
    let moves = (0..=LAPS * STEPS_PER_LAP).map(|step| json!({"set": {"ball": {"position": ball_at(step)}}}));
    let steps: Vec<Value> = moves.chain([json!({"ask": [{"visits": "river"}]})]).collect();
    json!({
        "about": "A ball goes round and round through a winding river with an island.",
        "areas": [{"name": "river", "shapes": [
            {"type": "prism", "outline": banks(), "holes": [island()], "bottom": -2, "top": 0}
        ]}],
        "bodies": [{"name": "ball", "position": ball_at(0), "shapes": [{"type": "sphere", "radius": 0.8}]}],
        "steps": steps,
    })
}

/// Down one bank and back up the other.
fn banks() -> Vec<[f32; 2]> {
    let middle = |x: f32| Vec2::new(x, 8.0 * (x / 8.0).sin());
    let bank = |x: f32, side: f32| {
        let across = (middle(x + 0.01) - middle(x - 0.01)).normalize().perp();
        let half_width = 2.4 + 0.35 * (x / 3.1 + side).sin() + 3.6 * (-((x - 25.0) / 7.0).powi(2)).exp();
        (middle(x) + across * side * half_width).to_array()
    };
    let stations = (-80..=80_i16).map(|station| f32::from(station) / 2.0);
    stations.clone().map(|x| bank(x, 1.0)).chain(stations.rev().map(|x| bank(x, -1.0))).collect()
}

fn island() -> Vec<[f32; 2]> {
    let shore = |corner: u8| {
        let angle = f32::from(corner) / 36.0 * TAU;
        let offset = Vec2::from_angle(angle) * Vec2::new(4.8, 2.6) * (1.0 + 0.04 * (3.0 * angle).sin());
        (Vec2::new(25.0, 0.1) + Vec2::from_angle(-0.8).rotate(offset)).to_array()
    };
    (0..36).map(shore).collect()
}

/// Each lap is wider than the last, so that it meets the river in other places.
fn ball_at(step: u16) -> [f32; 3] {
    let laps = f32::from(step) / f32::from(STEPS_PER_LAP);
    let radii = Vec2::new(9.0, 6.0) + laps * Vec2::new(9.4, 4.2);
    let place = Vec2::from_angle((laps + 0.3) * TAU) * radii;
    [place.x, 0.0, place.y]
}
