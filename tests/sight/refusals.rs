//! Bad input and limits: each gets an error that names the cause, and the rest of the world goes on.

use std::fmt::Debug;

use area_triggers::ErrorKind::{self, InvalidArgument, InvalidHandle, Limit, Skipped};
use area_triggers::EventKind::{Look, Observed, Seen};
use area_triggers::{Frustum, Method, ObserverDef, OccluderDef, Part, Result, RoomDef, Shape, TargetDef, WorldDef};

use crate::level::{Level, NATIVE_METHODS, ORIGIN, ball, block, rect};

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, kind: ErrorKind, phrase: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(phrase), "{error:?}");
}

#[test]
fn a_degenerate_camera_is_refused_and_the_observer_keeps_its_old_one() {
    for fov in [0.0, -10.0, 180.0, f32::NAN] {
        assert_refused(Frustum::perspective(fov, 1.0, 10.0), InvalidArgument, "fov");
    }
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(Frustum::perspective(60.0, bad, 10.0), InvalidArgument, "aspect");
        assert_refused(Frustum::perspective(60.0, 1.0, bad), InvalidArgument, "far");
        assert_refused(Frustum::orthographic(bad, 1.0, 10.0), InvalidArgument, "width");
        assert_refused(Frustum::orthographic(1.0, bad, 10.0), InvalidArgument, "height");
    }
    let (mut level, eye, door) = Level::with_door(Method::Exact);
    let mut def = ObserverDef::default();
    def.frustum.top = def.frustum.bottom;
    assert_refused(level.world.create_observer(&def), InvalidArgument, "must be less than top");
    assert_refused(level.world.set_frustum(eye, &def.frustum), InvalidArgument, "must be less than top");
    assert_refused(level.world.set_method(eye, Method::Hosted, 0.0), InvalidArgument, "spacing");
    assert_refused(level.world.set_poses(&[eye], &[[99.0; 3]], Some(&[[0.0; 4]])), Skipped, "zero length");
    assert_refused(level.world.step_sight(-1.0), InvalidArgument, "elapsed_seconds");
    assert!(level.sees(eye, door));
    level.screen();
    assert!(!level.sees(eye, door));
}

#[test]
fn a_target_of_no_size_or_of_another_shape_is_refused() {
    assert_refused(Shape::new_rect(0.0, 1.0), InvalidArgument, "width");
    assert_refused(Shape::new_rect(1.0, f32::NAN), InvalidArgument, "height");
    let (mut level, eye, door) = Level::with_door(Method::Exact);
    for (parts, phrase) in [
        (vec![], "at least one"),
        (vec![block(ORIGIN, ORIGIN)], "no face"),
        (vec![rect(1.0, 1.0), block(ORIGIN, [0.0, 1.0, 0.0])], "parts[1]"),
        (vec![rect(1.0, 1.0).scaled([0.0, 1.0, 1.0])], "scale"),
        (vec![ball(ORIGIN, 1.0)], "rects and boxes"),
    ] {
        assert_refused(level.world.set_parts(door, &parts), InvalidArgument, phrase);
        let mut def = TargetDef::default();
        def.parts = parts;
        assert_refused(level.world.create_target(&def), InvalidArgument, phrase);
    }
    assert!(level.sees(eye, door));
}

