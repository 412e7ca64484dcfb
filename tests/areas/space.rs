//! Units, touching, scale, and the ends of the range.

use area_triggers::{ErrorKind, Part};

use crate::stage::*;

#[test]
fn rotations_are_unitys_so_a_quarter_turn_about_y_takes_forward_to_the_right() {
    let half = std::f32::consts::FRAC_1_SQRT_2;
    for length in [1.0, -1.0, 1e-3, 1e3] {
        let rotation = [0.0, half * length, 0.0, half * length];
        let mut stage = Stage::with(cube(1.0).at([0.0, 0.0, 5.0]), |def| def.rotation = rotation);
        stage.assert_holds(&[[5.0, 0.0, 0.0]], &[[-5.0, 0.0, 0.0], [0.0, 0.0, 5.0], [5.6, 0.0, 0.0]]);
    }
}

#[test]
fn the_faces_edges_and_corners_of_a_solid_are_inside() {
    let steps = [-1.0, 0.0, 1.0];
    let points: Vec<Point> = (0..27).map(|n| [steps[n % 3], steps[n / 3 % 3], steps[n / 9]]).collect();
    let beyond: Vec<_> = points.iter().filter(|&&at| at != ORIGIN).map(|at| at.map(|axis| axis * 1.0002)).collect();
    for part in cubes() {
        Stage::of(part).assert_holds(&points, &beyond);
    }
}

#[test]
fn a_body_that_rests_against_an_area_is_inside() {
    for area in cubes().into_iter().chain([sphere(1.0), capsule(1.0, 2.0)]) {
        let mut stage = Stage::of(area.clone());
        for body in [cube(2.0), sphere(1.0), capsule(1.0, 2.0), hull(&cube_corners())] {
            for position in [[2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, -2.0]] {
                let parts = [body.clone()];
                assert!(stage.touches(position, &parts), "{:?} on {:?} at {position:?}", body.shape, area.shape);
                assert!(!stage.touches(position.map(|axis| axis * 1.0001), &parts));
            }
        }
    }
}

#[test]
fn shapes_of_no_size_are_points_lines_and_sheets() {
    let flat = [cube(0.0), sphere(0.0), capsule(0.0, 0.0), capsule(0.0, 4.0), cuboid([0.0, 4.0, 4.0])];
    for part in flat {
        let mut stage = Stage::of(part.clone());
        assert_near(stage.distance([3.0, 0.0, 0.0]), 3.0);
        assert!(stage.touches([0.49, 0.0, 0.0], &[cube(1.0)]) && !stage.touches([0.51, 0.0, 0.0], &[cube(1.0)]));

        let (mut stage, parts) = (Stage::new(), [part]);
        assert!(stage.touches([0.99, 0.0, 0.0], &parts) && !stage.touches([1.01, 0.0, 0.0], &parts));
    }
}

#[test]
fn a_capsule_shorter_than_its_width_is_a_sphere() {
    let stage = Stage::of(capsule(2.0, 1.0));
    assert_near(stage.distance([0.0, 5.0, 0.0]), 3.0);
    assert_near(stage.distance([3.0, 4.0, 0.0]), 3.0);
}

#[test]
fn a_sphere_takes_the_largest_scale_and_a_capsule_the_larger_of_x_and_z_for_its_radius() {
    let scaled = |part: Part| {
        [Stage::of(part.clone().scaled([1.0, -3.0, -2.0])), Stage::with(part, |def| def.scale = [1.0, -3.0, -2.0])]
    };
    for stage in scaled(sphere(1.0)) {
        assert_near(stage.distance([10.0, 0.0, 0.0]), 7.0);
    }
    for stage in scaled(capsule(1.0, 4.0)) {
        assert_near(stage.distance([10.0, 0.0, 0.0]), 8.0);
        assert_near(stage.distance([0.0, 10.0, 0.0]), 4.0);
    }
}

#[test]
fn an_uneven_scale_skews_a_turned_part() {
    for part in cubes() {
        // A diamond that reaches 5.66 m along X and 1.41 m along Z.
        let mut stage = Stage::with(part.rotated(turn([0.0, 1.0, 0.0], 45.0)), |def| def.scale = [4.0, 1.0, 1.0]);
        let inside = [[5.6, 0.0, 0.0], [0.0, 0.0, 1.4], [2.8, 0.0, 0.7]];
        stage.assert_holds(&inside, &[[5.7, 0.0, 0.0], [0.0, 0.0, 1.43], [2.9, 0.0, 0.72]]);
    }
}

