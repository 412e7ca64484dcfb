//! A hashed grid of balls of any size, which is cheap to update.
//!
//! A ball is filed under the one cell that holds its centre, on the level whose cells suit its radius. Cells share
//! buckets, so memory follows the number of balls.

use glam::{DVec3, I64Vec3, Vec3};

use super::{Bounds, Chains};

/// Level 0 takes radii up to 4 m, and each one after it four times more. Finer levels make queries visit more empty cells.
const LEVELS: usize = 24;
const CELL_RADII: f64 = 3.0;

#[derive(Clone, Copy)]
struct Ball {
    center: Vec3,
    /// Negative if the key is not in the grid.
    radius: f32,
}

impl Ball {
    const ABSENT: Self = Self { center: Vec3::ZERO, radius: -1.0 };

    /// The level and the hash of its cell.
    #[inline]
    fn cell(self) -> Option<(usize, u32)> {
        let level = (self.radius as u64 | 1).ilog2() as usize / 2;
        (self.radius >= 0.0).then(|| (level, hash(cell_at(self.center.as_dvec3(), level), level)))
    }
}

pub struct BallGrid {
    balls: Vec<Ball>,
    buckets: Chains,
    population: [u32; LEVELS],
}

impl Default for BallGrid {
    fn default() -> Self {
        Self { balls: Vec::new(), buckets: Chains::default(), population: [0; LEVELS] }
    }
}

impl BallGrid {
    /// Makes room for keys below `keys`.
    pub fn grow(&mut self, keys: usize) {
        if keys <= self.balls.len() {
            return;
        }
        let old_buckets = self.bucket_count();
        self.balls.resize(keys, Ball::ABSENT);
        if self.bucket_count() != old_buckets {
            self.buckets = Chains::default();
            for (key, ball) in (0..).zip(&self.balls) {
                if let Some((_, hash)) = ball.cell() {
                    self.buckets.push(self.bucket(hash), key);
                }
            }
        }
        self.buckets.grow(self.bucket_count(), keys);
    }

    pub fn set(&mut self, key: u32, center: Vec3, radius: f32) {
        self.replace(key, Ball { center, radius });
    }

    pub fn remove(&mut self, key: u32) {
        self.replace(key, Ball::ABSENT);
    }

    fn replace(&mut self, key: u32, ball: Ball) {
        let (old, new) = (std::mem::replace(&mut self.balls[key as usize], ball).cell(), ball.cell());
        if old == new {
            return;
        }
        if let Some((level, hash)) = old {
            self.population[level] -= 1;
            self.buckets.remove(self.bucket(hash), key);
        }
        if let Some((level, hash)) = new {
            self.population[level] += 1;
            self.buckets.push(self.bucket(hash), key);
        }
    }

    /// Visits, at least once, each ball that would touch `bounds` if its radius were multiplied by `stretch`.
    pub fn for_each(&self, bounds: Bounds, stretch: f64, mut visit: impl FnMut(u32)) {
        let mut test = |key: u32| {
            let Ball { center, radius } = self.balls[key as usize];
            if bounds.distance_squared(center.as_dvec3())
                <= f64::from(radius) * f64::from(radius.abs()) * stretch * stretch
            {
                visit(key);
            }
        };
        let blocks = (0..LEVELS).filter(|&level| self.population[level] > 0).map(|level| {
            let reach = bounds.grown(largest_radius(level) * stretch);
            (level, cell_at(reach.min, level), cell_at(reach.max, level))
        });
        let cells: f64 = blocks.clone().map(|(_, min, max)| (max - min + 1).as_dvec3().element_product()).sum();
        if cells > self.balls.len() as f64 {
            return (0..self.balls.len() as u32).for_each(test);
        }
        for (level, min, max) in blocks {
            for x in min.x..=max.x {
                for y in min.y..=max.y {
                    for z in min.z..=max.z {
                        let bucket = self.bucket(hash(I64Vec3::new(x, y, z), level));
                        self.buckets.iter(bucket).for_each(&mut test);
                    }
                }
            }
        }
    }

    fn bucket_count(&self) -> usize {
        self.balls.len().next_power_of_two()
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
    fn reports_the_touching_balls() {
        let mut rng = fastrand::Rng::with_seed(2);
        let point = |rng: &mut fastrand::Rng| (Vec3::new(rng.f32(), rng.f32() * 0.05, rng.f32()) - 0.5) * 1000.0;
        let (mut grid, mut balls, mut touching) = (BallGrid::default(), Vec::new(), 0);
        for round in 0..300 {
            balls.resize(balls.len() + 20, None);
            grid.grow(balls.len());
            for _ in 0..60 {
                let key = rng.usize(..balls.len());
                balls[key] = (rng.u8(..5) > 0).then(|| (point(&mut rng), rng.f32().powi(3) * 20.0));
                match balls[key] {
                    Some((center, radius)) => grid.set(key as u32, center, radius),
                    None => grid.remove(key as u32),
                }
            }
            let query = Bounds::around(point(&mut rng).as_dvec3(), DVec3::splat(20.0));
            let (mut found, stretch) = (vec![false; balls.len()], f64::from(1 + round % 2));
            grid.for_each(query, stretch, |key| found[key as usize] = true);
            for (ball, found) in balls.iter().zip(found) {
                let touches = ball.is_some_and(|(center, radius)| {
                    query.distance_squared(center.as_dvec3()).sqrt() <= f64::from(radius) * stretch
                });
                assert_eq!(found, touches);
                touching += usize::from(touches);
            }
        }
        assert!(touching > 300);
    }
}
