//! The river scenes are what the documentation says they are.

use std::collections::HashSet;

use bench_scenes::Scene;
use bench_scenes::rivers::{Rivers, Settings};
use glam::{Quat, Vec2, Vec3};

const SMALL: Settings = Settings { map_size: 100.0, rivers: 50, moving_rivers: 5, bodies: 300, ..Settings::RESTLESS };

fn after_steps(settings: Settings, steps: usize) -> Rivers {
    let mut scene = Rivers::new(settings);
    (0..steps).for_each(|_| scene.advance());
    scene
}

#[test]
fn the_seed_decides_the_scene_and_its_motion() {
    assert_eq!(after_steps(SMALL, 5), after_steps(SMALL, 5));
    assert_ne!(Rivers::new(SMALL).bodies, Rivers::new(Settings { seed: 2, ..SMALL }).bodies);
}

#[test]
fn a_river_has_66_points_and_32_convex_pieces_8_m_wide_and_4_m_long() {
    for river in Rivers::new(SMALL).rivers {
        assert_eq!((river.outline.len(), river.pieces().count()), (66, 32));
        for piece in river.pieces() {
            let [a, b, c, d] = piece.map(Vec2::from);
            let sides = [b - a, c - b, d - c, a - d];
            assert!((0..4).all(|i| sides[i].perp_dot(sides[(i + 1) % 4]) > 0.0), "{piece:?} is not convex");
            assert!((sides[0].normalize().perp_dot(d - a) - 8.0).abs() < 1e-3);
            assert!((a.midpoint(d).distance(b.midpoint(c)) - 4.0).abs() < 1e-3);
        }
    }
}

#[test]
fn bodies_that_do_not_jump_keep_their_speed_and_spin_and_stay_on_the_map() {
    let mut scene = Rivers::new(SMALL);
    for _ in 0..100 {
        let before = scene.moving_bodies.clone();
        scene.advance();
        for slot in (0..SMALL.bodies).filter(|slot| !scene.teleported.contains(slot) && !scene.replaced.contains(slot))
        {
            let [(from, old_rotation), (to, rotation)] =
                [&before, &scene.moving_bodies].map(|movers| movers.pose(slot));
            assert!((Vec3::from(from).distance(to.into()) - 2.0).abs() < 1e-3);
            assert!((Quat::from_array(old_rotation).angle_between(Quat::from_array(rotation)) - 0.05).abs() < 1e-3);
            assert!(to[0].abs() <= 50.0 && to[2].abs() <= 50.0 && (1.0..=3.0).contains(&to[1]));
        }
    }
}

#[test]
fn restless_teleports_50_bodies_and_replaces_50_others() {
    let scene = after_steps(SMALL, 3);
    assert_eq!((scene.teleported.len(), scene.replaced.len()), (50, 50));
    assert_eq!(scene.teleported.iter().chain(&scene.replaced).collect::<HashSet<_>>().len(), 100);
}

#[test]
fn resting_moves_every_hundredth_body() {
    let scene = Rivers::new(Settings::RESTING);
    assert_eq!(scene.moving_bodies.indices, (0..100_000).step_by(100).collect::<Vec<_>>());
}
