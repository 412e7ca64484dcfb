//! The flock scenes are what the documentation says they are.

use bench_scenes::Scene;
use bench_scenes::flock::{Boids, Crowd, Positions, RADIUS, Settings};
use glam::Vec3;

const SMALL: Settings = Settings { members: 100, ..Settings::FLOCK };

fn assert_each_moved_a_tenth(before: &[[f32; 3]], after: &[[f32; 3]]) {
    for (&from, &to) in before.iter().zip(after) {
        assert!((Vec3::from(from).distance(to.into()) - 0.1).abs() < 1e-4, "{from:?} to {to:?}");
    }
}

#[test]
fn a_member_has_about_18_neighbours() {
    let crowd = Crowd::new(Settings::FLOCK);
    let near =
        |&a: &[f32; 3]| crowd.positions().iter().filter(|&&b| Vec3::from(a).distance(b.into()) <= RADIUS).count();
    let neighbours: usize = crowd.positions()[..200].iter().map(|member| near(member) - 1).sum();
    assert!((17 * 200..19 * 200).contains(&neighbours), "{neighbours}");
}

#[test]
fn the_large_crowd_is_as_dense_as_10000_in_a_cube_of_64_m() {
    assert_eq!(Settings::FLOCK.cube_size(), 64.0);
    assert!(((Settings::FLOCK_LARGE.cube_size() / 64.0).powi(3) - 10.0).abs() < 1e-4);
}

#[test]
fn a_crowd_keeps_its_speed_and_stays_in_its_cube() {
    let mut crowd = Crowd::new(SMALL);
    for _ in 0..300 {
        let before = crowd.clone();
        crowd.advance();
        assert_each_moved_a_tenth(before.positions(), crowd.positions());
        assert!(crowd.positions().as_flattened().iter().all(|coordinate| coordinate.abs() <= SMALL.cube_size() / 2.0));
    }
}

#[test]
fn half_of_the_boids_start_on_one_spot_and_all_follow_their_velocities() {
    let mut boids = Boids::new(SMALL);
    let before = boids.positions.clone();
    assert_eq!(before.iter().filter(|&&position| position == [0.0; 3]).count(), 50);
    boids.advance();
    assert_each_moved_a_tenth(&before, &boids.positions);
}
