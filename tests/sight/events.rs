//! When Seen and Hidden are given, and what they carry.

use area_triggers::EventKind::{Enter, Hidden, Seen};
use area_triggers::{EventKind, ExitReason, Method};

use crate::level::{Level, NATIVE_METHODS, ORIGIN};

fn reasons(level: &mut Level) -> Vec<(EventKind, Option<ExitReason>)> {
    level.events().iter().map(|event| (event.kind, event.reason)).collect()
}

#[test]
fn a_moving_wall_gives_one_hidden_and_one_seen() {
    for method in NATIVE_METHODS {
        let (mut level, _, _) = Level::with_door(method);
        let (wall, mut events) = (level.screen(), Vec::new());
        for step in -100..=100 {
            level.put(wall, [step as f32 / 10.0, 0.0, 0.0]);
            events.extend(reasons(&mut level));
        }
        assert_eq!(events, [(Seen, None), (Hidden, Some(ExitReason::Left)), (Seen, None)]);
    }
}

#[test]
fn disabling_or_removing_either_side_gives_a_hidden_that_names_both() {
    for side in 0..2 {
        let (mut level, eye, door) = Level::with_door(Method::Exact);
        let thing = [eye, door][side];
        level.world.set_user_data(eye, 1).unwrap();
        level.world.set_user_data(door, 2).unwrap();
        assert_eq!(level.kinds(), [Seen]);
        level.world.set_enabled(thing, false).unwrap();
        assert_eq!(reasons(&mut level), [(Hidden, Some(ExitReason::Disabled))]);
        level.world.set_enabled(thing, true).unwrap();
        assert_eq!(level.kinds(), [Seen]);

        level.world.set_enabled([door, eye][side], false).unwrap();
        level.world.remove(thing).unwrap();
        let [event] = level.events()[..] else { panic!("expected one event") };
        assert_eq!((event.kind, event.reason), (Hidden, Some(ExitReason::Removed)));
        assert_eq!((event.subject, event.object, event.subject_user_data, event.object_user_data), (eye, door, 1, 2));
        assert_eq!(level.kinds(), []);
    }
}

#[test]
fn what_is_undone_between_two_steps_gives_no_event() {
    let (mut level, eye, door) = Level::with_door(Method::Exact);
    level.events();
    for enabled in [false, true] {
        [eye, door].into_iter().for_each(|thing| level.world.set_enabled(thing, enabled).unwrap());
    }
    for thing in [level.screen(), level.door([0.0, 0.0, 3.0]), level.eye(ORIGIN, Method::Exact)] {
        level.world.remove(thing).unwrap();
    }
    assert_eq!(level.kinds(), []);
}

#[test]
fn sight_has_a_step_of_its_own() {
    let (mut level, _, _) = Level::with_door(Method::Exact);
    level.area([-1.0; 3], [1.0; 3]);
    level.body(ORIGIN);
    (0..3).for_each(|_| level.world.step().unwrap());
    level.world.step_sight(0.0).unwrap();
    let events: Vec<_> = level.world.poll_events().map(|event| (event.kind, event.step)).collect();
    assert_eq!(events, [(Enter, 1), (Seen, 1)]);
}

#[test]
fn shifting_the_origin_gives_no_event_and_everything_moves_with_it() {
    for method in NATIVE_METHODS {
        let (mut level, eye, hidden) = Level::with_door(method);
        let (wall, seen) = (level.screen(), level.door([0.0, 0.0, 4.0]));
        let area = level.area([-1.0; 3], [1.0; 3]);
        level.room(area, &[]);
        level.events();
        level.world.shift_origin([4000.0, -30.0, 512.0]).unwrap();
        assert_eq!(level.kinds(), []);
        assert_eq!(level.lines(eye, seen)[0].end, [-4000.0, 30.0, -508.0]);
        level.put(wall, ORIGIN);
        assert!(level.sees(eye, hidden));
    }
}
