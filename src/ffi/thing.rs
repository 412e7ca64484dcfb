//! Calls that take more than one kind of thing.

use super::guard::at_status;
use super::pointer;
use super::registry::change;
use super::shape::at_part;
use super::types::{at_handle, at_quat, at_vec3, at_world, flag};
use crate::Handle;

/// Removes a thing. Its handle is refused from now on, and the next step gives its Exits or Hiddens.
///
/// A body takes its sensors with it.
#[unsafe(no_mangle)]
pub extern "C" fn at_thing_remove(world: at_world, thing: at_handle) -> at_status {
    change(world, |hosted| Ok(hosted.world.remove(Handle(thing))?))
}

/// Switches a thing on or off. Only how it stands at the next step counts.
#[unsafe(no_mangle)]
pub extern "C" fn at_thing_set_enabled(world: at_world, thing: at_handle, enabled: u32) -> at_status {
    change(world, |hosted| Ok(hosted.world.set_enabled(Handle(thing), flag("enabled", enabled)?)?))
}

/// Sets the value that comes back in a thing's later events.
#[unsafe(no_mangle)]
pub extern "C" fn at_thing_set_user_data(world: at_world, thing: at_handle, user_data: u64) -> at_status {
    change(world, |hosted| Ok(hosted.world.set_user_data(Handle(thing), user_data)?))
}

/// Moves things, which may be of mixed kinds, and turns them unless `rotations` is NULL. A sensor's pose is on its body.
///
/// A bad entry is skipped, the rest apply, and the status is `AT_SKIPPED`. An unchanged pose costs next to nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_thing_set_poses(
    world: at_world,
    things: *const at_handle,
    positions: *const at_vec3,
    rotations: *const at_quat,
    count: u32,
) -> at_status {
    change(world, |hosted| unsafe {
        Ok(hosted.world.set_poses(
            pointer::array("things", things, count)?,
            pointer::array("positions", positions, count)?,
            pointer::optional_array("rotations", rotations, count)?,
        )?)
    })
}

/// Makes the things' moves up to the next step jumps, which are not swept.
///
/// A bad entry is skipped, the rest apply, and the status is `AT_SKIPPED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_thing_mark_teleported(world: at_world, things: *const at_handle, count: u32) -> at_status {
    change(world, |hosted| Ok(hosted.world.mark_teleported(unsafe { pointer::array("things", things, count) }?)?))
}

/// Scales an area, occluder or target. A body has no scale of its own: its parts do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_thing_set_scale(world: at_world, thing: at_handle, scale: *const at_vec3) -> at_status {
    change(world, |hosted| Ok(hosted.world.set_scale(Handle(thing), unsafe { pointer::vector("scale", scale) }?)?))
}

/// Replaces a thing's shapes. Only those whose answer changes get an event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_thing_set_parts(
    world: at_world,
    thing: at_handle,
    parts: *const at_part,
    part_count: u32,
) -> at_status {
    change(world, |hosted| {
        let parts = unsafe { hosted.parts(parts, part_count) }?;
        Ok(hosted.world.set_parts(Handle(thing), &parts)?)
    })
}

/// Moves a body or an occluder to a layer, of 0 to 31. A body may also have `AT_NO_LAYER`.
#[unsafe(no_mangle)]
pub extern "C" fn at_thing_set_layer(world: at_world, thing: at_handle, layer: u32) -> at_status {
    change(world, |hosted| Ok(hosted.world.set_layer(Handle(thing), layer)?))
}

/// Sets the mask of the occluder layers that block a sensor or an observer. With 0, nothing does.
#[unsafe(no_mangle)]
pub extern "C" fn at_thing_set_blockers(world: at_world, thing: at_handle, blockers: u32) -> at_status {
    change(world, |hosted| Ok(hosted.world.set_blockers(Handle(thing), blockers)?))
}
