//! Batches that go in, and lists that come out.

use std::ptr::{null, null_mut};

use area_triggers::ffi::*;

use crate::host::{AWAY, Host, NO_ROTATION, ORIGIN, kinds, objects, ok, output, part, refused, sorted};

#[test]
fn bad_poses_are_skipped_and_counted_and_the_rest_apply() {
    let host = Host::new();
    host.area(ORIGIN);
    let bodies = [(); 6].map(|()| host.body(AWAY));
    let (mut positions, mut rotations) = ([at_vec3::default(); 6], [NO_ROTATION; 6]);
    positions[1].y = f32::NAN;
    rotations[3].w = 0.0;
    ok(at_thing_remove(host.world, bodies[4]));

    let status = unsafe { at_thing_set_poses(host.world, bodies.as_ptr(), positions.as_ptr(), rotations.as_ptr(), 6) };
    refused(status, AT_SKIPPED, &["3 of 6", "positions[1]: ", "NaN"]);
    assert_eq!(objects(&host.step()), sorted([bodies[0], bodies[2], bodies[5]]));
}

#[test]
fn bad_part_poses_are_skipped_and_the_rest_apply() {
    let host = Host::new();
    host.area(AWAY);
    let part = part(host.cube(1.0));
    let bodies =
        [(); 3].map(|()| output(|out| unsafe { at_body_create(host.world, &Default::default(), &part, 1, out) }));
    let (indices, positions) = ([0, 1, 0], [at_vec3::from(AWAY); 3]);
    let status =
        unsafe { at_body_set_part_poses(host.world, bodies.as_ptr(), indices.as_ptr(), positions.as_ptr(), null(), 3) };
    refused(status, AT_SKIPPED, &["1 of 3", "part_indices[1]: "]);
    assert_eq!(objects(&host.step()), sorted([bodies[0], bodies[2]]));
}

#[test]
fn bad_teleports_are_skipped_and_the_rest_apply() {
    let host = Host::new();
    ok(at_area_set_swept(host.world, host.area(ORIGIN), 1));
    let [jumper, runner] = [(); 2].map(|()| host.body(AWAY));
    host.step();
    refused(unsafe { at_thing_mark_teleported(host.world, [0, jumper].as_ptr(), 2) }, AT_SKIPPED, &["things[0]: "]);
    host.place(jumper, [-100.0, 0.0, 0.0]);
    host.place(runner, [-100.0, 0.0, 0.0]);
    assert_eq!(objects(&host.step()), [runner, runner]);
}

#[test]
fn a_batch_may_mix_kinds_and_without_rotations_it_keeps_them() {
    let host = Host::new();
    let plank = output(|out| unsafe { at_shape_create_box(host.world, &[10.0, 1.0, 1.0].into(), out) });
    let things = [host.area_of(plank, ORIGIN), host.body([0.0, 0.0, 4.0])];
    let quarter_turn = at_quat { y: 1.0, ..NO_ROTATION };
    ok(unsafe { at_thing_set_poses(host.world, things.as_ptr(), &ORIGIN.into(), &quarter_turn, 1) });
    let positions = [AWAY.into(), [100.0, 0.0, 4.0].into()];
    ok(unsafe { at_thing_set_poses(host.world, things.as_ptr(), positions.as_ptr(), null(), 2) });
    assert_eq!(kinds(&host.step()), [AT_EVENT_ENTER]);
}

