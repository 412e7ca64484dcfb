//! Sensors through the C functions.

#![allow(unsafe_code)]

use std::ptr::null;

use area_triggers::ffi::*;

/// Bodies at x = 0, 1 and 2, with user data 10, 11 and 12, and a sensor of radius 1 on each. It has been stepped.
fn row() -> (at_world, [at_handle; 3], [at_handle; 3]) {
    let (mut world, mut bodies, mut sensors) = (0, [0; 3], [0; 3]);
    unsafe {
        assert_eq!(at_world_create(&at_world_def::default(), &mut world), AT_OK);
        for index in 0..3 {
            let (position, user_data) = ([index as f32, 0.0, 0.0].into(), 10 + index as u64);
            let def = at_body_def { position, user_data, ..Default::default() };
            assert_eq!(at_body_create(world, &def, null(), 0, &mut bodies[index]), AT_OK);
            let mut def = std::mem::zeroed();
            assert_eq!(at_sensor_def_init(&mut def, 80), AT_OK);
            assert_eq!(at_sensor_create(world, &def, bodies[index], null(), 0, &mut sensors[index]), AT_OK);
        }
    }
    assert_eq!(at_world_step(world), AT_OK);
    (world, bodies, sensors)
}

type GetLists = unsafe extern "C" fn(at_world, *const at_handle, u32, *mut u32, *mut u64, u32, *mut u32) -> at_status;

/// The status, the offsets, the size needed, and five items, of which only `capacity` may be written.
fn lists(
    get: GetLists,
    world: at_world,
    watchers: [at_handle; 3],
    capacity: u32,
) -> (at_status, [u32; 4], u32, [u64; 5]) {
    let (mut offsets, mut needed, mut items) = ([9; 4], 9, [0; 5]);
    let status =
        unsafe { get(world, watchers.as_ptr(), 3, offsets.as_mut_ptr(), items.as_mut_ptr(), capacity, &mut needed) };
    items[1..3].sort();
    (status, offsets, needed, items)
}

#[test]
fn all_lists_come_in_one_call_as_handles_or_as_user_data() {
    let (world, [a, b, c], sensors) = row();
    assert_eq!(lists(at_watcher_get_occupants, world, sensors, 5), (AT_OK, [0, 1, 3, 4], 4, [b, a, c, b, 0]));
    assert_eq!(
        lists(at_watcher_get_occupant_user_data, world, sensors, 4),
        (AT_OK, [0, 1, 3, 4], 4, [11, 10, 12, 11, 0])
    );
    assert_eq!(at_world_destroy(world), AT_OK);
}

#[test]
fn a_small_buffer_gets_the_size_needed_and_a_stale_handle_gets_nothing() {
    let (world, bodies, sensors) = row();
    let (status, offsets, needed, items) = lists(at_watcher_get_occupants, world, sensors, 3);
    assert_eq!((status, offsets, needed, &items[3..]), (AT_BUFFER_TOO_SMALL, [0, 1, 3, 4], 4, &[0, 0][..]));
    assert_eq!(at_thing_remove(world, bodies[2]), AT_OK);
    assert_eq!(lists(at_watcher_get_occupants, world, sensors, 5), (AT_INVALID_HANDLE, [9; 4], 9, [0; 5]));
    assert_eq!(at_world_destroy(world), AT_OK);
}

#[test]
fn the_setters_reach_the_sensor_and_refuse_bad_values() {
    let (world, bodies, sensors @ [first, second, third]) = row();
    let accepted = [
        at_sensor_set_radius(world, first, 2.0),
        at_thing_set_blockers(world, first, 1),
        at_sensor_set_events(world, second, 0, 1),
        at_sensor_set_cone(world, third, 90.0),
        at_world_step(world),
    ];
    assert_eq!(accepted, [AT_OK; 5]);
    assert_eq!(lists(at_watcher_get_occupants, world, sensors, 5).1, [0, 2, 3, 3]);
    let refused = [at_sensor_set_events(world, first, 2, 0), at_sensor_set_radius(world, bodies[0], 1.0)];
    assert_eq!(refused, [AT_INVALID_ARGUMENT, AT_INVALID_HANDLE]);
    assert_eq!(at_world_destroy(world), AT_OK);
}
