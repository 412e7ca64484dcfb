//! Cones, clear lines and the nearest few.

use std::f32::consts::FRAC_1_SQRT_2;

use area_triggers::ExitReason::Left;
use area_triggers::{BodyDef, Mode};

use crate::stage::{ORIGIN, Stage, ball, with, world};

const QUARTER_TURN_RIGHT: [f32; 4] = [0.0, FRAC_1_SQRT_2, 0.0, FRAC_1_SQRT_2];

#[test]
fn a_cone_turns_with_its_body_and_with_its_own_pose() {
    let mut world = world();
    let (body, sensor) = world.guard(|def| def.cone = 90.0);
    let [front, right, back] = [[3.0, 0.0, 3.0], [3.0, 0.0, 0.0], [0.0, 0.0, -3.0]].map(|at| world.point(at));
    assert_eq!(world.reports(), [(sensor, front, None)]);
    world.set_poses(&[body], &[ORIGIN], Some(&[QUARTER_TURN_RIGHT])).unwrap();
    assert_eq!(world.reports(), [(sensor, right, None)]);
    world.set_poses(&[sensor], &[ORIGIN], Some(&[QUARTER_TURN_RIGHT])).unwrap();
    world.reports();
    assert_eq!(world.sorted_occupants(sensor), [back]);
}

#[test]
fn a_cone_of_no_width_holds_its_axis_and_its_tip_but_nothing_behind() {
    let mut world = world();
    let (_, sensor) = world.guard(|def| def.cone = 0.0);
    let [ahead, tip, ..] = [[0.0, 0.0, 3.0], ORIGIN, [0.0, 0.0, -3.0], [0.01, 0.0, 3.0]].map(|at| world.point(at));
    world.reports();
    assert_eq!(world.sorted_occupants(sensor), [ahead, tip]);
}

#[test]
fn the_margin_does_not_widen_a_cone() {
    let mut world = world();
    let (_, sensor) = world.guard(|def| (def.cone, def.exit_margin) = (90.0, 3.0));
    let other = world.point([2.0, 0.0, 2.1]);
    world.reports();
    world.put(other, [2.1, 0.0, 2.0]);
    assert_eq!(world.reports(), [(sensor, other, Some(Left))]);
}

#[test]
fn a_line_is_blocked_only_on_the_given_layers_and_follows_a_moving_occluder() {
    let mut world = world();
    let (_, sensor) = world.guard(|def| def.blockers = 1 << 2);
    let other = world.point([0.0, 0.0, 4.0]);
    world.wall(1.0, 1);
    assert_eq!(world.reports(), [(sensor, other, None)]);
    let door = world.wall(2.0, 2);
    assert_eq!(world.reports(), [(sensor, other, Some(Left))]);
    world.put(door, [3.0, 0.0, 2.0]);
    assert_eq!(world.reports(), [(sensor, other, None)]);
}

#[test]
fn a_head_above_a_wall_is_a_clear_line_and_in_overlap_mode_is_in_the_cone() {
    let mut world = world();
    let (_, over_wall) = world.guard(|def| (def.blockers, def.cone, def.position) = (1, 170.0, [0.0, 0.0, 0.1]));
    let looks_up = [-0.3, 0.0, 0.0, 0.95];
    let [by_pivot, by_shapes] = [Mode::Pivot, Mode::Overlap].map(|mode| {
        world.guard(|def| (def.mode, def.cone, def.rotation, def.position) = (mode, 20.0, looks_up, [0.0, 0.0, 0.1])).1
    });
    world.wall(2.0, 0);
    let parts = vec![ball(0.3), ball(0.3).at([0.0, 3.0, 0.0])];
    let tall = with(|def: &mut BodyDef| (def.parts, def.position) = (parts, [0.0, 0.0, 4.0]));
    let tall = world.create_body(&tall).unwrap();
    world.reports();
    assert_eq!(
        [over_wall, by_pivot, by_shapes].map(|sensor| world.sorted_occupants(sensor)),
        [vec![tall], vec![], vec![tall]]
    );
}

#[test]
fn the_nearest_are_chosen_among_those_who_pass_every_other_test() {
    let mut world = world();
    let (_, sensor) = world.guard(|def| (def.events, def.nearest, def.cone) = (false, 2, 180.0));
    let [_, first, second, _] = [-0.5, 1.0, 2.0, 3.0].map(|z| world.point([0.0, 0.0, z]));
    assert_eq!(world.reports(), []);
    assert_eq!(world.sorted_occupants(sensor), [first, second]);
    world.set_events(sensor, false, u32::MAX).unwrap();
    world.reports();
    assert_eq!(world.sorted_occupants(sensor).len(), 3);
}
