//! Handles that name nothing, or the wrong thing, and the life of a shape's handle.

use std::ptr::null;

use area_triggers::ffi::*;

use crate::host::{AWAY, Host, ORIGIN, kinds, ok, output, part, refused};
use crate::probe::{Kind, Scene, Sort, Trial, trials};

/// Every handle argument, with the kinds that it takes.
fn handle_trials() -> impl Iterator<Item = (Trial, &'static [Kind])> {
    trials().filter_map(|trial| match trial.argument.sort {
        Sort::Handle(kinds) => Some((trial, kinds)),
        _ => None,
    })
}

/// Gives `spoil` a scene and each kind that an argument takes, but for worlds.
fn assert_stale_things_refused(spoil: impl Fn(&Scene, Kind) -> at_handle) {
    for (trial, kinds) in handle_trials().filter(|(_, kinds)| *kinds != [Kind::World]) {
        for &kind in kinds {
            let scene = Scene::new();
            trial.assert_refused(&scene, spoil(&scene, kind), AT_INVALID_HANDLE, "stale");
        }
    }
}

/// Another thing of a kind, which makes no event.
fn spare(scene: &Scene, kind: Kind) -> at_handle {
    let host = &scene.host;
    let thing = match kind {
        Kind::World => unreachable!("a world is in no scene"),
        Kind::Shape => return host.cube(1.0),
        Kind::Body => host.body(AWAY),
        Kind::Area => host.area(AWAY),
        Kind::Occluder => host.occluder(AWAY),
        Kind::Target => host.target(),
        Kind::Observer => host.observer(),
        Kind::Room => host.room(scene.handle(Kind::Area)),
        Kind::Sensor => host.sensor(scene.handle(Kind::Body)),
        Kind::Flock => return host.flock(),
    };
    ok(at_thing_set_enabled(host.world, thing, 0));
    thing
}

fn removed(scene: &Scene, kind: Kind) -> at_handle {
    let (remove, handle) = (if kind == Kind::Shape { at_shape_release } else { at_thing_remove }, spare(scene, kind));
    ok(remove(scene.host.world, handle));
    handle
}

#[test]
fn zero_and_other_numbers_are_not_handles() {
    for (trial, _) in handle_trials() {
        for number in [0, 1, u64::MAX] {
            trial.assert_refused(&Scene::new(), number, AT_INVALID_HANDLE, "handle");
        }
    }
}

#[test]
fn a_handle_of_another_kind_is_refused_with_its_kind() {
    for (trial, kinds) in handle_trials() {
        for kind in Kind::ALL.into_iter().filter(|kind| !kinds.contains(kind)) {
            let (scene, cause) = (Scene::new(), format!("wrong kind of handle: {kind:?}").to_lowercase());
            trial.assert_refused(&scene, scene.handle(kind), AT_INVALID_HANDLE, &cause);
        }
    }
}

#[test]
fn a_removed_thing_is_refused_at_once() {
    assert_stale_things_refused(removed);
}

#[test]
fn a_removed_thing_is_still_refused_when_another_has_its_slot() {
    assert_stale_things_refused(|scene, kind| {
        let stale = removed(scene, kind);
        scene.host.step();
        scene.host.step_sight();
        assert_ne!(spare(scene, kind), stale);
        stale
    });
}

#[test]
fn a_thing_of_another_world_is_refused() {
    let twin = Scene::new();
    assert_stale_things_refused(|_, kind| twin.handle(kind));
}

#[test]
fn a_destroyed_world_and_its_things_are_refused_when_another_world_has_its_slot() {
    for (trial, kinds) in handle_trials() {
        let stale = Scene::new().handle(kinds[0]);
        trial.assert_refused(&Scene::new(), stale, AT_INVALID_HANDLE, "stale");
    }
}

#[test]
fn a_released_shape_lives_on_for_all_who_share_it() {
    let host = Host::new();
    let shape = host.cube(2.0);
    let area = host.area_of(shape, ORIGIN);
    let def = at_body_def { position: [1.9, 0.0, 0.0].into(), ..Default::default() };
    let body = output(|out| unsafe { at_body_create(host.world, &def, &part(shape), 1, out) });
    ok(at_shape_release(host.world, shape));
    // This one takes over the slot.
    host.cube(0.1);

    assert_eq!(kinds(&host.step()), [AT_EVENT_ENTER]);
    host.place(body, [2.9, 0.0, 0.0]);
    assert_eq!(kinds(&host.step()), [AT_EVENT_EXIT]);
    ok(unsafe { at_thing_set_scale(host.world, area, &[2.0; 3].into()) });
    assert_eq!(kinds(&host.step()), [AT_EVENT_ENTER]);
    refused(at_shape_release(host.world, shape), AT_INVALID_HANDLE, &["shape: ", "stale"]);
}

#[test]
fn the_library_keeps_no_pointer_to_its_input() {
    let host = Host::new();
    let mut outline = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|[x, z]| at_vec2 { x, z });
    let shape =
        output(|out| unsafe { at_shape_create_prism(host.world, outline.as_ptr(), 3, null(), 0, -1.0, 1.0, out) });
    std::hint::black_box(&mut outline).fill(at_vec2 { x: f32::NAN, z: f32::NAN });
    host.area_of(shape, ORIGIN);
    host.body(ORIGIN);
    assert_eq!(kinds(&host.step()), [AT_EVENT_ENTER]);
}
