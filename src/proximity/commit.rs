//! Applies a batch of transitions.
//!
//! Neighbours in space lie far apart in memory. So each function first reads what it will need in a loop of its own,
//! where the cache misses overlap.

use std::hint::black_box;

use super::evaluate::Transition;
use super::lists::Lists;
use super::roster::Brief;
use super::sensor::{Checks, Output};
use super::sensors::Sensors;
use crate::event::ExitReason;
use crate::filter::layer_bit;
use crate::occupancy::Reporter;
use crate::scene::{Bodies, State, Traits};

#[inline(never)]
pub fn report_exits(exits: &[Transition], briefs: &mut [Brief], sensors: &Sensors, reporter: &mut Reporter) {
    warm_bodies(exits, briefs, reporter.bodies);
    for exit in exits {
        let brief = &mut briefs[exit.seat as usize];
        brief.occupants -= 1;
        if brief.has_reported {
            let reason = exit_reason(brief, sensors, reporter.bodies[exit.body].traits);
            reporter.report(brief.handle, brief.user_data, exit.body, Some(reason), brief.occupants);
        }
    }
}

#[inline(never)]
pub fn report_enters(enters: &[Transition], briefs: &mut [Brief], reporter: &mut Reporter) {
    warm_bodies(enters, briefs, reporter.bodies);
    for enter in enters {
        let brief = &mut briefs[enter.seat as usize];
        brief.occupants += 1;
        if brief.output == Output::Events {
            reporter.report(brief.handle, brief.user_data, enter.body, None, brief.occupants);
        }
    }
}

#[inline(never)]
pub fn remove_from_lists(exits: &[Transition], lists: &mut Lists) {
    exits.iter().for_each(|exit| lists.warm(exit.sensor));
    exits.iter().for_each(|exit| lists.remove(exit.sensor, exit.body));
}

#[inline(never)]
pub fn add_to_lists(enters: &[Transition], lists: &mut Lists) {
    enters.iter().for_each(|enter| _ = black_box(lists.of(enter.sensor).last().copied()));
    enters.iter().for_each(|enter| lists.add(enter.sensor, enter.body));
}

#[inline]
fn warm_bodies(transitions: &[Transition], briefs: &[Brief], bodies: &Bodies) {
    for &Transition { seat, body, .. } in transitions {
        black_box(bodies[body].user_data ^ bodies.handle(body).0 ^ u64::from(briefs[seat as usize].occupants));
    }
}

#[inline]
fn exit_reason(brief: &Brief, sensors: &Sensors, body: Traits) -> ExitReason {
    let is_silent = brief.output != Output::Events;
    if !is_silent
        && brief.checks != Checks::Always
        && body.state == State::Enabled
        && brief.layers & layer_bit(body.layer) != 0
    {
        return ExitReason::Left;
    }
    match sensors[brief.handle.slot()].watcher.excludes(body) {
        Some(ExitReason::Removed) => ExitReason::Removed,
        _ if is_silent => ExitReason::Disabled,
        reason => reason.unwrap_or(ExitReason::Left),
    }
}