#[test]
fn a_broken_mesh_or_a_rect_is_no_occluder() {
    let corners = [ORIGIN, [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    assert_refused(Shape::new_mesh(&corners, &[[0, 1, 3]]), InvalidArgument, "no vertex 3");
    assert_refused(Shape::new_mesh(&corners, &[]), InvalidArgument, "at least one");
    assert_refused(Shape::new_mesh(&[[f32::NAN; 3]], &[[0; 3]]), InvalidArgument, "vertices[0]");
    let mut def = OccluderDef::default();
    def.parts = vec![rect(1.0, 1.0)];
    assert_refused(Level::new().world.create_occluder(&def), InvalidArgument, "only a target");
    (def.parts, def.layer) = (vec![ball(ORIGIN, 1.0)], 32);
    assert_refused(Level::new().world.create_occluder(&def), InvalidArgument, "layer");
}

#[test]
fn occluders_with_no_area_are_accepted_and_hide_nothing() {
    let points = [[-3.0, 0.0, 5.0], [0.0, 0.0, 5.0], [3.0, 0.0, 5.0]];
    let shapes = [
        Shape::new_mesh(&points, &[[0, 1, 2], [1, 1, 1], [0, 0, 2]]),
        Shape::new_mesh(&points, &[[1, 1, 1]]),
        Shape::new_hull(&points),
        Shape::new_hull(&points[1..2]),
    ];
    let parts = shapes.map(|shape| Part::new(shape.unwrap()));
    for part in parts.into_iter().chain([ball(points[1], 0.0), block(points[0], points[2])]) {
        for method in NATIVE_METHODS {
            let (mut level, eye, door) = Level::with_door(method);
            level.wall(std::slice::from_ref(&part));
            assert!(level.sees(eye, door) && level.fraction(eye, door) > 0.999, "{part:?}");
        }
    }
}

#[test]
fn handles_that_are_stale_or_of_another_kind_or_world_are_refused() {
    let (mut level, eye, door) = Level::with_door(Method::Exact);
    let (area, gone, foreign) = (level.area(ORIGIN, [1.0; 3]), level.door(ORIGIN), Level::new().door(ORIGIN));
    let room = level.room(area, &[door]);
    level.world.remove(gone).unwrap();
    for bad in [eye, gone, foreign] {
        assert_refused(level.world.visibility(eye, bad), InvalidHandle, "target");
        assert_refused(level.world.set_entrances(room, &[door, bad]), InvalidHandle, "targets[1]");
    }
    assert_refused(level.world.set_observers(room, &[door]), InvalidHandle, "observers[0]");
    assert_refused(level.world.set_visible_from(room, &[area]), InvalidHandle, "rooms[0]");
    assert_refused(level.world.create_room(&RoomDef::default(), room), InvalidHandle, "area");
    assert_eq!(level.kinds(), [Seen, Observed, Look]);
}

#[test]
fn observer_1025_is_refused_until_one_is_removed() {
    let mut level = Level::new();
    let eyes: Vec<_> = (0..1024).map(|_| level.eye(ORIGIN, Method::Exact)).collect();
    level.door([0.0, 0.0, 10.0]);
    assert_refused(level.world.create_observer(&ObserverDef::default()), Limit, "1024");
    assert_eq!(level.events().last().unwrap().count, 1024);
    level.world.remove(eyes[5]).unwrap();
    level.eye(ORIGIN, Method::Exact);
    assert_eq!(level.events().iter().map(|event| event.count).collect::<Vec<_>>(), [1023, 1024]);
}

#[test]
fn a_sight_step_that_would_pass_a_limit_fails_and_changes_nothing() {
    for (max_pairs, max_events, phrase) in [(1, 99, "max_pairs"), (99, 3, "max_events")] {
        let (mut level, eye, door) = Level::with_door(Method::Exact);
        level.door([0.0, 0.0, 5.0]);
        let area = level.area([-1.0, -1.0, 10.0], [1.0, 1.0, 12.0]);
        let room = level.room(area, &[door]);
        let mut def = WorldDef::default();
        (def.max_pairs, def.max_events) = (max_pairs, max_events);
        level.world.configure(&def).unwrap();
        assert_refused(level.world.step_sight(1.0), Limit, phrase);
        assert_eq!((level.world.poll_events().count(), level.world.seen(eye).unwrap().count()), (0, 0));
        assert_eq!(level.world.room_state(room).unwrap(), Default::default());

        (def.max_pairs, def.max_events) = (2, 4);
        level.world.configure(&def).unwrap();
        let events: Vec<_> = level.events().iter().map(|event| (event.kind, event.step)).collect();
        assert_eq!(events, [(Seen, 1), (Seen, 1), (Observed, 1), (Look, 1)]);
    }
}

#[test]
fn an_origin_shift_that_would_take_a_sight_thing_past_the_limit_is_refused() {
    for kind in 0..3 {
        let (mut level, eye, door) = Level::with_door(Method::Exact);
        let thing = [eye, door, level.screen()][kind];
        level.put(thing, [9e6, 0.0, 0.0]);
        assert_refused(level.world.shift_origin([-2e6, 0.0, 0.0]), Limit, "new_origin");
    }
}
