//! Which bodies are in which sensors.
//!
//! A step has the phases of `presence`. *Wake*: the bodies that changed are brought into a tree of points. *Evaluate*:
//! every sensor searches it afresh and compares the result with its last list. *Commit*: the new lists replace the old,
//! and the differences become events. Nothing is kept per pair but the lists, so speed and jumps cost nothing extra.

mod evaluate;
mod lists;
mod memberships;
mod roster;
mod sensor;
mod sensors;

use self::evaluate::{Evaluator, Findings, Tools};
use self::lists::Lists;
use self::memberships::Memberships;
use self::roster::{Brief, Roster};
use self::sensor::Checks;
pub use self::sensor::{Cone, Output, Sensor, SensorDef};
use self::sensors::Sensors;
use crate::event::ExitReason;
use crate::index::{Point, PointTree};
use crate::occupancy::{Budget, Reporter};
use crate::scene::{Bodies, Occluders, State, Traits};
use crate::workers::{PerThread, Workers};

/// Groups per chunk of parallel work.
const CHUNK: usize = 64;

#[derive(Default)]
pub struct Proximity {
    pub sensors: Sensors,
    /// The enabled bodies, while there are any sensors.
    tree: Option<PointTree>,
    roster: Roster,
    lists: Lists,
    memberships: Memberships,
    tools: PerThread<Tools>,
    /// Reused from step to step. The first `chunks` are current.
    findings: Vec<Findings>,
    chunks: usize,
    /// As of the last step.
    pairs: usize,
    casts_lines: bool,
}

impl Proximity {
    /// Returns how many of the present pairs will stay.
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
        let Self { sensors, tree: Some(tree), roster, lists, memberships, tools, findings, .. } = self else { return 0 };
        let evaluator = Evaluator { bodies, occluders, sensors, roster, tree, lists, memberships, budget };
        self.chunks = workers.run(roster.groups.len(), CHUNK, findings, |range, findings| {
            tools.with(|tools| evaluator.run(range, findings, tools));
        });
        self.pairs - findings[..self.chunks].iter().map(|findings| findings.exits.len()).sum::<usize>()
    }

    #[inline(never)]
    fn wake(&mut self, bodies: &Bodies, workers: &mut Workers) {
        let Self { sensors, tree, roster, lists, memberships, .. } = self;
        lists.grow(sensors.slots());
        let tree = tree.get_or_insert_with(|| {
            let mut tree = PointTree::default();
            bodies.iter().for_each(|(slot, _)| index_body(&mut tree, slot, bodies));
            tree
        });
        let most_moved = 3 * bodies.changes().len() > tree.entries();
        for change in bodies.changes().iter().filter(|change| change.edited || !most_moved) {
            if change.edited {
                index_body(tree, change.body, bodies);
                sensors.on(change.body).for_each(|slot| roster.update(slot, sensors, bodies));
            } else {
                tree.move_to(change.body, bodies.position(change.body));
            }
        }
        if most_moved {
            tree.move_all(workers, |body| bodies.position(body));
        }
        sensors.changed().iter().for_each(|&slot| roster.update(slot, sensors, bodies));
        let is_sorted_anew = tree.refresh(workers);
        if roster.sort_if_due(tree, is_sorted_anew) {
            memberships.clear(0);
        }
    }

    /// After a refused step, whose findings may be very large.
    pub fn discard(&mut self) {
        (self.findings, self.chunks) = (Vec::new(), 0);
    }

    #[inline(never)]
    pub fn commit_exits(&mut self, reporter: &mut Reporter) {
        for findings in &self.findings[..self.chunks] {
            for exit in &findings.exits {
                let brief = &mut self.roster.briefs[exit.seat as usize];
                brief.occupants -= 1;
                if brief.has_reported {
                    let reason = exit_reason(brief, &self.sensors, reporter.bodies[exit.body].traits);
                    reporter.report(brief.handle, brief.user_data, exit.body, Some(reason), brief.occupants);
                }
            }
        }
    }

    #[inline(never)]
    pub fn commit_enters(&mut self, reporter: &mut Reporter) {
        for findings in &self.findings[..self.chunks] {
            for enter in &findings.enters {
                let brief = &mut self.roster.briefs[enter.seat as usize];
                brief.occupants += 1;
                if brief.output == Output::Events {
                    reporter.report(brief.handle, brief.user_data, enter.body, None, brief.occupants);
                }
            }
        }
        if self.chunks > 0 {
            self.update_lists();
            self.keep_findings();
        }
        self.sensors.end_step();
    }

    #[inline(never)]
    fn update_lists(&mut self) {
        let (findings, lists) = (&self.findings[..self.chunks], &mut self.lists);
        findings.iter().flat_map(|findings| &findings.exits).for_each(|exit| lists.remove(exit.sensor, exit.body));
        lists.finish_removing();
        findings.iter().flat_map(|findings| &findings.enters).for_each(|enter| lists.add(enter.sensor, enter.body));
        let (exits, enters) = findings.iter().fold((0, 0), |sum, findings| (sum.0 + findings.exits.len(), sum.1 + findings.enters.len()));
        self.pairs = self.pairs - exits + enters;
        if 2 * enters > self.pairs.max(self.roster.briefs.len()) {
            lists.pack(0);
        }
    }

    fn keep_findings(&mut self) {
        let (briefs, mut work) = (&mut self.roster.briefs, 0);
        self.casts_lines = false;
        self.memberships.clear(self.roster.groups.len());
        for (chunk, findings) in self.findings[..self.chunks].iter_mut().enumerate() {
            findings.switched.iter().for_each(|&seat| briefs[seat as usize].has_reported ^= true);
            findings.hints.iter().for_each(|&(seat, hint)| briefs[seat as usize].hint = hint);
            self.memberships.append(chunk, &mut findings.memberships, &findings.ends);
            self.casts_lines |= findings.casts_lines;
            work += findings.work;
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

#[inline]
fn exit_reason(brief: &Brief, sensors: &Sensors, body: Traits) -> ExitReason {
    let is_silent = brief.output != Output::Events;
    if !is_silent && brief.checks != Checks::Always && body.state == State::Enabled && brief.layers >> body.layer & 1 == 1 {
        return ExitReason::Left;
    }
    match sensors[brief.handle.slot()].watcher.excludes(body) {
        Some(ExitReason::Removed) => ExitReason::Removed,
        _ if is_silent => ExitReason::Disabled,
        reason => reason.unwrap_or(ExitReason::Left),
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
