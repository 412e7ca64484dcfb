//! Rapier's `CollisionPipeline`: each member is a tiny ball and a ball sensor, with no rigid body to keep up.

use anyhow::Result;
use bench_scenes::flock::{Crowd, Positions, RADIUS};
use rapier3d::prelude::*;

use super::{Meetings, POINT_RADIUS};
use crate::counts::Counts;
use crate::entry::Run;
use crate::rapier::CollisionWorld;
use crate::timing::{self, Measurement, System};

pub fn measure(scene: Crowd, run: &Run) -> Result<Measurement> {
    timing::measure(scene, run.peer_length, |scene| Ok(Rapier::new(scene, CollisionWorld::new(run.threads)?)))
}

struct Rapier {
    world: CollisionWorld,
    /// Each member's ball and sensor. They are created in this order, so half of a collider's index is its member's.
    members: Vec<[ColliderHandle; 2]>,
    meetings: Meetings,
}

impl Rapier {
    fn new(scene: &Crowd, mut world: CollisionWorld) -> Self {
        let shapes = [POINT_RADIUS, RADIUS - POINT_RADIUS].map(SharedShape::ball);
        let create = |&position: &[f32; 3]| {
            let [ball, sensor] = shapes.clone().map(|shape| ColliderBuilder::new(shape).translation(position.into()));
            [world.add_body(ball), world.add_sensor(sensor)]
        };
        let members = scene.positions().iter().map(create).collect();
        Self { world, members, meetings: Meetings::default() }
    }
}

impl System<Crowd> for Rapier {
    fn push(&mut self, scene: &Crowd) -> Result<()> {
        for (colliders, &position) in self.members.iter().zip(scene.positions()) {
            colliders.iter().for_each(|&collider| self.world.colliders[collider].set_translation(position.into()));
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.world.step();
        Ok(())
    }

    fn poll(&mut self) -> Result<()> {
        let member = |collider: ColliderHandle| collider.into_raw_parts().0 / 2;
        let of_others = self.world.poll().filter(|event| member(event.collider1()) != member(event.collider2()));
        self.meetings.add_step(of_others.map(|event| event.started()));
        Ok(())
    }

    fn counts(&self) -> Counts {
        self.meetings.into()
    }
}
