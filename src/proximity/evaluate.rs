//! Finds each sensor's occupants and compares them with those before. It only reads, so it can run on many threads and
//! be thrown away.

use std::ops::Range;

use super::lists::Lists;
use super::roster::{Brief, Roster};
use super::sensor::{Output, View};
use super::sensors::Sensors;
use crate::index::{Ball, GROUP, NO_HINT, PointTree, Search};
use crate::occupancy::Budget;
use crate::scene::{Bodies, Occluders};

#[derive(Clone, Copy)]
pub struct Transition {
    pub sensor: u32,
    pub body: u32,
    /// The sensor's count just after it.
    pub occupants: u32,
}

/// The result for one run of sensors.
#[derive(Default)]
pub struct Findings {
    /// The sensors' lists, one after another.
    pub occupants: Vec<u32>,
    /// For each sensor, the length of its list and its hint.
    pub outcomes: Vec<(u32, f32)>,
    pub exits: Vec<Transition>,
    pub enters: Vec<Transition>,
    pub staying: usize,
    pub work: u64,
    /// Some answer depends on the occluders.
    pub casts_lines: bool,
}

/// What each thread needs for itself.
#[derive(Default)]
pub struct Tools {
    search: Search,
    /// For each body, whether it was in the sensor at hand. All false between sensors.
    was_inside: Vec<bool>,
    picked: Vec<u32>,
}

pub struct Evaluator<'a> {
    pub bodies: &'a Bodies,
    pub occluders: &'a Occluders,
    pub sensors: &'a Sensors,
    pub roster: &'a Roster,
    pub tree: &'a PointTree,
    pub lists: &'a Lists,
    pub budget: &'a Budget,
}

impl Evaluator<'_> {
    pub fn run(&self, range: Range<usize>, findings: &mut Findings, tools: &mut Tools) {
        findings.clear();
        tools.was_inside.resize(self.bodies.slots(), false);
        for group in self.roster.order[range].chunks(GROUP) {
            // Reading all of a group first lets its cache misses overlap.
            let (mut balls, mut hints, mut before) = ([Ball::default(); GROUP], [NO_HINT; GROUP], [&[][..]; GROUP]);
            for (index, &slot) in group.iter().enumerate() {
                let brief = &self.roster.briefs[slot as usize];
                (balls[index], hints[index], before[index]) = (self.ball(slot, brief), brief.hint, self.lists.of(slot));
            }
            tools.search.focus(self.tree, balls.iter().zip(hints).map(|(ball, hint)| ball.narrowed(hint)));

            let (added, events) = (findings.added(), findings.events());
            for (index, &slot) in group.iter().enumerate() {
                self.evaluate(slot, &balls[index], before[index], findings, tools);
            }
            if !self.budget.spend(findings.added() - added, findings.events() - events) {
                break;
            }
        }
        findings.work = tools.search.take_work();
    }

    #[inline]
    fn ball(&self, slot: u32, brief: &Brief) -> Ball {
        let center = match brief {
            Brief { layers: 0, .. } => return Ball::default(),
            Brief { is_off_center: true, .. } => self.sensors[slot].eye(self.bodies),
            _ => self.bodies.position(brief.body),
        };
        Ball { center, radius: brief.reach, layers: brief.layers, meets_extents: brief.meets_shapes }
    }

    #[inline]
    fn evaluate(&self, slot: u32, ball: &Ball, before: &[u32], findings: &mut Findings, tools: &mut Tools) {
        let brief = &self.roster.briefs[slot as usize];
        let Tools { search, was_inside, picked } = tools;
        let is_compared = brief.output == Output::Events && brief.has_reported;
        let is_marked = is_compared || !brief.is_plain;
        if is_marked {
            before.iter().for_each(|&body| was_inside[body as usize] = true);
        }

        let (now, hint) = if brief.layers == 0 {
            (&[][..], brief.hint)
        } else if brief.is_plain {
            self.search(search, brief, ball, |body| body != brief.body)
        } else {
            let view = View::new(&self.sensors[slot], ball.center, self.bodies, self.occluders);
            findings.casts_lines |= self.sensors[slot].blockers != 0;
            self.search(search, brief, ball, |body| view.accepts(body, was_inside[body as usize]))
        };
        findings.occupants.extend_from_slice(now);
        findings.outcomes.push((now.len() as u32, hint));
        findings.staying += now.len().min(before.len());

        if is_compared {
            let entered = unmark(now, was_inside, false, picked);
            let staying = now.len() - entered.len();
            findings.add_enters(slot, entered, staying);
            return findings.add_exits(slot, unmark(before, was_inside, true, picked), staying);
        } else if is_marked {
            before.iter().for_each(|&body| was_inside[body as usize] = false);
        }
        if brief.has_reported {
            findings.add_exits(slot, before, 0);
        } else if brief.output == Output::Events {
            findings.add_enters(slot, now, 0);
        }
    }

    #[inline]
    fn search<'a>(
        &self,
        search: &'a mut Search,
        brief: &Brief,
        ball: &Ball,
        accepts: impl Fn(u32) -> bool,
    ) -> (&'a [u32], f32) {
        match brief.output {
            Output::Nearest(count) => search.nearest(self.tree, ball, (count as usize, brief.hint), accepts),
            _ => (search.within(self.tree, ball, accepts), brief.hint),
        }
    }
}

impl Findings {
    fn clear(&mut self) {
        self.occupants.clear();
        self.outcomes.clear();
        self.exits.clear();
        self.enters.clear();
        (self.staying, self.casts_lines) = (0, false);
    }

    fn added(&self) -> usize {
        self.occupants.len() - self.staying
    }

    fn events(&self) -> usize {
        self.exits.len() + self.enters.len()
    }

    #[inline]
    fn add_exits(&mut self, sensor: u32, bodies: &[u32], staying: usize) {
        let counts = (staying as u32..(staying + bodies.len()) as u32).rev();
        self.exits.extend(bodies.iter().zip(counts).map(|(&body, occupants)| Transition { sensor, body, occupants }));
    }

    #[inline]
    fn add_enters(&mut self, sensor: u32, bodies: &[u32], staying: usize) {
        let counts = staying as u32 + 1..(staying + bodies.len()) as u32 + 1;
        self.enters.extend(bodies.iter().zip(counts).map(|(&body, occupants)| Transition { sensor, body, occupants }));
    }
}

/// Unmarks `bodies`, and returns those whose mark was as `wanted`. A branch here would mispredict for each of them.
#[inline]
fn unmark<'a>(bodies: &[u32], marks: &mut [bool], wanted: bool, picked: &'a mut Vec<u32>) -> &'a [u32] {
    if picked.len() < bodies.len() {
        picked.resize(2 * bodies.len() + 256, 0);
    }
    let (picked, mut count) = (&mut picked[..], 0);
    for &body in bodies {
        picked[count] = body;
        count += usize::from(std::mem::take(&mut marks[body as usize]) == wanted);
    }
    &picked[..count]
}
