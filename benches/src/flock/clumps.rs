//! `flock-clumps`: boids that our library flies, and its flock step timed on them.
//!
//! The scene flies itself in a world of its own, outside the timer, so that every system meets the same positions.

use std::path::Path;
use std::ptr::null;

use anyhow::Result;
use bench_scenes::flock::{Boids, NEAREST, Positions, RADIUS, Settings};
use bench_scenes::{STEP_SECONDS, Scene};

use super::NEIGHBOURS;
use super::ours::Sensors;
use crate::counts::Counts;
use crate::entry::Run;
use crate::native::proximity::{FlockDef, FlockFunctions};
use crate::native::{AreaDef, Handle, Part, World};
use crate::timing::{self, COUNTED_STEPS, Measurement, System};

/// A flock step gives out no lists, so the count is that of sensors with the same radius and limit, on the same boids.
pub fn measure(scene: Clumps, run: &Run) -> Result<Measurement> {
    let mut replay = Clumps::from_boids(scene.boids.clone(), run.library)?;
    let mut sensors = Sensors::new(replay.positions(), Some(NEAREST), run)?;
    for _ in 0..COUNTED_STEPS {
        timing::time_step(&mut sensors, &replay)?;
        replay.advance();
    }
    let counts = Counts(vec![(NEIGHBOURS, sensors.neighbours())]);
    drop((sensors, replay));

    let create = |scene: &Clumps| {
        Ok(Ours { flock: Flock::new(scene.boids.cube_size, run.library, run.threads)?, boids: scene.boids.clone() })
    };
    Ok(Measurement { counts, ..timing::measure(scene, run.our_length, create)? })
}

pub struct Clumps {
    boids: Boids,
    pilot: Flock,
}

impl Clumps {
    pub fn new(settings: Settings, library: &Path) -> Result<Self> {
        Self::from_boids(Boids::new(settings), library)
    }

    fn from_boids(boids: Boids, library: &Path) -> Result<Self> {
        Ok(Self { pilot: Flock::new(boids.cube_size, library, 1)?, boids })
    }
}

impl Positions for Clumps {
    fn positions(&self) -> &[[f32; 3]] {
        &self.boids.positions
    }
}

impl Scene for Clumps {
    fn advance(&mut self) {
        self.pilot.steer(&mut self.boids).expect("the boids are finite and few");
        self.boids.advance();
    }
}

struct Flock {
    world: World,
    functions: FlockFunctions,
    handle: Handle,
}

impl Flock {
    fn new(cube_size: f32, library: &Path, threads: u32) -> Result<Self> {
        let (world, functions) = (World::new(library, threads)?, FlockFunctions::load(library)?);
        let area_def: AreaDef = world.functions.default_def(world.functions.at_area_def_init)?;
        let defaults = world.functions.default_def(functions.at_flock_def_init)?;
        // SAFETY: the pointers are references, or NULL with a count of 0.
        let handle = unsafe {
            let cube = Part::new(world.create(|c, world, out| (c.at_shape_create_box)(world, &[cube_size; 3], out))?);
            let area = world.create(|c, world, out| (c.at_area_create)(world, &area_def, &cube, 1, null(), 0, out))?;
            let def = FlockDef { nearest: NEAREST, radius: RADIUS, area, ..defaults };
            world.create(|_, world, out| (functions.at_flock_create)(world, &def, out))?
        };
        Ok(Self { world, functions, handle })
    }

    fn steer(&self, Boids { positions, velocities, .. }: &mut Boids) -> Result<()> {
        assert_eq!(positions.len(), velocities.len());
        let (step, count) = (self.functions.at_flock_step, positions.len() as u32);
        // SAFETY: the arrays are equally long.
        self.world.call(|_, world| unsafe {
            step(world, self.handle, STEP_SECONDS, positions.as_ptr(), velocities.as_mut_ptr(), count)
        })
    }
}

struct Ours {
    flock: Flock,
    /// A copy, since the step overwrites the velocities.
    boids: Boids,
}

impl System<Clumps> for Ours {
    fn push(&mut self, scene: &Clumps) -> Result<()> {
        self.boids.positions.clone_from(&scene.boids.positions);
        self.boids.velocities.clone_from(&scene.boids.velocities);
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.flock.steer(&mut self.boids)
    }

    fn poll(&mut self) -> Result<()> {
        Ok(())
    }

    fn counts(&self) -> Counts {
        Counts::default()
    }
}
