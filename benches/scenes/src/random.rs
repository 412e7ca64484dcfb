use std::f32::consts::TAU;

use fastrand::Rng;
use glam::Vec3;

pub(crate) fn between(rng: &mut Rng, least: f32, greatest: f32) -> f32 {
    least + (greatest - least) * rng.f32()
}

pub(crate) fn level_direction(rng: &mut Rng) -> Vec3 {
    let (sin, cos) = between(rng, 0.0, TAU).sin_cos();
    Vec3::new(cos, 0.0, sin)
}

/// Uniform over the sphere.
pub(crate) fn direction(rng: &mut Rng) -> Vec3 {
    let height = between(rng, -1.0, 1.0);
    level_direction(rng) * (1.0 - height * height).sqrt() + Vec3::Y * height
}