#[test]
fn a_negative_scale_mirrors_an_area_and_does_not_turn_it_inside_out() {
    for part in cubes() {
        let mut stage = Stage::with(part.at([5.0, 0.0, 0.0]), |def| def.scale = [-1.0, 1.0, 1.0]);
        stage.assert_holds(&[[-5.0, 0.0, 0.0]], &[[5.0, 0.0, 0.0], ORIGIN]);
    }
}

#[test]
fn margins_and_distances_are_in_world_metres_whatever_the_scale() {
    for part in cubes() {
        let mut stage = Stage::with(part, |def| (def.scale, def.exit_margin) = ([10.0, 1.0, 0.1], 1.0));
        assert_near(stage.distance([13.0, 0.0, 4.1]), 5.0);
        for (within, beyond) in [([10.9, 0.0, 0.0], [11.1, 0.0, 0.0]), ([0.0, 0.0, 1.0], [0.0, 0.0, 1.2])] {
            let body = stage.add(ORIGIN, &[]);
            let changes = [ORIGIN, within, beyond].map(|position| stage.changes_at(body, position));
            assert_eq!(changes, [vec![ENTER], vec![], vec![LEFT]]);
        }
    }
}

#[test]
fn the_least_and_the_greatest_scale_work_together() {
    for part in cubes() {
        // A blade 2,000 km long, 2 m high and 2 micrometres thick.
        let mut stage = Stage::with(part.clone(), |def| def.scale = [1e6, 1.0, 1e-6]);
        assert_near(stage.distance([0.0, 0.0, 0.5]), 0.5);
        for body in [sphere(0.5), cube(1.0), capsule(0.5, 2.0)].map(|body| [body]) {
            assert!(stage.touches([0.0, 0.0, 0.25], &body) && stage.touches([999_990.0, 0.0, 0.0], &body));
            assert!(!stage.touches([0.0, 0.0, 1.5], &body), "{:?} by {:?}", body[0].shape, part.shape);
            assert!(!stage.touches([1_000_010.0, 0.0, 0.0], &body));
        }

        let mut stage = Stage::with(part.scaled([1e6; 3]), |def| def.scale = [1e-6; 3]);
        stage.assert_holds(&[[0.999, 0.999, -0.999]], &[[1.001, 0.0, 0.0]]);
    }
}

#[test]
fn areas_and_bodies_work_at_the_edge_of_the_world() {
    // Here a float has steps of 1 m, and the tolerance is 4 m.
    for part in cubes() {
        let mut stage = Stage::with(part, |def| (def.position, def.scale) = ([1e7, -1e7, 1e7], [20.0; 3]));
        let body = stage.add([-1e7, 1e7, -1e7], &[sphere(10.0)]);
        assert_eq!(stage.changes(), []);
        assert_eq!(stage.changes_at(body, [1e7 - 35.0, -1e7, 1e7]), []);
        assert_eq!(stage.changes_at(body, [1e7 - 25.0, -1e7, 1e7]), [ENTER]);
        assert_eq!(stage.changes_at(body, [-1e7; 3]), [LEFT]);
    }
}

#[test]
fn an_area_or_a_body_may_be_as_large_as_the_world() {
    for part in cubes() {
        Stage::with(part.scaled([10.0; 3]), |def| def.scale = [1e6; 3]).assert_holds(&[ORIGIN, [-9.9e6; 3]], &[]);
    }
    let mut stage = Stage::new();
    assert!(stage.touches([9.9e6, 0.0, 0.0], &[sphere(1e7)]));
    assert!(!stage.touches([8e6, 8e6, 0.0], &[sphere(1e7)]));
}

#[test]
fn a_scale_or_a_part_that_reaches_past_the_limit_is_refused_and_the_area_stays_as_it_was() {
    let mut stage = Stage::of(cube(100.0));
    let (area, body) = (stage.area, stage.add([60.0, 0.0, 0.0], &[]));
    assert_refused(stage.set_scale(area, [1e6, 1.0, 1.0]), ErrorKind::Limit, "1e7 m");
    for thing in [area, body] {
        let parts = [cube(200.0), cube(100.0).at([1e7, 0.0, 0.0])];
        assert_refused(stage.set_parts(thing, &parts), ErrorKind::Limit, "parts[1]");
    }
    assert_eq!(stage.changes(), []);
    stage.set_parts(area, &[cube(110.0)]).unwrap();
    assert_near(stage.distance([60.0, 0.0, 0.0]), 5.0);
}
