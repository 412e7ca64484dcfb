//! Where the sampled method's points lie.

use area_triggers::{Frustum, Method, Part};

use crate::level::{Level, ORIGIN, Point, block, rect};

/// In their order, relative to a target at 100 m.
fn samples(parts: &[Part], spacing: f32) -> Vec<Point> {
    let mut level = Level::new();
    let (eye, target) = (level.eye([0.0, 0.0, -100.0], Method::Sampled), level.target(parts));
    level.world.set_method(eye, Method::Sampled, spacing).unwrap();
    level.lines(eye, target).iter().map(|line| line.end).collect()
}

fn sorted(points: &[Point]) -> Vec<Point> {
    let mut points = points.to_vec();
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    points
}

#[test]
fn a_rect_has_its_centre_and_then_rings_of_six_points_outwards() {
    let points = samples(&[rect(2.0, 4.0)], 1.0);
    assert_eq!((points.len(), points[0]), (13, ORIGIN));
    for (ring, w) in points[1..].chunks(6).zip([0.5, 1.0]) {
        let expected = [-w, w].map(|x| [-2.0 * w, 0.0, 2.0 * w].map(|y| [x, y, 0.0]));
        assert_eq!(sorted(ring), expected.as_flattened());
    }
}

#[test]
fn the_ring_count_rounds_up_and_follows_the_size_in_world_metres() {
    let rings = |part: Part, spacing| (samples(&[part], spacing).len() - 1) / 6;
    assert_eq!(rings(rect(2.0, 1.0), 0.3), 4);
    assert_eq!(rings(rect(0.6, 0.6), 0.1), 3);
    assert_eq!(rings(rect(2.0, 1.0), 50.0), 1);
    assert_eq!(rings(rect(2.0, 1.0).scaled([1.0, -6.0, 1.0]), 1.0), 3);
}

#[test]
fn a_box_has_the_plane_across_its_thinnest_axis_and_then_its_corners() {
    for thinnest in 0..3 {
        let mut half = [2.0; 3];
        half[thinnest] = 0.5;
        let points = samples(&[block(half.map(|side| -side), half)], 1.0);
        let (plane, corners) = points.split_at(13);
        assert!(plane.iter().all(|point| point[thinnest] == 0.0));
        assert!(corners.len() == 8 && corners.iter().all(|corner| corner.map(f32::abs) == half));
    }
}

#[test]
fn the_spacing_widens_so_that_no_target_has_more_than_4096_samples() {
    for parts in [1, 3, 500] {
        let points = samples(&vec![rect(20.0, 20.0); parts], 1e-6);
        assert!((3500..=4096).contains(&points.len()), "{} for {parts} parts", points.len());
        assert!(points.contains(&[10.0, 10.0, 0.0]));
    }
    assert_eq!(samples(&vec![rect(1.0, 1.0); 5000], 0.1).len(), 4096);
}

#[test]
fn points_outside_the_frustum_are_skipped_even_if_their_lines_are_clear() {
    let (mut level, eye, door) = Level::with_door(Method::Sampled);
    level.wall(&[block([-0.3, -0.3, 5.0], [0.3, 0.3, 5.1])]);
    assert!(level.sees(eye, door));
    level.world.set_frustum(eye, &Frustum::perspective(6.0, 1.0, 50.0).unwrap()).unwrap();
    assert!(!level.sees(eye, door));
    assert_eq!(level.lines(eye, door).iter().map(|line| line.blocked).collect::<Vec<_>>(), [true; 13]);
}
