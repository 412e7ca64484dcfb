//! Calls for watchers: the things that report bodies.

use std::fmt::Display;

use super::World;
use crate::check;
use crate::error::Result;
use crate::filter::Filter;
use crate::handle::Handle;
use crate::occupancy::{Mode, Watcher};

impl World {
    /// Sets what counts as inside.
    pub fn set_mode(&mut self, watcher: Handle, mode: Mode) -> Result<()> {
        self.edit_watcher(watcher, |watcher| watcher.mode = mode)
    }

    /// Sets how far outside an occupant may be and still stay.
    pub fn set_exit_margin(&mut self, watcher: Handle, exit_margin: f32) -> Result<()> {
        let exit_margin = check::length("exit_margin", exit_margin)?;
        self.edit_watcher(watcher, |watcher| watcher.exit_margin = exit_margin)
    }

    /// Sets which bodies a watcher reports.
    pub fn set_filter(&mut self, watcher: Handle, filter: &Filter) -> Result<()> {
        let slot = self.presence.areas.slot("watcher", watcher)?;
        self.presence.areas.set_filter(slot, filter.checked()?);
        Ok(())
    }

    /// The bodies that were inside at the last step, in no promised order. This is Stay.
    ///
    /// A body that was removed since is still listed, because its Exit is yet to come.
    pub fn occupants(&self, watcher: Handle) -> Result<impl Iterator<Item = Handle>> {
        self.occupants_of("watcher", watcher)
    }

    pub(crate) fn occupants_of<N: Display>(
        &self,
        argument: N,
        watcher: Handle,
    ) -> Result<impl Iterator<Item = Handle>> {
        let slot = self.presence.areas.slot(argument, watcher)?;
        Ok(self.presence.occupants(slot).map(|body| self.bodies.handle(body)))
    }

    fn edit_watcher(&mut self, watcher: Handle, edit: impl FnOnce(&mut Watcher)) -> Result<()> {
        let slot = self.presence.areas.slot("watcher", watcher)?;
        self.presence.areas.edit(slot, |area| edit(&mut area.watcher));
        Ok(())
    }
}
