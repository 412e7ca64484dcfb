//! Enters, Exits, lists and limits.

use area_triggers::ExitReason::{Disabled, Filtered, Left, Passed, Removed};
use area_triggers::{AreaDef, BodyDef, ErrorKind, Filter, Mode, NO_LAYER, SensorDef, WorldDef};

use crate::stage::{ORIGIN, Stage, ball, with, world};

#[test]
fn a_sensor_reports_others_that_touch_its_radius_and_never_its_own_body() {
    let mut world = world();
    let (_, sensor) = world.guard(|_| {});
    let (touching, _beyond) = (world.point([3.0, 4.0, 0.0]), world.point([0.0, 0.0, 5.001]));
    assert_eq!(world.reports(), [(sensor, touching, None)]);
    assert_eq!(world.reports(), []);
    assert_eq!(world.sorted_occupants(sensor), [touching]);
}

#[test]
fn overlap_mode_reaches_a_shape_and_the_margin_holds_only_those_inside() {
    let mut world = world();
    let (_, sensor) = world.guard(|def| (def.mode, def.exit_margin) = (Mode::Overlap, 1.0));
    let other = world.create_body(&with(|def: &mut BodyDef| def.parts = vec![ball(2.0)])).unwrap();
    for (x, expected) in [(7.5, None), (6.9, Some(None)), (7.9, None), (8.1, Some(Some(Left))), (7.5, None)] {
        world.put(other, [x, 0.0, 0.0]);
        assert_eq!(world.reports(), Vec::from_iter(expected.map(|reason| (sensor, other, reason))), "at {x}");
    }
}

#[test]
fn removing_a_body_removes_its_sensors_and_their_exits_still_name_them() {
    let mut world = world();
    let (body, sensor) = world.guard(|def| def.user_data = 7);
    let other = world.point(ORIGIN);
    world.reports();
    world.remove(body).unwrap();
    assert_eq!(world.set_radius(sensor, 1.0).unwrap_err().kind(), ErrorKind::InvalidHandle);
    world.step().unwrap();
    let exits = world.poll_events().map(|event| (event.subject, event.subject_user_data, event.object, event.reason));
    assert_eq!(exits.collect::<Vec<_>>(), [(sensor, 7, other, Some(Removed))]);
}

#[test]
fn an_exit_gives_the_first_reason_that_applies() {
    for (edits, reason) in [Left, Filtered, Disabled, Removed].into_iter().enumerate() {
        let mut world = world();
        let (body, sensor) = world.guard(|_| {});
        let other = world.point(ORIGIN);
        world.reports();
        world.put(other, [9.0; 3]);
        if edits >= 1 {
            world.set_filter(sensor, &Filter::new(u32::MAX, &[3])).unwrap();
        }
        world.set_enabled(body, edits < 2).unwrap();
        if edits >= 3 {
            world.remove(other).unwrap();
        }
        assert_eq!(world.reports(), [(sensor, other, Some(reason))]);
    }
}

#[test]
fn switching_events_keeps_enters_and_exits_paired_and_the_list_whole() {
    let mut world = world();
    let (_, sensor) = world.guard(|_| {});
    let other = world.point(ORIGIN);
    world.reports();
    world.set_events(sensor, false, 0).unwrap();
    assert_eq!(world.reports(), [(sensor, other, Some(Disabled))]);
    assert_eq!(world.sorted_occupants(sensor), [other]);
    world.set_events(sensor, true, 0).unwrap();
    assert_eq!(world.reports(), [(sensor, other, None)]);
    world.set_events(sensor, false, 0).unwrap();
    world.set_events(sensor, true, 0).unwrap();
    assert_eq!(world.reports(), []);
}

#[test]
fn exits_of_sensors_come_before_pass_throughs_and_their_enters_after() {
    let mut world = world();
    let (_, left) = world.guard(|_| {});
    let (far_guard, entered) = world.guard(|_| {});
    world.put(far_guard, [40.0, 0.0, 0.0]);
    let gate = with(|def: &mut AreaDef| (def.parts, def.swept) = (vec![ball(1.0).at([20.0, 0.0, 0.0])], true));
    let (gate, runner) = (world.create_area(&gate).unwrap(), world.point(ORIGIN));
    world.reports();
    world.put(runner, [40.0, 0.0, 0.0]);
    let expected = [(left, Some(Left)), (gate, None), (gate, Some(Passed)), (entered, None)];
    assert_eq!(world.reports(), expected.map(|(watcher, reason)| (watcher, runner, reason)));
}

