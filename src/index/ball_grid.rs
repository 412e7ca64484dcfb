//! A hashed grid of balls of any size, which is cheap to update.
//!
//! A ball is filed under the one cell that holds its centre, on the level whose cells suit its radius. Cells share
//! buckets, so memory follows the number of balls and a query also reports some that are far away.

use glam::{DVec3, I64Vec3};

use super::{Bounds, Chains};

/// Level 0 takes radii up to 4 m, and each one after it four times more. Finer levels make queries visit more empty cells.
const LEVELS: usize = 24;
const CELL_RADII: f64 = 3.0;

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    hash: u32,
    level: u8,
}

pub struct BallGrid {
    cells: Vec<Option<Cell>>,
    buckets: Chains,
    population: [u32; LEVELS],
}

impl Default for BallGrid {
    fn default() -> Self {
        Self { cells: Vec::new(), buckets: Chains::default(), population: [0; LEVELS] }
    }
}

impl BallGrid {
    /// Makes room for keys below `keys`.
    pub fn grow(&mut self, keys: usize) {
        if keys <= self.cells.len() {
            return;
        }
        let old_buckets = self.bucket_count();
        self.cells.resize(keys, None);
        if self.bucket_count() != old_buckets {
            self.buckets = Chains::default();
            for (key, cell) in (0..).zip(&self.cells) {
                if let Some(cell) = cell {
                    self.buckets.push(self.bucket(cell.hash), key);
                }
            }
        }
        self.buckets.grow(self.bucket_count(), keys);
    }

    pub fn set(&mut self, key: u32, center: DVec3, radius: f64) {
        let level = (radius as u64 | 1).ilog2() as usize / 2;
        let cell = Cell { hash: hash(cell_at(center, level), level), level: level as u8 };
        if self.cells[key as usize] != Some(cell) {
            self.remove(key);
            self.cells[key as usize] = Some(cell);
            self.population[level] += 1;
            self.buckets.push(self.bucket(cell.hash), key);
        }
    }

    pub fn remove(&mut self, key: u32) {
        if let Some(cell) = self.cells[key as usize].take() {
            self.population[usize::from(cell.level)] -= 1;
            self.buckets.remove(self.bucket(cell.hash), key);
        }
    }

    /// Visits, at least once, each ball that would touch `bounds` if its radius were multiplied by `stretch`.
    pub fn for_each(&self, bounds: Bounds, stretch: f64, mut visit: impl FnMut(u32)) {
        let blocks = (0..LEVELS).filter(|&level| self.population[level] > 0).map(|level| {
            let reach = bounds.grown(largest_radius(level) * stretch);
            (level, cell_at(reach.min, level), cell_at(reach.max, level))
        });
        let cells: f64 = blocks.clone().map(|(_, min, max)| (max - min + 1).as_dvec3().element_product()).sum();
        if cells > self.cells.len() as f64 {
            return (0..).zip(&self.cells).filter(|(_, cell)| cell.is_some()).for_each(|(key, _)| visit(key));
        }
        for (level, min, max) in blocks {
            for x in min.x..=max.x {
                for y in min.y..=max.y {
                    for z in min.z..=max.z {
                        let bucket = self.bucket(hash(I64Vec3::new(x, y, z), level));
                        self.buckets.iter(bucket).for_each(&mut visit);
                    }
                }
            }
        }
    }

    fn bucket_count(&self) -> usize {
        self.cells.len().next_power_of_two()
    }

    fn bucket(&self, hash: u32) -> u32 {
        hash & (self.bucket_count() as u32 - 1)
    }
}

fn largest_radius(level: usize) -> f64 {
    (4i64 << (2 * level)) as f64
}

/// Rounding towards zero doubles the cells at the origin, which does no harm, and keeps flat worlds in one layer.
fn cell_at(point: DVec3, level: usize) -> I64Vec3 {
    (point * (1.0 / (CELL_RADII * largest_radius(level)))).as_i64vec3()
}

fn hash(cell: I64Vec3, level: usize) -> u32 {
    let mix = |hash: u64, value: i64| (hash.rotate_left(23) ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (cell.to_array().into_iter().fold(level as u64 * 0x1_0001, mix) >> 32) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reports_every_touching_ball_and_few_others() {
        let mut rng = fastrand::Rng::with_seed(2);
        let point = |rng: &mut fastrand::Rng| (DVec3::new(rng.f64(), rng.f64() * 0.05, rng.f64()) - 0.5) * 1000.0;
        let (mut grid, mut balls) = (BallGrid::default(), Vec::new());
        let (mut reported, mut touching) = (0, 0);
        for round in 0..300 {
            balls.resize(balls.len() + 20, None);
            grid.grow(balls.len());
            for _ in 0..60 {
                let key = rng.usize(..balls.len());
                balls[key] = (rng.u8(..5) > 0).then(|| (point(&mut rng), rng.f64().powi(3) * 20.0));
                match balls[key] {
                    Some((center, radius)) => grid.set(key as u32, center, radius),
                    None => grid.remove(key as u32),
                }
            }
            let (query, stretch) = (Bounds::around(point(&mut rng), DVec3::splat(20.0)), f64::from(1 + round % 2));
            let mut found = vec![false; balls.len()];
            grid.for_each(query, stretch, |key| found[key as usize] = true);
            for (ball, found) in balls.iter().zip(found) {
                let touches =
                    ball.is_some_and(|(center, radius)| query.distance_squared(center).sqrt() <= radius * stretch);
                assert!(if found { ball.is_some() } else { !touches });
                reported += usize::from(found);
                touching += usize::from(touches);
            }
        }
        assert!(touching > 300 && reported < 300 * balls.len() / 8, "{touching} touching, {reported} reported");
    }
}
