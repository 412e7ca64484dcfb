//! Crowds in a cube whose members look for their neighbours: `flock`, `flock-large` and `flock-clumps`.

use fastrand::Rng;
use glam::Vec3;

use crate::{Movers, STEP_SECONDS, Scene, random};

/// How far away a neighbour may be.
pub const RADIUS: f32 = 5.0;
/// How many neighbours a boid steers by.
pub const NEAREST: u32 = 16;

/// How far a member goes in a step.
const SPEED: f32 = 0.1;

/// The size of a crowd. A test can shrink one: `Settings { members: 500, ..Settings::FLOCK }`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The same seed gives the same scene and the same motion.
    pub seed: u64,
    /// How many members there are.
    pub members: usize,
}

impl Settings {
    /// In a cube of 64 m, where each member has about 18 neighbours.
    pub const FLOCK: Self = Self { seed: 1, members: 10_000 };
    /// Ten times the crowd.
    pub const FLOCK_LARGE: Self = Self { members: 100_000, ..Self::FLOCK };

    /// The side of the cube, which is centred on the origin. It keeps the density the same for any crowd.
    pub fn cube_size(self) -> f32 {
        64.0 * (self.members as f32 / Self::FLOCK.members as f32).cbrt()
    }

    /// Each member's place, and its move in a step.
    fn scatter(self) -> impl Iterator<Item = ([f32; 3], Vec3)> {
        let (mut rng, edge) = (Rng::with_seed(self.seed), self.cube_size() / 2.0);
        (0..self.members).map(move |_| {
            ([(); 3].map(|()| random::between(&mut rng, -edge, edge)), random::direction(&mut rng) * SPEED)
        })
    }
}

/// A scene that is a list of points.
pub trait Positions {
    /// Where each member is now.
    fn positions(&self) -> &[[f32; 3]];
}

/// Points that go in straight lines and bounce off the cube's sides.
#[derive(Clone, Debug, PartialEq)]
pub struct Crowd {
    members: Movers,
    edge: f32,
}

impl Crowd {
    /// Generates the scene.
    pub fn new(settings: Settings) -> Self {
        let mut members = Movers::default();
        for (index, (position, velocity)) in settings.scatter().enumerate() {
            members.add(index, position, velocity, None);
        }
        Self { members, edge: settings.cube_size() / 2.0 }
    }
}

impl Positions for Crowd {
    fn positions(&self) -> &[[f32; 3]] {
        &self.members.positions
    }
}

impl Scene for Crowd {
    fn advance(&mut self) {
        self.members.advance(self.edge);
    }
}

/// Boids, of which every second starts at the origin. Before each advance, a flock step is to set their velocities.
#[derive(Clone, Debug, PartialEq)]
pub struct Boids {
    /// Where each boid is now.
    pub positions: Vec<[f32; 3]>,
    /// In metres per second.
    pub velocities: Vec<[f32; 3]>,
    /// The side of the cube that the flock step is to keep them in.
    pub cube_size: f32,
}

impl Boids {
    /// Generates the scene.
    pub fn new(settings: Settings) -> Self {
        let (mut positions, velocities): (Vec<_>, _) =
            settings.scatter().map(|(position, velocity)| (position, (velocity / STEP_SECONDS).to_array())).unzip();
        positions.iter_mut().step_by(2).for_each(|position| *position = [0.0; 3]);
        Self { positions, velocities, cube_size: settings.cube_size() }
    }
}

impl Scene for Boids {
    fn advance(&mut self) {
        for (position, &velocity) in self.positions.iter_mut().zip(&self.velocities) {
            *position = (Vec3::from(*position) + Vec3::from(velocity) * STEP_SECONDS).into();
        }
    }
}
