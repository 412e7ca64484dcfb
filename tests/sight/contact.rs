//! What touches the ends of a line: walls behind paintings, doorways around eyes, and solids that hold them.

use area_triggers::{Method, Part, Shape};
use glam::{Quat, Vec3};

use crate::common::for_each_seed;
use crate::level::{
    FLAT_SHAPES, Level, NATIVE_METHODS, ORIGIN, assert_near, ball, block, hull, mesh, prism, sheet, turn,
};

#[test]
fn a_painting_flush_on_a_wall_is_seen_from_its_own_side_only() {
    for_each_seed(300, |random| {
        let mut level = Level::at(random.site().into(), random.rotation());
        let shape = random.pick(&FLAT_SHAPES);
        level.wall(&[shape([-5.0, -5.0, 10.0], [0.0, 5.0, 10.2]), shape([0.0, -5.0, 10.0], [5.0, 5.0, 10.2])]);
        let painting = level.door([0.0, 0.0, 10.0]);
        let offset = random.vector(2.5);
        for method in NATIVE_METHODS {
            let eye = level.eye(offset.into(), method);
            assert!(level.sees(eye, painting) && level.lines(eye, painting).iter().all(|line| !line.blocked));
            assert_near(level.fraction(eye, painting), 1.0, 5e-3);
            level.put_turned(eye, (offset + Vec3::Z * 20.0).into(), turn(180.0));
            assert!(!level.sees(eye, painting) && !level.lines(eye, painting).is_empty());
        }
    });
}

#[test]
fn a_painting_may_sink_into_its_wall_by_the_tolerance_and_no_more() {
    for (index, shape) in FLAT_SHAPES.into_iter().enumerate() {
        for (depth, is_seen) in [(9e-5, true), (3e-4, false)] {
            for method in NATIVE_METHODS {
                let (mut level, eye, painting) = Level::with_door(method);
                level.wall(&[shape([-9.0, -3.0, 10.0 - depth], [3.0, 20.0, 10.5])]);
                assert_eq!(level.sees(eye, painting), is_seen, "shape {index}, {method:?}, {depth} m deep");
            }
        }
    }
}

#[test]
fn a_crate_that_is_both_target_and_occluder_does_not_hide_itself() {
    for method in NATIVE_METHODS {
        let mut level = Level::new();
        let parts = [block([-1.0, -1.0, 9.0], [1.0, 1.0, 11.0]).rotated(Quat::from_rotation_x(0.5).into())];
        let (eye, target) = (level.eye([2.0, 0.0, 0.0], method), level.target(&parts));
        level.wall(&parts);
        assert!(level.sees(eye, target));
        assert_near(level.fraction(eye, target), 1.0, 1e-3);
    }
}

#[test]
fn a_doorway_is_seen_until_the_eye_has_passed_through_it() {
    for site in [0.0, 300.0, 5000.0] {
        for method in NATIVE_METHODS {
            let mut level = Level::at([0.0, 0.0, site], Quat::IDENTITY);
            level.wall(&[block([-5.0, -1.0, -0.1], [-1.0, 1.0, 0.1]), block([1.0, -1.0, -0.1], [5.0, 1.0, 0.1])]);
            let (eye, door) = (level.eye(ORIGIN, method), level.door(ORIGIN));
            // Off the middle, no sample stays in the frustum.
            let [x, y] = if method == Method::Exact { [0.4, 0.6] } else { [0.0; 2] };
            for gap in (0..80).map(|step| 0.8f32.powi(step)).chain([0.0]) {
                level.put(eye, [x, y, -gap]);
                assert!(level.sees(eye, door), "{method:?}, {gap} m before a door at {site}");
            }
            level.put(eye, [x, y, 0.01]);
            assert!(!level.sees(eye, door));
        }
    }
}

#[test]
fn an_eye_inside_a_box_target_sees_it_whichever_way_it_looks() {
    for method in [Method::Exact, Method::Sampled, Method::Hosted] {
        let mut level = Level::new();
        let (eye, target) = (level.eye(ORIGIN, method), level.target(&[block([-9.0; 3], [1.0; 3])]));
        level.wall(&[mesh([-0.5; 3], [0.5; 3])]);
        for degrees in [0.0, 90.0, 200.0] {
            level.put_turned(eye, ORIGIN, turn(degrees));
            assert!(level.sees(eye, target));
            assert_eq!(level.fraction(eye, target), 1.0);
        }
    }
}

#[test]
fn the_solid_that_holds_the_eye_is_ignored_but_not_its_occluders_other_shapes() {
    // The second arm of the U is in the way too.
    let outline = [[-3., -1.], [4., -1.], [4., 4.], [-3., 4.], [-3., 3.], [3., 3.], [3., 1.], [-3., 1.]];
    let concave = Part::new(Shape::new_prism(&outline, &[], -3.0, 3.0).unwrap());
    let capsule = Part::new(Shape::new_capsule(1.0, 5.0).unwrap());
    let boxes = [block, hull, prism].map(|shape| shape([-1.0; 3], [1.0; 3]));
    for solid in boxes.into_iter().chain([concave, capsule, ball([0.0, 0.0, 0.5], 1.0)]) {
        for method in NATIVE_METHODS {
            let (mut level, eye, door) = Level::with_door(method);
            let wall = level.wall(std::slice::from_ref(&solid));
            assert!(level.sees(eye, door), "{method:?} in {solid:?}");
            assert_eq!(level.fraction(eye, door), 1.0);
            level.world.set_parts(wall, &[solid.clone(), block([-3.0, -3.0, 6.0], [3.0, 3.0, 7.0])]).unwrap();
            assert!(!level.sees(eye, door), "{method:?} in {solid:?}");
        }
    }
}

#[test]
fn a_closed_mesh_around_the_eye_blocks() {
    for method in NATIVE_METHODS {
        let (mut level, eye, door) = Level::with_door(method);
        level.wall(&[mesh([-1.0; 3], [1.0; 3])]);
        assert!(!level.sees(eye, door));
    }
}

#[test]
fn a_wall_that_touches_the_eye_does_not_block_and_one_a_millimetre_away_does() {
    for shape in FLAT_SHAPES {
        for method in NATIVE_METHODS {
            let (mut level, eye, door) = Level::with_door(method);
            let wall = level.wall(&[shape([-3.0, -3.0, -1.0], [3.0, 3.0, 3e-5])]);
            assert!(level.sees(eye, door));
            level.put(wall, [0.0, 0.0, 1.001]);
            assert!(!level.sees(eye, door));
        }
    }
}

#[test]
fn only_sampled_sees_the_edge_of_a_target_that_touches_a_sheet_from_behind() {
    let mut level = Level::new();
    level.wall(&[sheet(1, |x, y| [9.0 * x, 9.0 * y, 9.0])]);
    let door = level.door(ORIGIN);
    level.put_turned(door, [3.0, 0.0, 10.0], turn(90.0));
    let eyes = NATIVE_METHODS.map(|method| level.eye(ORIGIN, method));
    assert_eq!(eyes.map(|eye| level.sees(eye, door)), [false, true]);
}