#[test]
fn a_body_on_no_layer_carries_sensors_but_no_watcher_reports_it() {
    let mut world = world();
    let area = world.create_area(&with(|def: &mut AreaDef| def.parts = vec![ball(1.0)])).unwrap();
    let carrier = world.create_body(&with(|def: &mut BodyDef| def.layer = NO_LAYER)).unwrap();
    let carried = world.create_sensor(&with(|def: &mut SensorDef| def.position = [3.0, 0.0, 0.0]), carrier).unwrap();
    let (other, sensor) = world.guard(|_| {});
    world.put(other, [3.0, 0.0, 0.0]);
    assert_eq!(world.reports(), [(carried, other, None)]);
    for (layer, reason) in [(31, None), (area_triggers::ffi::AT_NO_LAYER, Some(Filtered))] {
        world.set_layer(carrier, layer).unwrap();
        assert_eq!(world.reports(), [(area, carrier, reason), (sensor, carrier, reason)]);
    }
    world.put(carrier, [9.0; 3]);
    assert_eq!(world.reports(), [(carried, other, Some(Left))]);
    let wall = world.wall(1.0, 0);
    assert_eq!(world.set_layer(wall, NO_LAYER).unwrap_err().kind(), ErrorKind::InvalidArgument);
}

#[test]
fn shifting_the_origin_makes_no_events() {
    let mut world = world();
    let (body, sensor) = world.guard(|def| def.position = [1.0, 0.0, 0.0]);
    let other = world.point([4.0, 4.0, 0.0]);
    assert_eq!(world.reports(), [(sensor, other, None)]);
    world.shift_origin([100.3, -20.7, 0.0]).unwrap();
    world.set_layer(body, 1).unwrap();
    assert_eq!(world.reports(), []);
    world.put(other, ORIGIN);
    assert_eq!(world.reports(), [(sensor, other, Some(Left))]);
}

#[test]
fn a_crowd_on_one_spot_fits_in_k_pairs_each() {
    let (crowd, nearest) = (10_000, 4);
    let mut world = world();
    world.configure(&with(|def: &mut WorldDef| def.max_pairs = crowd * nearest)).unwrap();
    let guards: Vec<_> = (0..crowd).map(|_| world.guard(|def| (def.events, def.nearest) = (false, nearest))).collect();
    assert_eq!(world.reports(), []);
    for (body, sensor) in guards {
        let mut occupants = world.sorted_occupants(sensor);
        occupants.dedup();
        assert!(occupants.len() == nearest as usize && !occupants.contains(&body));
    }
}

#[test]
fn a_step_past_a_limit_names_it_and_changes_nothing() {
    for (events, max_pairs, max_events, name) in
        [(true, 89, 99, "max_pairs"), (false, 89, 99, "max_pairs"), (true, 99, 87, "max_events")]
    {
        let mut world = world();
        world.configure(&with(|def: &mut WorldDef| (def.max_pairs, def.max_events) = (max_pairs, max_events))).unwrap();
        let [(_, sensor), (other, _)] = [(); 2].map(|()| world.guard(|def| def.events = events));
        world.reports();
        let late = [(); 8].map(|()| world.guard(|def| def.events = events).0);
        let error = world.step().unwrap_err();
        assert!(error.kind() == ErrorKind::Limit && error.to_string().starts_with(name), "{error}");
        assert_eq!((world.poll_events().count(), world.sorted_occupants(sensor)), (0, vec![other]));

        world.remove(late[0]).unwrap();
        assert_eq!(world.reports().len(), if events { 9 * 8 - 2 } else { 0 });
        assert_eq!(world.sorted_occupants(sensor).len(), 8);
    }
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    type Edit = fn(&mut SensorDef);
    let edits: [(&str, Edit); 8] = [
        ("radius: -1 is negative", |def| def.radius = -1.0),
        ("radius: NaN", |def| def.radius = f32::NAN),
        ("radius: 2e7 m is past the limit", |def| def.radius = 2e7),
        ("position: NaN", |def| def.position[1] = f32::NAN),
        ("rotation", |def| def.rotation = [0.0; 4]),
        ("exit_margin", |def| def.exit_margin = -0.5),
        ("cone: 361", |def| def.cone = 361.0),
        ("nearest", |def| def.nearest = 3),
    ];
    let mut world = world();
    let (body, sensor) = world.guard(|_| {});
    for (message, edit) in edits {
        let error = world.create_sensor(&with(edit), body).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
    let refused = [world.set_radius(sensor, -1.0), world.set_cone(sensor, f32::NAN), world.set_events(sensor, true, 1)];
    assert_eq!(refused.map(|result| result.unwrap_err().kind()), [ErrorKind::InvalidArgument; 3]);
    assert_eq!(world.create_sensor(&SensorDef::default(), sensor).unwrap_err().kind(), ErrorKind::InvalidHandle);
    let other = world.point([4.0, 0.0, 0.0]);
    assert_eq!(world.reports(), [(sensor, other, None)]);
}
