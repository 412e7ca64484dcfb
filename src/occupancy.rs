//! The rules that all watchers share: whom they look at, why a body exits, and how much a step may produce.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::check;
use crate::error::{Error, Result};
use crate::event::{Event, EventKind, ExitReason};
use crate::filter::Filter;
use crate::handle::Handle;
use crate::scene::{Bodies, State, Traits};

/// What counts as inside a watcher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Any part of the body touches.
    Overlap,
    /// The body's position is inside.
    Pivot,
}

/// What every watcher has.
pub struct Watcher {
    pub state: State,
    pub mode: Mode,
    pub exit_margin: f32,
    pub filter: Filter,
    pub user_data: u64,
}

impl Watcher {
    pub fn new(enabled: bool, mode: Mode, exit_margin: f32, filter: &Filter, user_data: u64) -> Result<Self> {
        let exit_margin = check::length("exit_margin", exit_margin)?;
        Ok(Self { state: State::enabled_if(enabled), mode, exit_margin, filter: filter.checked()?, user_data })
    }

    /// Why a body cannot be inside, wherever it is.
    #[inline]
    pub fn excludes(&self, body: Traits) -> Option<ExitReason> {
        absence(self.state, body.state)
            .or_else(|| (!self.filter.passes(body.layer, body.tag)).then_some(ExitReason::Filtered))
    }
}

/// Why two things cannot be a pair, if one of them is not enabled.
#[inline]
pub fn absence(a: State, b: State) -> Option<ExitReason> {
    match (a, b) {
        (State::Enabled, State::Enabled) => None,
        (State::Removed, _) | (_, State::Removed) => Some(ExitReason::Removed),
        _ => Some(ExitReason::Disabled),
    }
}

/// Writes the events of one step.
pub struct Reporter<'a> {
    pub events: &'a mut VecDeque<Event>,
    pub bodies: &'a Bodies,
    pub step: u64,
}

impl Reporter<'_> {
    /// An Exit if there is a reason, else an Enter.
    #[inline]
    pub fn report(&mut self, handle: Handle, user_data: u64, body: u32, reason: Option<ExitReason>, occupants: u32) {
        self.events.push_back(Event {
            kind: if reason.is_some() { EventKind::Exit } else { EventKind::Enter },
            reason,
            subject: handle,
            object: self.bodies.handle(body),
            subject_user_data: user_data,
            object_user_data: self.bodies[body].user_data,
            count: occupants.into(),
            step: self.step,
        });
    }
}

/// Counts what a step is about to produce, so that one that will be refused stops before it fills the memory.
pub struct Budget {
    max_pairs: usize,
    max_events: usize,
    enters: AtomicUsize,
    /// With those that are still unpolled.
    events: AtomicUsize,
}

impl Budget {
    pub fn new(max_pairs: u32, max_events: u32, unpolled: usize) -> Self {
        Self {
            max_pairs: max_pairs as usize,
            max_events: max_events as usize,
            enters: 0.into(),
            events: unpolled.into(),
        }
    }

    /// Returns whether the step may still succeed.
    pub fn spend(&self, enters: usize, events: usize) -> bool {
        (self.enters.fetch_add(enters, Ordering::Relaxed) + enters <= self.max_pairs)
            & (self.events.fetch_add(events, Ordering::Relaxed) + events <= self.max_events)
    }

    /// `staying` is the number of pairs that the step keeps.
    pub fn check(self, staying: usize) -> Result<()> {
        let enters = self.enters.into_inner();
        if enters > 0 && staying + enters > self.max_pairs {
            let cause = format_args!("the step would pass the limit of {} pairs", self.max_pairs);
            return Err(Error::limit("max_pairs", cause));
        }
        if self.events.into_inner() > self.max_events {
            let cause = format_args!("the step would pass the limit of {} unpolled events", self.max_events);
            return Err(Error::limit("max_events", cause));
        }
        Ok(())
    }
}
