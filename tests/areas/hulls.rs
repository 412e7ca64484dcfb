//! Hulls with little or no volume, as areas and as bodies.

use glam::{Quat, Vec3};

use crate::stage::*;

/// `nearest` pairs points with their distances from the hull. It is tried as given, and tilted.
#[track_caller]
fn assert_hull(points: &[Point], nearest: &[(Point, f32)]) {
    for tilt in [Quat::IDENTITY, Quat::from_array(turn([1.0, 2.0, 3.0], 50.0))] {
        let tilted = |point: Point| (tilt * Vec3::from(point)).to_array();
        let part = hull(&points.iter().copied().map(tilted).collect::<Vec<_>>());
        for &(point, distance) in nearest {
            let point = tilted(point);
            assert_near(Stage::of(part.clone()).distance(point), distance);
            for (radius, touches) in [(distance + 0.001, true), (distance - 0.001, false)] {
                if radius > 0.0 {
                    assert_eq!(Stage::of(part.clone()).touches(point, &[sphere(radius)]), touches, "at {point:?}");
                    let mut ball = Stage::of(sphere(radius).at(point));
                    assert_eq!(ball.touches(ORIGIN, std::slice::from_ref(&part)), touches, "as a body, at {point:?}");
                }
            }
        }
    }
}

#[test]
fn a_hull_of_one_point_is_that_point() {
    for count in [1, 2, 5] {
        assert_hull(&vec![[1.0, 2.0, 3.0]; count], &[([1.0, 2.0, 3.0], 0.0), ([4.0, 6.0, 3.0], 5.0)]);
    }
}

#[test]
fn a_hull_of_points_on_a_line_is_the_segment_between_the_outermost() {
    let line = [1.0, -2.0, 0.5, 4.0, 3.0].map(|x| [x, 0.0, 0.0]);
    let nearest = [([2.0, 0.0, 0.0], 0.0), ([2.0, 3.0, 4.0], 5.0), ([6.0, 0.0, 0.0], 2.0), ([-5.0, 4.0, 0.0], 5.0)];
    assert_hull(&line, &nearest);
    assert_hull(&[line[1], line[3]], &nearest);
}

#[test]
fn a_flat_hull_is_a_filled_polygon_with_no_thickness() {
    let square = [[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [1.0, 0.0, 1.0], [4.0, 0.0, 4.0], [0.0, 0.0, 4.0]];
    let nearest = [([3.0, 0.0, 1.0], 0.0), ([3.0, 0.01, 1.0], 0.01), ([3.0, -2.0, 1.0], 2.0), ([7.0, 0.0, -4.0], 5.0)];
    assert_hull(&square, &nearest);
    assert_hull(&[square[0], square[1], square[3]], &nearest);
}

#[test]
fn repeated_and_inner_points_do_not_change_a_hull() {
    let points = [&cube_corners().repeat(3)[..], &[ORIGIN, [-0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0]]].concat();
    assert_hull(&points, &[([0.9, -0.9, 0.9], 0.0), ([3.0, 0.5, 0.5], 2.0), ([4.0, 5.0, 0.0], 5.0)]);
}

#[test]
fn a_corner_that_barely_stands_out_of_a_face_is_kept() {
    let points = [&cube_corners().map(|corner| corner.map(|axis| axis * 20.0))[..], &[[0.0, 20.005, 0.0]]].concat();
    assert_hull(&points, &[([0.0, 20.004, 0.0], 0.0), ([0.0, 21.0, 0.0], 0.995)]);
}
