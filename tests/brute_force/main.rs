//! Compares the library with a plain, slow model of its contract, on seeded random input.
//!
//! The model works in `f64`, takes every triangle against every other, and remembers nothing but who is inside.
//! Where the truth is within the tolerance of a threshold it allows both answers, and goes on from the library's.
//!
//! `AREA_TRIGGERS_EFFORT=50 cargo test --test brute_force` runs 50 times as many seeds.

mod form;
mod geometry;
mod histories;
mod pairs;
mod points;
mod random;
mod region;
mod rules;
mod twin;

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use random::Random;

fn for_each_seed(count: u64, mut test: impl FnMut(&mut Random)) {
    let effort = std::env::var("AREA_TRIGGERS_EFFORT")
        .map_or(1, |text| text.parse().expect("AREA_TRIGGERS_EFFORT should be a whole number"));
    for seed in 0..count * effort {
        let passed = panic::catch_unwind(AssertUnwindSafe(|| test(&mut Random::new(seed)))).is_ok();
        assert!(passed, "failed with seed {seed}");
    }
}

/// Counts the situations that a test met, so that it cannot pass by meeting none.
#[derive(Debug, Default)]
struct Tally(BTreeMap<String, u64>);

impl Tally {
    fn add(&mut self, situation: impl ToString, count: u64) {
        *self.0.entry(situation.to_string()).or_default() += count;
    }

    fn count(&self, situation: &str) -> u64 {
        self.0.get(situation).copied().unwrap_or(0)
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(situation, &count)| self.add(situation, count));
    }

    #[track_caller]
    fn assert_met(&self, situations: &[&str], least: u64) {
        for situation in situations {
            assert!(self.count(situation) >= least, "met {situation:?} fewer than {least} times: {self:#?}");
        }
    }
}
