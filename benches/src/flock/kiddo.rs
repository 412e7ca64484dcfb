//! kiddo: an immutable k-d tree that is rebuilt in each step, and one unsorted query per member. It makes lists only.

use std::num::NonZero;

use anyhow::Result;
use bench_scenes::flock::{Crowd, NEAREST, Positions, RADIUS};
use kiddo::SquaredEuclidean;
use kiddo::immutable::float::kdtree::ImmutableKdTree;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::NEIGHBOURS;
use super::clumps::Clumps;
use crate::counts::Counts;
use crate::entry::Run;
use crate::timing::{self, Measurement, System};

/// Faster here than the usual 32, and than 256.
const LEAF_SIZE: usize = 64;

pub fn measure(scene: Crowd, run: &Run) -> Result<Measurement> {
    timing::measure(scene, run.peer_length, |_| Kiddo::new(NonZero::<usize>::MAX, run.threads))
}

pub fn measure_clumps(scene: Clumps, run: &Run) -> Result<Measurement> {
    timing::measure(scene, run.peer_length, |_| {
        Kiddo::new(NonZero::<usize>::MIN.saturating_add(NEAREST as usize), run.threads)
    })
}

struct Kiddo {
    pool: ThreadPool,
    /// The longest list. It has room for the member itself, which the tree finds too.
    most: NonZero<usize>,
    positions: Vec<[f32; 3]>,
    neighbours: u64,
}

impl Kiddo {
    fn new(most: NonZero<usize>, threads: u32) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads as usize).build()?;
        Ok(Self { pool, most, positions: Vec::new(), neighbours: 0 })
    }
}

impl<S: Positions> System<S> for Kiddo {
    fn push(&mut self, scene: &S) -> Result<()> {
        scene.positions().clone_into(&mut self.positions);
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        let tree = ImmutableKdTree::<f32, u32, 3, LEAF_SIZE>::new_from_slice(&self.positions);
        // Each list is dropped at once, which spares the allocator and the cache.
        let count = |position| {
            let list = tree.nearest_n_within::<SquaredEuclidean>(position, RADIUS * RADIUS, self.most, false);
            std::hint::black_box(list).len() as u64 - 1
        };
        self.neighbours += self.pool.install(|| self.positions.par_iter().map(count).sum::<u64>());
        Ok(())
    }

    fn poll(&mut self) -> Result<()> {
        Ok(())
    }

    fn counts(&self) -> Counts {
        Counts(vec![(NEIGHBOURS, self.neighbours)])
    }
}
