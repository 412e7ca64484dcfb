//! The event record, and polling.

use area_triggers::ffi::*;

use crate::host::{AWAY, Host, ORIGIN, kinds, objects, ok, sorted};

#[test]
fn an_event_carries_both_handles_both_user_values_a_count_and_its_step() {
    let host = Host::new();
    host.step();
    let (subject, object) = (host.area(ORIGIN), host.body(ORIGIN));
    let (subject_user_data, object_user_data) = (u64::MAX, 1 << 63 | 5);
    ok(at_thing_set_user_data(host.world, subject, subject_user_data));
    ok(at_thing_set_user_data(host.world, object, object_user_data));
    let (kind, reason) = (AT_EVENT_ENTER, AT_REASON_NONE);
    let enter = at_event { kind, reason, subject, object, subject_user_data, object_user_data, count: 1, step: 2 };
    assert_eq!(host.step(), [enter]);

    ok(at_thing_remove(host.world, subject));
    ok(at_thing_remove(host.world, object));
    assert_eq!(host.step(), [at_event { kind: AT_EVENT_EXIT, reason: AT_REASON_REMOVED, count: 0, step: 3, ..enter }]);
}

#[test]
fn each_way_of_leaving_has_its_constant() {
    let host = Host::new();
    let area = host.area(ORIGIN);
    ok(at_area_set_swept(host.world, area, 1));
    ok(unsafe { at_watcher_set_filter(host.world, area, 1, std::ptr::null(), 0) });
    let [left, filtered, disabled, passed] = [ORIGIN, ORIGIN, ORIGIN, AWAY].map(|position| host.body(position));
    host.step();
    host.place(left, AWAY);
    ok(at_thing_set_layer(host.world, filtered, 1));
    ok(at_thing_set_enabled(host.world, disabled, 0));
    host.place(passed, [-100.0, 0.0, 0.0]);
    let events = host.step();
    let reasons = [left, filtered, disabled, passed]
        .map(|body| events.iter().rfind(|event| event.object == body).unwrap().reason);
    assert_eq!(reasons, [AT_REASON_LEFT, AT_REASON_FILTERED, AT_REASON_DISABLED, AT_REASON_PASSED]);
}

#[test]
fn areas_sight_and_rooms_share_one_queue() {
    let host = Host::new();
    let (area, target) = (host.area(AWAY), host.target());
    let (room, observer, body) = (host.room(area), host.observer(), host.body(ORIGIN));
    ok(unsafe { at_room_set_entrances(host.world, room, &target, 1) });
    let step_both = || {
        ok(at_world_step(host.world));
        ok(at_sight_step(host.world, 0.02));
    };
    step_both();
    host.place(observer, [0.0, 0.0, 20.0]);
    step_both();
    host.place(body, AWAY);
    step_both();
    let looked = [AT_EVENT_SEEN, AT_EVENT_OBSERVED, AT_EVENT_LOOK, AT_EVENT_HIDDEN, AT_EVENT_UNOBSERVED];
    assert_eq!(kinds(&host.events()), [&looked[..], &[AT_EVENT_ENTER, AT_EVENT_VISIT, AT_EVENT_OBSERVED]].concat());
}

#[test]
fn no_event_is_lost_to_a_small_buffer() {
    let host = Host::new();
    host.area(ORIGIN);
    let bodies = [(); 7].map(|()| host.body(ORIGIN));
    ok(at_world_step(host.world));
    let polls = [0, 3, 3, 3, 3].map(|capacity| host.poll(capacity));
    let sizes = polls.each_ref().map(|(events, remaining)| (events.len(), *remaining));
    assert_eq!(sizes, [(0, 7), (3, 4), (3, 1), (1, 0), (0, 0)]);
    let events = polls.map(|(events, _)| events).concat();
    assert_eq!(objects(&events), sorted(bodies));
    assert!(events.iter().map(|event| event.count).eq(1..=7));
}

#[test]
fn no_event_is_lost_to_a_refused_poll() {
    let host = Host::new();
    host.area(ORIGIN);
    host.body(ORIGIN);
    ok(at_world_step(host.world));
    let nowhere = std::ptr::null_mut();
    let status = unsafe { at_world_poll_events(host.world, &mut at_event::default(), 1, nowhere, nowhere) };
    assert_eq!((status, kinds(&host.events())), (AT_INVALID_ARGUMENT, vec![AT_EVENT_ENTER]));
}

#[test]
fn no_event_is_lost_to_removing_creating_and_stepping_while_polling() {
    let host = Host::new();
    host.area(ORIGIN);
    let bodies = [(); 20].map(|()| host.body(ORIGIN));
    ok(at_world_step(host.world));
    let mut events = Vec::new();
    while let Some(event) = host.poll(1).0.pop() {
        if event.kind == AT_EVENT_ENTER {
            ok(at_thing_remove(host.world, event.object));
            ok(at_world_step(host.world));
            host.body(AWAY);
        }
        events.push(event);
    }
    assert_eq!(kinds(&events), [[AT_EVENT_ENTER; 20], [AT_EVENT_EXIT; 20]].concat());
    assert_eq!([objects(&events[..20]), objects(&events[20..])], [sorted(bodies), sorted(bodies)]);
    assert!(events.is_sorted_by_key(|event| event.step));
}
