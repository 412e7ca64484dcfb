//! A caller of the C functions, with short forms for what many tests do.

use std::ffi::CStr;
use std::ptr::null;

use area_triggers::ffi::*;

pub const ORIGIN: [f32; 3] = [0.0; 3];
pub const AWAY: [f32; 3] = [100.0, 0.0, 0.0];
pub const NO_ROTATION: at_quat = at_quat { x: 0.0, y: 0.0, z: 0.0, w: 1.0 };

pub fn message() -> String {
    unsafe { CStr::from_ptr(at_last_error()) }.to_str().unwrap().to_owned()
}

#[track_caller]
pub fn ok(status: at_status) {
    assert_eq!(status, AT_OK, "{}", message());
}

#[track_caller]
pub fn refused(status: at_status, expected: at_status, phrases: &[&str]) {
    let message = message();
    assert_eq!(status, expected, "the last message is {message:?}");
    assert!(phrases.iter().all(|phrase| message.contains(phrase)), "{message:?} lacks one of {phrases:?}");
}

/// What a call that must succeed writes to its one output.
#[track_caller]
pub fn output<T: Default>(call: impl FnOnce(*mut T) -> at_status) -> T {
    let mut value = T::default();
    ok(call(&raw mut value));
    value
}

pub fn part(shape: at_handle) -> at_part {
    at_part { shape, position: ORIGIN.into(), rotation: NO_ROTATION, scale: [1.0; 3].into() }
}

/// A world that is destroyed with this value.
pub struct Host {
    pub world: at_world,
}

impl Host {
    pub fn new() -> Self {
        Self::with(at_world_def::default())
    }

    pub fn with(def: at_world_def) -> Self {
        Self { world: output(|out| unsafe { at_world_create(&def, out) }) }
    }

    pub fn configure(&self, def: at_world_def) {
        ok(unsafe { at_world_configure(self.world, &def) });
    }

    pub fn cube(&self, size: f32) -> at_handle {
        output(|out| unsafe { at_shape_create_box(self.world, &[size; 3].into(), out) })
    }

    /// A body without shapes.
    pub fn body(&self, position: [f32; 3]) -> at_handle {
        let def = at_body_def { position: position.into(), ..Default::default() };
        output(|out| unsafe { at_body_create(self.world, &def, null(), 0, out) })
    }

    pub fn area_of(&self, shape: at_handle, position: [f32; 3]) -> at_handle {
        let def = at_area_def { position: position.into(), ..Default::default() };
        output(|out| unsafe { at_area_create(self.world, &def, &part(shape), 1, null(), 0, out) })
    }

    /// A cube of 2 m.
    pub fn area(&self, position: [f32; 3]) -> at_handle {
        self.area_of(self.cube(2.0), position)
    }

    /// A cube of 1 m.
    pub fn occluder(&self, position: [f32; 3]) -> at_handle {
        let (def, part) = (at_occluder_def { position: position.into(), ..Default::default() }, part(self.cube(1.0)));
        output(|out| unsafe { at_occluder_create(self.world, &def, &part, 1, out) })
    }

    /// A square of 1 m, 10 m ahead of an `observer`.
    pub fn target(&self) -> at_handle {
        let def = at_target_def { position: [0.0, 0.0, 10.0].into(), ..Default::default() };
        let rect = output(|out| unsafe { at_shape_create_rect(self.world, 1.0, 1.0, out) });
        output(|out| unsafe { at_target_create(self.world, &def, &part(rect), 1, out) })
    }

    pub fn observer(&self) -> at_handle {
        output(|out| unsafe { at_observer_create(self.world, &at_observer_def::default(), out) })
    }

    pub fn room(&self, area: at_handle) -> at_handle {
        output(|out| unsafe { at_room_create(self.world, &at_room_def::default(), area, out) })
    }

    pub fn sensor(&self, body: at_handle) -> at_handle {
        output(|out| unsafe { at_sensor_create(self.world, &at_sensor_def::default(), body, null(), 0, out) })
    }

    pub fn flock(&self) -> at_handle {
        output(|out| unsafe { at_flock_create(self.world, &at_flock_def::default(), out) })
    }

    pub fn place(&self, thing: at_handle, position: [f32; 3]) {
        ok(unsafe { at_thing_set_poses(self.world, &thing, &position.into(), null(), 1) });
    }

    /// The events, and how many remain.
    pub fn poll(&self, capacity: u32) -> (Vec<at_event>, u32) {
        let (mut events, mut count) = (vec![at_event::default(); capacity as usize], 0);
        let remaining =
            output(|out| unsafe { at_world_poll_events(self.world, events.as_mut_ptr(), capacity, &mut count, out) });
        events.truncate(count as usize);
        (events, remaining)
    }

    pub fn events(&self) -> Vec<at_event> {
        self.poll(self.poll(0).1).0
    }

    pub fn step(&self) -> Vec<at_event> {
        ok(at_world_step(self.world));
        self.events()
    }

    pub fn step_sight(&self) -> Vec<at_event> {
        ok(at_sight_step(self.world, 0.0));
        self.events()
    }

    /// Sorted.
    pub fn occupants(&self, watcher: at_handle) -> Vec<at_handle> {
        let (mut offsets, mut bodies) = ([0; 2], [0; 64]);
        let count = output(|out| unsafe {
            at_watcher_get_occupants(self.world, &watcher, 1, offsets.as_mut_ptr(), bodies.as_mut_ptr(), 64, out)
        });
        sorted(bodies[..count as usize].iter().copied())
    }

    pub fn visits(&self, area: at_handle) -> u64 {
        output(|out| unsafe { at_area_get_visits(self.world, area, out) })
    }

    pub fn room_state(&self, room: at_handle) -> at_room_state {
        output(|out| unsafe { at_room_get_state(self.world, room, out) })
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Some tests have destroyed it already.
        at_world_destroy(self.world);
    }
}

pub fn sorted(handles: impl IntoIterator<Item = at_handle>) -> Vec<at_handle> {
    let mut handles: Vec<_> = handles.into_iter().collect();
    handles.sort_unstable();
    handles
}

pub fn kinds(events: &[at_event]) -> Vec<u32> {
    events.iter().map(|event| event.kind).collect()
}

/// Sorted.
pub fn objects(events: &[at_event]) -> Vec<at_handle> {
    sorted(events.iter().map(|event| event.object))
}
