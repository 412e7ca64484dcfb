//! A flock with the arrays that a host would keep.

use area_triggers::{FlockDef, Handle, Result, World, WorldDef};
use fastrand::Rng;
use glam::Vec3;

pub const STEP: f32 = 0.02;

pub struct School {
    pub world: World,
    pub flock: Handle,
    pub def: FlockDef,
    pub positions: Vec<[f32; 3]>,
    pub velocities: Vec<[f32; 3]>,
    pub rng: Rng,
}

impl School {
    /// Members all over a cube around the origin, with any heading.
    pub fn new(members: usize, size: f32) -> Self {
        let (mut world, def) = (World::new(&WorldDef::default()).unwrap(), FlockDef::default());
        let flock = world.create_flock(&def).unwrap();
        let mut school =
            Self { world, flock, def, positions: Vec::new(), velocities: Vec::new(), rng: Rng::with_seed(3) };
        (0..members).for_each(|_| school.join(size));
        school
    }

    pub fn join(&mut self, size: f32) {
        let mut vector = |size| [(); 3].map(|()| (self.rng.f32() - 0.5) * size);
        self.positions.push(vector(size));
        self.velocities.push(vector(6.0));
    }

    pub fn configure(&mut self, edit: impl FnOnce(&mut FlockDef)) {
        edit(&mut self.def);
        self.world.configure_flock(self.flock, &self.def).unwrap();
    }

    pub fn steer(&mut self, seconds: f32) -> Result<()> {
        self.world.step_flock(self.flock, seconds, &self.positions, &mut self.velocities)
    }

    /// Steers and moves, and shows each move to `watch`.
    pub fn watch(&mut self, steps: usize, seconds: f32, mut watch: impl FnMut(Vec3, Vec3)) {
        for _ in 0..steps {
            self.steer(seconds).unwrap();
            for (position, &velocity) in self.positions.iter_mut().zip(&self.velocities) {
                let (from, velocity) = (Vec3::from(*position), Vec3::from(velocity));
                assert!(velocity.length() <= self.def.max_speed * 1.0001, "{velocity} is too fast");
                *position = (from + velocity * seconds).into();
                watch(from, (*position).into());
            }
        }
    }

    pub fn swim(&mut self, steps: usize, seconds: f32) {
        self.watch(steps, seconds, |_, _| {});
    }

    pub fn places(&self) -> impl Iterator<Item = Vec3> {
        self.positions.iter().map(|&position| position.into())
    }

    /// 1 if all head the same way, and near 0 if they head anywhere.
    pub fn order(&self) -> f32 {
        let headings = self.velocities.iter().map(|&velocity| Vec3::from(velocity).normalize());
        headings.sum::<Vec3>().length() / self.velocities.len() as f32
    }

    pub fn mean_speed(&self) -> f32 {
        self.velocities.iter().map(|&velocity| Vec3::from(velocity).length()).sum::<f32>()
            / self.velocities.len() as f32
    }
}
