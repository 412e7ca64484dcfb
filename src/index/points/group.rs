//! Finds the points in a group of balls that are close together.
//!
//! The points that may be in any of them are copied out once. Every ball is then tested against every one of those, with
//! no branch, and the answer for a point is one bit for each ball.

use glam::Vec3;

use super::blocks::{Block, LANES};
use super::search::pick;
use super::{Ball, PointTree, Search};

/// The most balls in a group.
pub const GROUP: usize = u32::BITS as usize;

/// Points per round of the test. Their coordinates and answers stay in registers.
const BATCH: usize = 16;

/// With more leaves than this for each ball, and most of them out of its reach, searching one by one is quicker.
const LEAVES_PER_BALL: usize = 8;

#[derive(Clone, Copy, Default)]
struct Batch {
    x: [f32; BATCH],
    y: [f32; BATCH],
    z: [f32; BATCH],
    extents: [f32; BATCH],
    layers: [u32; BATCH],
}

pub(super) struct Candidates {
    batches: Vec<Batch>,
    masks: Vec<[u32; BATCH]>,
}

impl Default for Candidates {
    fn default() -> Self {
        Self { batches: vec![Batch::default(); 128], masks: vec![[0; BATCH]; 128] }
    }
}

/// Covers a group: a box around the centres, grown by a ball.
struct Cover {
    min: Vec3,
    max: Vec3,
    widest: Ball,
    least_radius: f32,
    common_layers: u32,
}

impl Cover {
    fn new(balls: &[Ball]) -> Self {
        let (mut min, mut max) = (glam::Vec3A::MAX, glam::Vec3A::MIN);
        let (mut widest, mut least_radius, mut common_layers) = (Ball::default(), f32::MAX, u32::MAX);
        for ball in balls.iter().filter(|ball| ball.layers != 0) {
            (min, max) = (min.min(ball.center.into()), max.max(ball.center.into()));
            widest.radius = if ball.radius > widest.radius { ball.radius } else { widest.radius };
            least_radius = if ball.radius < least_radius { ball.radius } else { least_radius };
            widest.layers |= ball.layers;
            widest.meets_extents |= ball.meets_extents;
            common_layers &= ball.layers;
        }
        Self { min: min.into(), max: max.into(), widest, least_radius, common_layers }
    }

    #[inline]
    fn found(&self, block: &impl Block) -> u8 {
        block.found(&self.widest, block.gaps_squared(self.min, self.max))
    }
}

impl Search {
    /// Some keys, and for each the mask of the balls that find it, which may be 0. `None` if the balls are too far apart.
    pub fn within_each(&mut self, tree: &PointTree, balls: &[Ball]) -> Option<(&[u32], &mut [u32])> {
        let cover = Cover::new(balls);
        let (Some(level), true) = (tree.levels.first(), cover.widest.layers != 0) else { return Some((&[], &mut [])) };
        let is_tight = (cover.max - cover.min).max_element() + cover.widest.radius <= 3.0 * cover.least_radius;
        let most = if is_tight { usize::MAX } else { LEAVES_PER_BALL * balls.len() };
        let region = cover.widest.region_around(cover.min, cover.max);
        if !tree.list_twigs(&region, most / 2, &mut self.own_twigs, &mut self.work) {
            return None;
        }
        let leaves = pick(&self.own_twigs, &mut self.leaves, |twig| cover.found(&level.nodes[twig]));
        if leaves.len() > most {
            return None;
        }
        let found = pick(leaves, &mut self.found, |leaf| cover.found(&tree.leaves[leaf]));
        self.work += (self.own_twigs.len() + leaves.len() + found.len() * (balls.len() + 24) / 40) as u64;

        let (Candidates { batches, masks }, count) = (&mut self.candidates, found.len().div_ceil(BATCH));
        if batches.len() < count {
            batches.resize(2 * count, Batch::default());
            masks.resize(2 * count, [0; BATCH]);
        }
        let (batches, masks) = (&mut batches[..count], &mut masks[..count]);
        if !cover.widest.meets_extents && tree.layers & !cover.common_layers == 0 {
            copy_out::<true>(tree, found, batches);
            test_widest::<true>(balls, batches, masks);
        } else {
            copy_out::<false>(tree, found, batches);
            test_widest::<false>(balls, batches, masks);
        }
        Some((found, &mut masks.as_flattened_mut()[..found.len()]))
    }
}

/// Also turns the entries into keys. For `PLAIN` balls, only the distance counts.
fn copy_out<const PLAIN: bool>(tree: &PointTree, entries: &mut [u32], batches: &mut [Batch]) {
    let leaves = &tree.leaves[..];
    for (entries, batch) in entries.chunks_mut(BATCH).zip(batches) {
        for (entry, index) in entries.iter_mut().zip(0..BATCH) {
            let (leaf, lane) = (&leaves[*entry as usize / LANES], *entry as usize % LANES);
            let point = leaf.point(lane);
            (batch.x[index], batch.y[index], batch.z[index]) = point.position.into();
            if !PLAIN {
                (batch.extents[index], batch.layers[index]) = (point.extent, point.layers);
            }
            *entry = leaf.keys[lane];
        }
    }
}

/// Wider registers do the same arithmetic, so the answers are the same.
#[allow(unsafe_code)]
fn test_widest<const PLAIN: bool>(balls: &[Ball], batches: &[Batch], masks: &mut [[u32; BATCH]]) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn test_avx2<const PLAIN: bool>(balls: &[Ball], batches: &[Batch], masks: &mut [[u32; BATCH]]) {
            test::<PLAIN>(balls, batches, masks);
        }
        // SAFETY: the processor has AVX2.
        return unsafe { test_avx2::<PLAIN>(balls, batches, masks) };
    }
    test::<PLAIN>(balls, batches, masks);
}

/// Written for the compiler to vectorise, at the width of its caller.
#[inline(always)]
fn test<const PLAIN: bool>(balls: &[Ball], batches: &[Batch], masks: &mut [[u32; BATCH]]) {
    let mut limits = [0.0; GROUP];
    for (limit, ball) in limits.iter_mut().zip(balls) {
        *limit = if ball.layers == 0 { -1.0 } else { ball.radius * ball.radius };
    }
    for (batch, masks) in batches.iter().zip(masks) {
        let mut found = [0u32; BATCH];
        for (ball, &limit) in balls.iter().zip(&limits).rev() {
            let extent_share = f32::from(ball.meets_extents);
            for (index, found) in found.iter_mut().enumerate() {
                let (x, y, z) =
                    (batch.x[index] - ball.center.x, batch.y[index] - ball.center.y, batch.z[index] - ball.center.z);
                let (distance_squared, reach) =
                    (x * x + y * y + z * z, ball.radius + batch.extents[index] * extent_share);
                let is_found = match PLAIN {
                    true => distance_squared <= limit,
                    false => (distance_squared <= reach * reach) & (batch.layers[index] & ball.layers != 0),
                };
                *found = (*found << 1) + u32::from(is_found);
            }
        }
        *masks = found;
    }
}