/// `get` takes the offsets, the items, the capacity and the size needed.
fn assert_lists(expected: &[&[at_handle]], get: impl Fn(*mut u32, *mut at_handle, u32, *mut u32) -> at_status) {
    let total = expected.concat().len();
    let ends = (0..=expected.len()).map(|lists| expected[..lists].concat().len() as u32);
    let expected_offsets: Vec<_> = ends.chain([u32::MAX]).collect();
    for capacity in 0..=total + 1 {
        let (mut offsets, mut items, mut needed) = (vec![u32::MAX; expected.len() + 2], vec![0; total + 2], u32::MAX);
        let room = if capacity == 0 { null_mut() } else { items.as_mut_ptr() };
        let status = get(offsets.as_mut_ptr(), room, capacity as u32, &raw mut needed);
        assert_eq!((&offsets, needed as usize), (&expected_offsets, total));
        assert!(items[capacity.min(total)..].iter().all(|&item| item == 0), "it wrote past the end");
        if capacity < total {
            refused(status, AT_BUFFER_TOO_SMALL, &["capacity: ", &format!("{total} items")]);
            continue;
        }
        ok(status);
        for (list, ends) in expected.iter().zip(offsets.windows(2)) {
            assert_eq!(sorted(items[ends[0] as usize..ends[1] as usize].to_vec()), sorted(list.to_vec()));
        }
        ok(get(offsets.as_mut_ptr(), room, capacity as u32, null_mut()));
    }
}

#[test]
fn occupants_come_as_offsets_and_items_with_the_size_needed() {
    let host = Host::new();
    let areas = [ORIGIN, [0.0, 50.0, 0.0], AWAY].map(|position| host.area(position));
    let bodies = [ORIGIN, ORIGIN, AWAY].map(|position| host.body(position));
    host.step();
    assert_lists(&[&bodies[..2], &[], &bodies[2..]], |offsets, items, capacity, needed| unsafe {
        at_watcher_get_occupants(host.world, areas.as_ptr(), 3, offsets, items, capacity, needed)
    });
}

#[test]
fn areas_at_points_come_as_offsets_and_items_with_the_size_needed() {
    let host = Host::new();
    let areas = [ORIGIN, ORIGIN, AWAY].map(|position| host.area(position));
    let points = [[0.0, 50.0, 0.0], ORIGIN, AWAY].map(at_vec3::from);
    assert_lists(&[&[], &areas[..2], &areas[2..]], |offsets, items, capacity, needed| unsafe {
        at_world_get_areas_at(host.world, points.as_ptr(), 3, offsets, items, capacity, needed)
    });
}

#[test]
fn seen_targets_come_as_offsets_and_items_with_the_size_needed() {
    let host = Host::new();
    let (observers, targets) = ([host.observer(), host.observer()], [host.target(), host.target()]);
    host.place(observers[1], AWAY);
    host.step_sight();
    assert_lists(&[&targets, &[]], |offsets, items, capacity, needed| unsafe {
        at_observer_get_seen(host.world, observers.as_ptr(), 2, offsets, items, capacity, needed)
    });
}

#[test]
fn lines_report_the_size_needed_and_stay_within_a_small_buffer() {
    let host = Host::new();
    let (observer, target) = (host.observer(), host.target());
    let (mut lines, mut needed) = ([at_sight_line::default(); 14], 0);
    let mut get = |capacity, lines: &mut [at_sight_line]| unsafe {
        let status = at_observer_get_lines(host.world, observer, target, lines.as_mut_ptr(), capacity, &mut needed);
        // The centre, and two rings of six.
        assert_eq!(needed, 13);
        assert_eq!(lines[capacity as usize], at_sight_line::default());
        status
    };
    refused(get(5, &mut lines), AT_BUFFER_TOO_SMALL, &["capacity: ", "13"]);
    ok(get(13, &mut lines));
    assert!(lines[..13].iter().all(|line| (line.observer, line.target) == (observer, target)));
}

#[test]
fn either_output_of_closest_points_may_be_null() {
    let host = Host::new();
    let (area, point) = (host.area(ORIGIN), at_vec3::from([4.0, 0.0, 0.0]));
    let get =
        |points, distances| unsafe { at_area_get_closest_points(host.world, &area, &point, 1, points, distances) };
    assert!((output(|out| get(out, null_mut())).x - 1.0).abs() < 1e-4);
    assert!((output(|out| get(null_mut(), out)) - 3.0).abs() < 1e-4);
}
