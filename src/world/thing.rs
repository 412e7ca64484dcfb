//! Calls that take more than one kind of thing.

use std::fmt::Display;

use super::World;
use crate::check;
use crate::error::{Entry, Result, skipping_bad_entries};
use crate::geometry::Pose;
use crate::handle::{Handle, Kind};
use crate::scene::{Part, State};

/// A checked handle: its kind and its slot.
#[derive(Clone, Copy)]
pub(super) enum Thing {
    Body(u32),
    Area(u32),
}

impl World {
    /// Removes a thing. Its handle is refused from now on, and the next step gives its Exits.
    pub fn remove(&mut self, thing: Handle) -> Result<()> {
        match self.thing("thing", thing)? {
            Thing::Body(slot) => self.bodies.remove(slot),
            Thing::Area(slot) => self.presence.areas.remove(slot),
        }
        Ok(())
    }

    /// Switches a thing on or off. Only how it stands at the next step counts.
    pub fn set_enabled(&mut self, thing: Handle, enabled: bool) -> Result<()> {
        let state = State::enabled_if(enabled);
        match self.thing("thing", thing)? {
            Thing::Body(slot) => self.bodies.edit(slot).traits.state = state,
            Thing::Area(slot) => self.presence.areas.edit(slot, |area| area.watcher.state = state),
        }
        Ok(())
    }

    /// Sets the value that comes back in a thing's later events.
    pub fn set_user_data(&mut self, thing: Handle, user_data: u64) -> Result<()> {
        match self.thing("thing", thing)? {
            Thing::Body(slot) => self.bodies.set_user_data(slot, user_data),
            Thing::Area(slot) => self.presence.areas.bookkeeping(slot).watcher.user_data = user_data,
        }
        Ok(())
    }

    /// Moves things, and turns them if there are rotations. A bad entry is skipped, and the rest apply.
    pub fn set_poses(
        &mut self,
        things: &[Handle],
        positions: &[[f32; 3]],
        rotations: Option<&[[f32; 4]]>,
    ) -> Result<()> {
        check_pose_arrays(things.len(), positions, rotations)?;
        skipping_bad_entries(things.len(), |entry| {
            let thing = self.thing(Entry("things", entry), things[entry])?;
            let position = check::position(Entry("positions", entry), positions[entry])?;
            let rotation =
                rotations.map(|rotations| check::rotation(Entry("rotations", entry), rotations[entry])).transpose()?;
            match thing {
                Thing::Body(slot) => {
                    self.bodies.set_position(slot, position);
                    if let Some(rotation) = rotation {
                        self.bodies.set_rotation(slot, rotation);
                    }
                }
                Thing::Area(slot) => {
                    let rotation = rotation.unwrap_or(self.presence.areas[slot].pose().rotation);
                    self.presence.areas.set_pose(slot, Pose { position, rotation });
                }
            }
            Ok(())
        })
    }

    /// Makes the things' moves up to the next step jumps, which are not swept. A bad entry is skipped.
    pub fn mark_teleported(&mut self, things: &[Handle]) -> Result<()> {
        skipping_bad_entries(things.len(), |entry| {
            match self.thing(Entry("things", entry), things[entry])? {
                Thing::Body(slot) => self.bodies.change(slot).teleported = true,
                Thing::Area(slot) => self.presence.areas.change(slot).teleported = true,
            }
            Ok(())
        })
    }

    /// Scales an area. A body has no scale of its own: its parts do.
    pub fn set_scale(&mut self, thing: Handle, scale: [f32; 3]) -> Result<()> {
        let slot = self.presence.areas.slot("thing", thing)?;
        match check::scale("scale", scale)? {
            scale if scale == self.presence.areas[slot].scale() => Ok(()),
            scale => self.presence.areas.edit(slot, |area| area.set_scale(scale)),
        }
    }

    /// Replaces a thing's shapes. Only those whose answer changes get an event.
    pub fn set_parts(&mut self, thing: Handle, parts: &[Part]) -> Result<()> {
        match self.thing("thing", thing)? {
            Thing::Body(slot) => Part::check_convex(parts).map(|()| self.bodies.edit(slot).parts = parts.into()),
            Thing::Area(slot) => self.presence.areas.edit(slot, |area| area.set_parts(parts)),
        }
    }

    #[inline]
    pub(super) fn thing(&self, argument: impl Display, handle: Handle) -> Result<Thing> {
        (self.bodies.find(handle).map(Thing::Body))
            .or_else(|| self.presence.areas.find(handle).map(Thing::Area))
            .ok_or_else(|| handle.refusal(argument, &[Kind::Body, Kind::Area]))
    }
}

pub(super) fn check_pose_arrays(handles: usize, positions: &[[f32; 3]], rotations: Option<&[[f32; 4]]>) -> Result<()> {
    check::same_length("positions", positions.len(), handles)?;
    rotations.map_or(Ok(()), |rotations| check::same_length("rotations", rotations.len(), handles))
}
