//! Rapier's `CollisionPipeline`: each river is 32 convex sensors, and no collider has a rigid body to keep up.

use anyhow::{Context, Result};
use bench_scenes::rivers::{BODY_RADIUS, BOX_SIZE, Body, CAPSULE_HEIGHT, River, Rivers, SEGMENTS};
use rapier3d::prelude::*;

use super::pieces::PieceCounter;
use crate::counts::Counts;
use crate::entry::Run;
use crate::rapier::CollisionWorld;
use crate::timing::{self, Measurement, System};

pub fn measure(scene: Rivers, run: &Run) -> Result<Measurement> {
    timing::measure(scene, run.peer_length, |scene| Rapier::new(scene, run.threads))
}

struct Rapier {
    world: CollisionWorld,
    /// In the order of `BodyShape::ALL`.
    shapes: [SharedShape; 3],
    moving_rivers: Vec<[ColliderHandle; SEGMENTS]>,
    moving_bodies: Vec<ColliderHandle>,
    counter: PieceCounter,
}

impl Rapier {
    fn new(scene: &Rivers, threads: u32) -> Result<Self> {
        let [x, y, z] = BOX_SIZE.map(|size| size / 2.0);
        let mut rapier = Self {
            world: CollisionWorld::new(threads)?,
            shapes: [
                SharedShape::ball(BODY_RADIUS),
                SharedShape::capsule_y(CAPSULE_HEIGHT / 2.0 - BODY_RADIUS, BODY_RADIUS),
                SharedShape::cuboid(x, y, z),
            ],
            moving_rivers: Vec::new(),
            moving_bodies: Vec::new(),
            counter: PieceCounter::default(),
        };
        // Pieces come first, so that a collider's index tells what it is.
        let rivers = scene.rivers.iter().map(|river| rapier.create_river(river)).collect::<Result<Vec<_>>>()?;
        let bodies: Vec<_> = scene.bodies.iter().map(|&body| rapier.create_body(body)).collect();
        rapier.moving_rivers = scene.moving_rivers.select(&rivers);
        rapier.moving_bodies = scene.moving_bodies.select(&bodies);
        Ok(rapier)
    }

    fn create_river(&mut self, river: &River) -> Result<[ColliderHandle; SEGMENTS]> {
        let mut pieces = [ColliderHandle::invalid(); SEGMENTS];
        for (piece, corners) in pieces.iter_mut().zip(river.solid_pieces()) {
            let collider = ColliderBuilder::convex_hull(&corners.map(Vector::from))
                .context("Rapier refused a piece")?
                .translation(river.position.into());
            *piece = self.world.add_sensor(collider);
        }
        Ok(pieces)
    }

    fn create_body(&mut self, body: Body) -> ColliderHandle {
        let collider = ColliderBuilder::new(self.shapes[body.shape as usize].clone())
            .position(to_pose((body.position, body.rotation)));
        self.world.add_body(collider)
    }
}

fn to_pose((position, rotation): ([f32; 3], [f32; 4])) -> Pose {
    Pose::from_parts(position.into(), Rotation::from_array(rotation))
}

impl System<Rivers> for Rapier {
    fn push(&mut self, scene: &Rivers) -> Result<()> {
        for &slot in &scene.replaced {
            self.world.remove(self.moving_bodies[slot]);
            self.moving_bodies[slot] = self.create_body(scene.moving_body(slot));
        }
        for (slot, pieces) in self.moving_rivers.iter().enumerate() {
            let pose = to_pose(scene.moving_rivers.pose(slot));
            pieces.iter().for_each(|&piece| self.world.colliders[piece].set_position(pose));
        }
        for (slot, &body) in self.moving_bodies.iter().enumerate() {
            self.world.colliders[body].set_position(to_pose(scene.moving_bodies.pose(slot)));
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn poll(&mut self) -> Result<()> {
        for event in self.world.poll() {
            let (a, b) = (event.collider1().into_raw_parts(), event.collider2().into_raw_parts());
            let ((piece, _), (body, generation)) = (a.min(b), a.max(b));
            self.counter
                .note((piece / SEGMENTS as u32, u64::from(generation) << 32 | u64::from(body)), event.started());
        }
        self.counter.merge();
        Ok(())
    }

    fn counts(&self) -> Counts {
        self.counter.crossings.into()
    }
}
