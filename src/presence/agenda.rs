//! The changed bodies that a step must test, in the order that keeps the areas in the cache.

use super::allowance::{Allowances, is_used_up};
use crate::prefetch::with_ahead;
use crate::scene::Bodies;

/// Fewer tests than this read little enough memory in any order.
const FEWEST_TO_SORT: usize = 256;

#[derive(Clone, Copy, Default)]
pub struct Due {
    /// An index into the bodies' changes.
    pub change: u32,
    /// The area that was nearest at the body's last test, if any.
    pub nearest: u32,
}

#[derive(Default)]
pub struct Agenda {
    pub due: Vec<Due>,
    spare: Vec<Due>,
    /// For each area, and then for none, where its next body goes.
    cursors: Vec<u32>,
}

impl Agenda {
    pub fn draw_up(&mut self, bodies: &Bodies, allowances: &Allowances, areas: usize) {
        self.due.clear();
        for (index, (change, ahead)) in (0..).zip(with_ahead(bodies.changes())) {
            bodies.prefetch_place(ahead.body);
            allowances.prefetch(ahead.body);
            if is_used_up(change, bodies) {
                self.due.push(Due { change: index, nearest: allowances.nearest(change.body) });
            }
        }
        if self.due.len() >= FEWEST_TO_SORT.max(areas / 2) {
            self.sort_by_area(areas);
        }
    }

    /// A counting sort.
    fn sort_by_area(&mut self, areas: usize) {
        let Self { due, spare, cursors } = self;
        let bucket = |due: &Due| areas.min(due.nearest as usize);
        cursors.clear();
        cursors.resize(areas + 1, 0);
        due.iter().for_each(|due| cursors[bucket(due)] += 1);
        cursors.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        spare.resize(due.len(), Due::default());
        for due in &*due {
            let cursor = &mut cursors[bucket(due)];
            spare[*cursor as usize] = *due;
            *cursor += 1;
        }
        std::mem::swap(due, spare);
    }
}
