//! Merges the events of a river's convex pieces into one Enter and one Exit, as a game on a physics engine must.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::counts::Crossings;

/// A river and a body, under any numbers that are not used again for another.
pub type Pair = (u32, u64);

#[derive(Default)]
pub struct PieceCounter {
    found: Vec<Pair>,
    lost: Vec<Pair>,
    touched_pieces: HashMap<Pair, u32>,
    pub crossings: Crossings,
}

impl PieceCounter {
    /// Notes that a body began or ceased to touch one piece of a river.
    pub fn note(&mut self, pair: Pair, touching: bool) {
        if touching { self.found.push(pair) } else { self.lost.push(pair) }
    }

    /// Ends a step. New touches go first, or a body that goes from one piece to the next would leave and come back.
    pub fn merge(&mut self) {
        for pair in self.found.drain(..) {
            let pieces = self.touched_pieces.entry(pair).or_default();
            self.crossings.enters += u64::from(*pieces == 0);
            *pieces += 1;
        }
        for pair in self.lost.drain(..) {
            let Entry::Occupied(mut pieces) = self.touched_pieces.entry(pair) else {
                panic!("{pair:?} lost a touch that it never had");
            };
            *pieces.get_mut() -= 1;
            if *pieces.get() == 0 {
                pieces.remove();
                self.crossings.exits += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn going_from_piece_to_piece_is_one_enter_and_one_exit() {
        let mut counter = PieceCounter::default();
        let steps: [(&[bool], u64); 3] = [(&[true], 0), (&[false, true, true], 0), (&[false, false], 1)];
        for (touches, exits) in steps {
            touches.iter().for_each(|&touching| counter.note((3, 7), touching));
            counter.merge();
            assert_eq!(counter.crossings, Crossings { enters: 1, exits });
        }
    }
}
