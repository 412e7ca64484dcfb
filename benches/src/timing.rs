//! The one loop that times a system on any kind of scene.

use std::time::{Duration, Instant};

use anyhow::Result;
use bench_scenes::Scene;

use crate::counts::Counts;

/// Steps that run before any is timed.
pub const WARM_UP_STEPS: usize = 10;
/// Steps that the counts cover, from the very first.
pub const COUNTED_STEPS: usize = 20;
/// The fewest timed steps that let the counts finish.
pub const FEWEST_STEPS: usize = COUNTED_STEPS - WARM_UP_STEPS;

/// A library that has been given a scene of the kind `S`.
pub trait System<S> {
    /// Hands over all that has changed in the scene.
    fn push(&mut self, scene: &S) -> Result<()>;
    /// Works out the answers.
    fn step(&mut self) -> Result<()>;
    /// Reads every event or result.
    fn poll(&mut self) -> Result<()>;
    /// The totals of all steps so far. It is not timed.
    fn counts(&self) -> Counts;
}

/// How long to go on after the warm-up: until both the steps and the time are reached.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    pub steps: usize,
    pub time: Duration,
}

/// How long the push, the step and the poll of one step took.
pub type Phases = [Duration; 3];

pub struct Measurement {
    /// Each step after the warm-up.
    pub steps: Vec<Phases>,
    pub counts: Counts,
}

impl Measurement {
    pub fn mean(&self) -> Duration {
        self.mean_phases().iter().sum()
    }

    pub fn mean_phases(&self) -> Phases {
        std::array::from_fn(|phase| {
            self.steps.iter().map(|step| step[phase]).sum::<Duration>() / self.steps.len() as u32
        })
    }

    /// By nearest rank, so with under 100 steps it is the slowest.
    pub fn p99(&self) -> Duration {
        let mut totals: Vec<Duration> = self.steps.iter().map(|step| step.iter().sum()).collect();
        totals.sort_unstable();
        totals[(totals.len() * 99).div_ceil(100) - 1]
    }
}

/// Creates a system for the scene and times its steps. Creating it and moving the scene are not timed.
pub fn measure<S: Scene, T: System<S>>(
    mut scene: S,
    length: Length,
    create: impl FnOnce(&S) -> Result<T>,
) -> Result<Measurement> {
    let mut system = create(&scene)?;
    let mut measurement = Measurement { steps: Vec::new(), counts: Counts::default() };
    let mut spent = Duration::ZERO;
    let mut done = 0;
    while done < COUNTED_STEPS || measurement.steps.len() < length.steps || spent < length.time {
        let phases = time_step(&mut system, &scene)?;
        done += 1;
        if done > WARM_UP_STEPS {
            spent += phases.iter().sum();
            measurement.steps.push(phases);
        }
        if done == COUNTED_STEPS {
            measurement.counts = system.counts();
        }
        scene.advance();
    }
    Ok(measurement)
}

pub fn time_step<S>(system: &mut impl System<S>, scene: &S) -> Result<Phases> {
    let started = Instant::now();
    system.push(scene)?;
    let pushed = Instant::now();
    system.step()?;
    let stepped = Instant::now();
    system.poll()?;
    Ok([pushed - started, stepped - pushed, stepped.elapsed()])
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Clock(u64);

    impl Scene for Clock {
        fn advance(&mut self) {
            self.0 += 1;
        }
    }

    /// Counts the ticks that it is shown.
    struct Adder(u64);

    impl System<Clock> for Adder {
        fn push(&mut self, clock: &Clock) -> Result<()> {
            self.0 += clock.0;
            Ok(())
        }
        fn step(&mut self) -> Result<()> {
            Ok(())
        }
        fn poll(&mut self) -> Result<()> {
            Ok(())
        }
        fn counts(&self) -> Counts {
            Counts(vec![("ticks", self.0)])
        }
    }

    #[test]
    fn counts_cover_the_first_20_steps_however_many_are_timed() {
        for steps in [FEWEST_STEPS, 50] {
            let measurement = measure(Clock(1), Length { steps, time: Duration::ZERO }, |_| Ok(Adder(0))).unwrap();
            assert_eq!(measurement.steps.len(), steps);
            assert_eq!(measurement.counts, Counts(vec![("ticks", (1..=20).sum())]));
        }
    }

    #[test]
    fn the_mean_and_p99_are_of_whole_steps() {
        let steps = (1..=200).rev().map(|i| [2 * i, 1000, 5].map(Duration::from_micros)).collect();
        let measurement = Measurement { steps, counts: Counts::default() };
        assert_eq!(measurement.mean_phases(), [201, 1000, 5].map(Duration::from_micros));
        assert_eq!(measurement.mean(), Duration::from_micros(1206));
        assert_eq!(measurement.p99(), Duration::from_micros(2 * 198 + 1005));
    }
}
