//! Definition structs of callers that are older or newer than the library.

use std::mem::offset_of;
use std::ptr::null;

use area_triggers::ffi::*;

use crate::host::{Host, ORIGIN, kinds, ok, output, part, refused};
use crate::probe::{Kind, Scene};

/// As a float it is NaN, and no flag or constant has this value.
const GARBAGE: u32 = u32::MAX;

#[repr(C, align(8))]
struct Memory([u32; 64]);

struct Definition {
    size: u32,
    init: fn(*mut Memory, u32) -> at_status,
    create: fn(&Scene, *const Memory) -> at_status,
}

macro_rules! definition {
    ($type:ty, $init:ident, |$world:ident, $def:ident, $part:pat_param, $area:pat_param| $create:expr) => {
        Definition {
            size: size_of::<$type>() as u32,
            init: |def, size| unsafe { $init(def.cast(), size) },
            create: |scene, def| {
                let ($world, $def) = (scene.host.world, def.cast::<$type>());
                let ($part, $area) = (part(scene.handle(Kind::Shape)), scene.handle(Kind::Area));
                unsafe { $create }
            },
        }
    };
}

const DEFINITIONS: &[Definition] = &[
    definition!(at_world_def, at_world_def_init, |w, def, _, _| at_world_configure(w, def)),
    definition!(at_body_def, at_body_def_init, |w, def, part, _| at_body_create(w, def, &part, 1, &mut 0)),
    definition!(at_area_def, at_area_def_init, |w, def, part, _| at_area_create(w, def, &part, 1, null(), 0, &mut 0)),
    definition!(at_occluder_def, at_occluder_def_init, |w, def, part, _| at_occluder_create(w, def, &part, 1, &mut 0)),
    definition!(at_target_def, at_target_def_init, |w, def, part, _| at_target_create(w, def, &part, 1, &mut 0)),
    definition!(at_observer_def, at_observer_def_init, |w, def, _, _| at_observer_create(w, def, &mut 0)),
    definition!(at_room_def, at_room_def_init, |w, def, _, area| at_room_create(w, def, area, &mut 0)),
    definition!(at_sensor_def, at_sensor_def_init, |w, def, _, _| {
        let body = output(|out| at_body_create(w, &at_body_def::default(), null(), 0, out));
        at_sensor_create(w, def, body, null(), 0, &mut 0)
    }),
    definition!(at_flock_def, at_flock_def_init, |w, def, _, _| at_flock_create(w, def, &mut 0)),
];

impl Definition {
    fn initialised(&self, size: u32) -> Memory {
        let mut memory = Memory([GARBAGE; 64]);
        ok((self.init)(&raw mut memory, size));
        memory
    }

    fn sizes(&self) -> impl Iterator<Item = u32> {
        (4..=self.size).step_by(4)
    }
}

#[test]
fn the_abi_version_is_that_of_the_header() {
    let line = format!("#define AT_ABI_VERSION {}", at_abi_version());
    assert!(include_str!("../../include/area_triggers.h").lines().any(|other| other == line));
}

#[test]
fn init_writes_the_size_and_the_defaults_and_not_a_byte_more() {
    for definition in DEFINITIONS {
        let whole = definition.initialised(definition.size).0;
        for size in definition.sizes() {
            let (words, end) = (definition.initialised(size).0, size as usize / 4);
            assert_eq!((words[0], &words[1..end]), (size, &whole[1..end]));
            assert!(words[end..].iter().all(|&word| word == GARBAGE));
        }
    }
}

#[test]
fn nothing_past_the_size_of_a_shorter_definition_is_read() {
    let scene = Scene::new();
    for definition in DEFINITIONS {
        definition.sizes().for_each(|size| ok((definition.create)(&scene, &definition.initialised(size))));
    }
}

#[test]
fn a_shorter_definition_keeps_its_own_fields_and_gets_the_defaults_for_the_rest() {
    let host = Host::new();
    let size = offset_of!(at_area_def, mode) as u32;
    let def = at_area_def { size, user_data: 7, layers: 0, ..Default::default() };
    let part = part(host.cube(1.0));
    output(|out| unsafe { at_area_create(host.world, &def, &part, 1, null(), 0, out) });
    host.body(ORIGIN);
    let events = host.step();
    assert_eq!(kinds(&events), [AT_EVENT_ENTER]);
    assert_eq!(events[0].subject_user_data, 7);
}

#[test]
fn a_longer_definition_or_one_that_was_never_initialised_is_refused() {
    let scene = Scene::new();
    for definition in DEFINITIONS {
        for (size, cause) in [(definition.size + 8, "too old"), (0, "init function"), (6, "init function")] {
            let mut memory = Memory([GARBAGE; 64]);
            refused((definition.init)(&raw mut memory, size), AT_INVALID_ARGUMENT, &["size: ", cause]);
            assert_eq!(memory.0, [GARBAGE; 64]);

            let mut memory = definition.initialised(definition.size);
            memory.0[0] = size;
            refused((definition.create)(&scene, &memory), AT_INVALID_ARGUMENT, &["def.size: ", cause]);
        }
    }
}

#[test]
fn the_defaults_are_those_that_the_header_gives() {
    let at_world_def { threads, max_pairs, max_events, .. } = Default::default();
    assert_eq!((threads, max_pairs, max_events), (1, 16_000_000, 16_000_000));
    let at_area_def { enabled, mode, layers, exit_margin, swept, .. } = Default::default();
    assert_eq!((enabled, mode, layers, exit_margin, swept), (1, AT_MODE_OVERLAP, u32::MAX, 0.0, 0));
    let at_observer_def { enabled, method, spacing, blockers, frustum, .. } = Default::default();
    assert_eq!(
        (enabled, method, spacing, blockers, frustum.far_distance),
        (1, AT_METHOD_EXACT, 0.25, u32::MAX, 1000.0)
    );
    let at_sensor_def { radius, mode, cone, blockers, events, nearest, .. } = Default::default();
    assert_eq!((radius, mode, cone, blockers, events, nearest), (1.0, AT_MODE_PIVOT, 360.0, 0, 1, 0));
    let at_flock_def { nearest, radius, cohesion, alignment, separation, min_speed, max_speed, .. } =
        Default::default();
    assert_eq!(
        (nearest, radius, cohesion, alignment, separation, min_speed, max_speed),
        (16, 5.0, 0.01, 0.125, 0.25, 1.0, 5.0)
    );
}

/// Programs that are already built rely on these. A definition may grow at its end; nothing else may change.
#[test]
fn the_layouts_of_the_first_abi_version_hold() {
    assert_eq!([size_of::<at_vec2>(), size_of::<at_vec3>(), size_of::<at_quat>()], [8, 12, 16]);
    assert_eq!([size_of::<at_part>(), size_of::<at_event>(), size_of::<at_sight_line>()], [48, 56, 64]);
    assert_eq!([size_of::<at_frustum>(), size_of::<at_visibility>(), size_of::<at_room_state>()], [24, 20, 32]);
    let last_fields = [
        offset_of!(at_world_def, max_events),
        offset_of!(at_body_def, tag),
        offset_of!(at_area_def, swept),
        offset_of!(at_occluder_def, layer),
        offset_of!(at_target_def, scale),
        offset_of!(at_observer_def, blockers),
        offset_of!(at_room_def, user_data),
        offset_of!(at_sensor_def, nearest),
        offset_of!(at_flock_def, flat),
    ];
    assert_eq!(last_fields, [12, 48, 68, 56, 44, 76, 8, 72, 68]);
}
