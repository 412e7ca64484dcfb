//! Which bodies are in which sensors.
//!
//! A step has the phases of `presence`. *Wake*: the bodies that changed are brought into a tree of points. *Evaluate*:
//! every sensor searches it afresh and compares the result with its last list. *Commit*: the new lists replace the old,
//! and the differences become events. Nothing is kept per pair but the lists, so speed and jumps cost nothing extra.

mod evaluate;
mod lists;
mod roster;
mod sensor;
mod sensors;

use self::evaluate::{Evaluator, Findings, Tools, Transition};
use self::lists::Lists;
use self::roster::Roster;
pub use self::sensor::{Cone, Output, Sensor, SensorDef};
use self::sensors::Sensors;
use crate::event::ExitReason;
use crate::index::{GROUP, Point, PointTree};
use crate::occupancy::{Budget, Reporter};
use crate::scene::{Bodies, Occluders, State};
use crate::workers::{PerThread, Workers};

/// Sensors per chunk of parallel work. Groups must not depend on it.
const CHUNK: usize = 64 * GROUP;

#[derive(Default)]
pub struct Proximity {
    pub sensors: Sensors,
    /// The enabled bodies, while there are any sensors.
    tree: Option<PointTree>,
    roster: Roster,
    lists: Lists,
    tools: PerThread<Tools>,
    /// Reused from step to step. The first `chunks` are current.
    findings: Vec<Findings>,
    chunks: usize,
    /// As of the last step.
    pairs: usize,
    casts_lines: bool,
}

impl Proximity {
    /// Returns how many pairs there will be besides those that the budget was charged for.
    pub fn evaluate(
        &mut self,
        bodies: &Bodies,
        occluders: &Occluders,
        workers: &mut Workers,
        budget: &Budget,
    ) -> usize {
        self.chunks = 0;
        if self.sensors.is_empty() {
            self.tree = None;
            return 0;
        } else if bodies.changes().is_empty() && self.sensors.changed().is_empty() && !self.casts_lines {
            return self.pairs;
        }
        self.wake(bodies, workers);
        let Self { sensors, tree: Some(tree), roster, lists, tools, findings, .. } = self else { return 0 };
        let evaluator = Evaluator { bodies, occluders, sensors, roster, tree, lists, budget };
        self.chunks = workers.run(roster.order.len(), CHUNK, findings, |range, findings| {
            tools.with(|tools| evaluator.run(range, findings, tools));
        });
        findings[..self.chunks].iter().map(|findings| findings.staying).sum()
    }

    fn wake(&mut self, bodies: &Bodies, workers: &mut Workers) {
        let Self { sensors, tree, roster, lists, .. } = self;
        roster.grow(sensors.slots());
        lists.grow(sensors.slots());
        let tree = tree.get_or_insert_with(|| {
            let mut tree = PointTree::default();
            bodies.iter().for_each(|(slot, _)| index_body(&mut tree, slot, bodies));
            tree
        });
        for change in bodies.changes() {
            if change.edited {
                index_body(tree, change.body, bodies);
                sensors.on(change.body).for_each(|slot| roster.update(slot, sensors.get(slot), bodies));
            } else {
                tree.move_to(change.body, bodies.position(change.body));
            }
        }
        sensors.changed().iter().for_each(|&slot| roster.update(slot, sensors.get(slot), bodies));
        let is_sorted_anew = tree.refresh(workers);
        roster.sort_if_due(tree, is_sorted_anew, |slot| lists.of(slot).is_empty());
    }

    /// After a refused step, whose findings may be very large.
    pub fn discard(&mut self) {
        (self.findings, self.chunks) = (Vec::new(), 0);
    }

    pub fn commit_exits(&self, reporter: &mut Reporter) {
        for exit in self.findings[..self.chunks].iter().flat_map(|findings| &findings.exits) {
            let reason = self.sensors[exit.sensor].watcher.excludes(reporter.bodies[exit.body].traits);
            let is_silent = self.roster.briefs[exit.sensor as usize].output != Output::Events;
            let reason = match reason {
                Some(ExitReason::Removed) => ExitReason::Removed,
                _ if is_silent => ExitReason::Disabled,
                _ => reason.unwrap_or(ExitReason::Left),
            };
            self.report(exit, Some(reason), reporter);
        }
    }

    /// Ends the step.
    pub fn commit_enters(&mut self, reporter: &mut Reporter) {
        for enter in self.findings[..self.chunks].iter().flat_map(|findings| &findings.enters) {
            self.report(enter, None, reporter);
        }
        if self.chunks > 0 {
            self.keep_findings();
        }
        self.sensors.end_step();
    }

    #[inline]
    fn report(&self, transition: &Transition, reason: Option<ExitReason>, reporter: &mut Reporter) {
        let &Transition { sensor, body, occupants } = transition;
        reporter.report(self.sensors.handle(sensor), &self.sensors[sensor].watcher, body, reason, occupants);
    }

    fn keep_findings(&mut self) {
        let (mut order, mut work) = (&self.roster.order[..], 0);
        (self.pairs, self.casts_lines) = (0, false);
        for (chunk, findings) in self.findings[..self.chunks].iter_mut().enumerate() {
            self.pairs += findings.occupants.len();
            self.casts_lines |= findings.casts_lines;
            work += findings.work;
            let slots = order.split_off(..findings.outcomes.len()).expect("each sensor has one outcome");
            let lengths = slots.iter().zip(&findings.outcomes).map(|(&slot, &(len, hint))| {
                let brief = &mut self.roster.briefs[slot as usize];
                (brief.hint, brief.has_reported) = (hint, brief.output == Output::Events);
                (slot, len)
            });
            self.lists.replace(chunk, &mut findings.occupants, lengths);
        }
        self.tree.iter_mut().for_each(|tree| tree.charge(work));
    }

    #[inline]
    pub fn occupants(&self, sensor: u32) -> &[u32] {
        self.lists.of(sensor)
    }

    /// The tree is made again when it is next needed.
    pub fn shift_origin(&mut self) {
        self.tree = None;
    }
}

fn index_body(tree: &mut PointTree, slot: u32, bodies: &Bodies) {
    match bodies.get(slot).filter(|body| body.traits.state == State::Enabled) {
        Some(body) => {
            tree.set(
                slot,
                Point { position: bodies.position(slot), extent: body.radii.outer, layers: 1 << body.traits.layer },
            );
        }
        None => tree.remove(slot),
    }
}

/// Leaves room for a good deal more than `len`, so that counts that waver do not allocate.
fn clear_with_room<T>(buffer: &mut Vec<T>, len: usize) {
    buffer.clear();
    if buffer.capacity() < len + len / 4 + 64 {
        buffer.reserve(len + len / 2 + 256);
    }
}
