//! The pass in which the host casts the lines.

use area_triggers::{ErrorKind, Frustum, Handle, Method, SightLine};

use crate::level::{Level, ORIGIN, rect};

/// Runs a pass up to its last answer, and returns its lines.
fn cast(level: &mut Level, most: usize, is_blocked: impl Fn(&SightLine) -> bool) -> Vec<SightLine> {
    let mut all = Vec::new();
    level.world.begin_pass();
    while let lines @ [_, ..] = level.world.take_lines(most) {
        let answers: Vec<bool> = lines.iter().map(&is_blocked).collect();
        all.extend(lines);
        level.world.answer_lines(&answers).unwrap();
    }
    all
}

#[test]
fn the_host_is_given_each_sampled_line_once_with_the_layers_and_both_user_values() {
    for most in [1, 5, 1000] {
        let (mut level, eye, door) = Level::with_door(Method::Hosted);
        level.eye(ORIGIN, Method::Sampled);
        level.world.set_blockers(eye, 0b110).unwrap();
        level.world.set_user_data(eye, 7).unwrap();
        level.world.set_user_data(door, u64::MAX).unwrap();
        let lines = cast(&mut level, most, |_| true);
        assert_eq!((lines.len(), &lines), (25, &level.lines(eye, door)));
        let SightLine { observer, target, observer_user_data, target_user_data, blockers, .. } = lines[0];
        assert_eq!((observer, target, observer_user_data, target_user_data, blockers), (eye, door, 7, u64::MAX, 0b110));
        assert!(!level.sees(eye, door));
    }
}

#[test]
fn a_clear_centre_costs_one_line_and_the_worlds_own_occluders_play_no_part() {
    let (mut level, eye, door) = Level::with_door(Method::Hosted);
    level.screen();
    assert_eq!(cast(&mut level, 1000, |_| false).len(), 1);
    assert!(level.sees(eye, door));
}

#[test]
fn the_last_line_alone_is_enough_to_see_a_target() {
    let (mut level, eye, door) = Level::with_door(Method::Hosted);
    let last = *level.lines(eye, door).last().unwrap();
    cast(&mut level, 4, |line| *line != last);
    assert!(level.sees(eye, door));
}

#[test]
fn answers_last_for_one_step_and_a_new_pass_drops_them() {
    let (mut level, eye, door) = Level::with_door(Method::Hosted);
    cast(&mut level, 9, |_| true);
    assert_eq!([(); 2].map(|()| level.sees(eye, door)), [false, true]);
    cast(&mut level, 9, |_| true);
    level.world.begin_pass();
    assert!(level.sees(eye, door));
    assert!(level.world.take_lines(9).is_empty());
}

#[test]
fn more_answers_than_lines_are_refused_and_the_right_ones_can_still_be_given() {
    let (mut level, eye, door) = Level::with_door(Method::Hosted);
    level.world.set_frustum(eye, &Frustum::perspective(1.0, 1.0, 50.0).unwrap()).unwrap();
    level.world.begin_pass();
    assert_eq!(level.world.take_lines(9).len(), 1);
    assert_eq!(level.world.answer_lines(&[true; 2]).unwrap_err().kind(), ErrorKind::InvalidArgument);
    level.world.answer_lines(&[true]).unwrap();
    assert!(!level.sees(eye, door));
}

#[test]
fn answers_hold_only_while_their_lines_stay_the_same() {
    type Edit = fn(&mut Level, Handle, Handle);
    let edits: [(Edit, bool); 9] = [
        (|level, eye, _| level.put(eye, [0.1, 0.0, 0.0]), true),
        (|level, _, door| level.put(door, [0.1, 0.0, 0.0]), true),
        (|level, eye, _| level.world.set_blockers(eye, 0).unwrap(), true),
        (|level, eye, _| level.world.set_method(eye, Method::Hosted, 0.1).unwrap(), true),
        (|level, _, door| level.world.set_parts(door, &[rect(3.0, 3.0).at([0.0, 0.0, 10.0])]).unwrap(), true),
        (|level, eye, _| level.put(eye, ORIGIN), false),
        (|level, _, door| level.put(door, ORIGIN), false),
        (|level, _, door| level.world.set_user_data(door, 5).unwrap(), false),
        (|level, _, _| level.world.shift_origin([100.0, 0.0, 0.0]).unwrap(), false),
    ];
    for (index, (edit, is_seen)) in edits.into_iter().enumerate() {
        let (mut level, eye, door) = Level::with_door(Method::Hosted);
        cast(&mut level, 9, |_| true);
        edit(&mut level, eye, door);
        assert_eq!(level.sees(eye, door), is_seen, "edit {index}");
    }
}

#[test]
fn a_target_that_takes_the_slot_of_a_hidden_one_does_not_take_its_answers() {
    let (mut level, eye, door) = Level::with_door(Method::Hosted);
    cast(&mut level, 9, |_| true);
    level.world.remove(door).unwrap();
    let new = level.door([0.0, 0.0, 10.0]);
    assert!(level.sees(eye, new));
}
