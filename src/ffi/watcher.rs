//! Watchers: the things that report bodies.

use super::guard::at_status;
use super::pointer::{self, Lists};
use super::registry::{ask, change};
use super::types::{at_handle, at_world};
use crate::error::{Entry, Error, Result};
use crate::limits::MAX_TAGS;
use crate::{Filter, Handle, Mode, check};

/// A body is inside when any part of it touches.
pub const AT_MODE_OVERLAP: u32 = 0;
/// A body is inside when its position is.
pub const AT_MODE_PIVOT: u32 = 1;

pub(super) fn read_mode(mode: u32) -> Result<Mode> {
    match mode {
        AT_MODE_OVERLAP => Ok(Mode::Overlap),
        AT_MODE_PIVOT => Ok(Mode::Pivot),
        _ => Err(Error::invalid("mode", format_args!("{mode} is not one of AT_MODE_*"))),
    }
}

pub(super) unsafe fn read_filter(layers: u32, tags: *const u32, tag_count: u32) -> Result<Filter> {
    check::count("tags", tag_count as usize, MAX_TAGS)?;
    Ok(Filter::new(layers, unsafe { pointer::slice("tags", tags, tag_count) }?))
}

/// Sets what counts as inside: one of `AT_MODE_*`.
#[unsafe(no_mangle)]
pub extern "C" fn at_watcher_set_mode(world: at_world, watcher: at_handle, mode: u32) -> at_status {
    change(world, |hosted| Ok(hosted.world.set_mode(Handle(watcher), read_mode(mode)?)?))
}

/// Sets how far outside an occupant may be and still stay.
#[unsafe(no_mangle)]
pub extern "C" fn at_watcher_set_exit_margin(world: at_world, watcher: at_handle, exit_margin: f32) -> at_status {
    change(world, |hosted| Ok(hosted.world.set_exit_margin(Handle(watcher), exit_margin)?))
}

/// Sets which bodies a watcher reports: those whose layer's bit is set, and that have one of `tags` if there are any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_watcher_set_filter(
    world: at_world,
    watcher: at_handle,
    layers: u32,
    tags: *const u32,
    tag_count: u32,
) -> at_status {
    change(world, |hosted| {
        Ok(hosted.world.set_filter(Handle(watcher), &unsafe { read_filter(layers, tags, tag_count) }?)?)
    })
}

/// Lists, for each watcher, the bodies that were inside at the last step. This is Stay.
///
/// A body that was removed since is still listed, because its Exit is yet to come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_watcher_get_occupants(
    world: at_world,
    watchers: *const at_handle,
    count: u32,
    out_offsets: *mut u32,
    out_bodies: *mut at_handle,
    capacity: u32,
    out_needed: *mut u32,
) -> at_status {
    ask(world, |world| {
        let watchers = unsafe { pointer::array("watchers", watchers, count) }?;
        let mut lists = unsafe { Lists::new(count, out_offsets, ("out_bodies", out_bodies), capacity, out_needed) }?;
        let all = || {
            watchers.iter().enumerate().map(|(index, &watcher)| world.occupants_of(Entry("watchers", index), watcher))
        };
        // All are checked first, so that a refused call writes nothing.
        all().try_for_each(|occupants| occupants.map(drop))?;
        for occupants in all() {
            occupants?.for_each(|body| lists.push(body));
            lists.end_list();
        }
        lists.finish()
    })
}
