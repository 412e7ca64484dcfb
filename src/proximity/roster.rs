//! What a step reads of every sensor, packed, and the order in which it takes them.

use glam::Vec3;

use super::sensor::{Output, Sensor};
use crate::index::{NO_HINT, PointTree};
use crate::occupancy::Mode;
use crate::scene::{Bodies, State};

/// What is left of a sensor that is plain.
#[derive(Clone, Copy, Default)]
pub struct Brief {
    pub body: u32,
    pub reach: f32,
    /// None if the sensor or its body is disabled or gone.
    pub layers: u32,
    pub output: Output,
    pub hint: f32,
    pub is_plain: bool,
    pub is_off_center: bool,
    pub meets_shapes: bool,
    /// Whether its present occupants had Enters.
    pub has_reported: bool,
}

#[derive(Default)]
pub struct Roster {
    pub briefs: Vec<Brief>,
    /// Like reaches together, and within those, near ones together. It may hold slots that are empty.
    pub order: Vec<u32>,
    is_in_order: Vec<bool>,
    /// How many at the end of the order were added since it was sorted.
    unsorted: usize,
    /// How many of those were searched for since.
    waste: usize,
    ranks: Vec<u64>,
}

impl Roster {
    pub fn grow(&mut self, sensors: usize) {
        self.briefs.resize(sensors, Brief::default());
        self.is_in_order.resize(sensors, false);
    }

    pub fn update(&mut self, slot: u32, sensor: Option<&Sensor>, bodies: &Bodies) {
        let brief = &mut self.briefs[slot as usize];
        let is_on = |sensor: &&Sensor| {
            sensor.watcher.state == State::Enabled && bodies[sensor.body].traits.state == State::Enabled
        };
        let Some(sensor) = sensor.filter(is_on) else {
            (brief.layers, brief.output) = (0, Output::List);
            return;
        };
        *brief = Brief {
            body: sensor.body,
            reach: sensor.reach(),
            layers: sensor.watcher.filter.layers,
            output: sensor.output,
            hint: if brief.layers != 0 && brief.output == sensor.output { brief.hint } else { NO_HINT },
            is_plain: sensor.is_plain(),
            is_off_center: sensor.pose.position != Vec3::ZERO,
            meets_shapes: sensor.watcher.mode == Mode::Overlap,
            has_reported: brief.has_reported,
        };
        if !std::mem::replace(&mut self.is_in_order[slot as usize], true) {
            self.order.push(slot);
            self.unsorted += 1;
        }
    }

    /// Follows the order of the bodies. A sensor that is off drops out, once `is_vacant` says that its Exits are given.
    pub fn sort_if_due(&mut self, tree: &PointTree, tree_is_sorted_anew: bool, is_vacant: impl Fn(u32) -> bool) {
        self.waste += self.unsorted;
        if !tree_is_sorted_anew && 4 * self.waste <= self.order.len() {
            return;
        }
        self.ranks.clear();
        for &slot in &self.order {
            let Brief { body, reach, layers, .. } = self.briefs[slot as usize];
            if layers == 0 && is_vacant(slot) {
                self.is_in_order[slot as usize] = false;
            } else {
                // All of the exponent but its last bit: a class spans a factor of four.
                let (class, entry) = (reach.to_bits() >> 24, tree.entry(body).unwrap_or(0));
                self.ranks.push(u64::from(class) << 56 | u64::from(entry) << 24 | u64::from(slot));
            }
        }
        self.ranks.sort_unstable();
        self.order.clear();
        self.order.extend(self.ranks.iter().map(|&rank| rank as u32 % (1 << 24)));
        (self.unsorted, self.waste) = (0, 0);
    }
}
