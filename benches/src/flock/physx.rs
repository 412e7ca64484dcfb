//! PhysX 4.1: each member is a tiny kinematic ball, and a trigger sphere on a static actor that is moved with it.
//!
//! With both on one actor, every two triggers that meet would reach the filter. This way they end in the broad phase.

use anyhow::Result;
use bench_scenes::flock::{Crowd, Positions, RADIUS};
use physx_sys::*;

use super::{Meetings, POINT_RADIUS};
use crate::counts::Counts;
use crate::entry::Run;
use crate::physx::{ActorKind, Engine, TriggerEvent, to_transform};
use crate::timing::{self, Measurement, System};

pub fn measure(scene: Crowd, run: &Run) -> Result<Measurement> {
    timing::measure(scene, run.peer_length, |scene| Ok(PhysX::new(scene, Engine::new(run.threads)?)))
}

struct PhysX {
    engine: Engine,
    /// Each member's ball and trigger.
    members: Vec<[*mut PxRigidActor; 2]>,
    events: Vec<TriggerEvent>,
    meetings: Meetings,
}

impl PhysX {
    fn new(scene: &Crowd, engine: Engine) -> Self {
        // SAFETY: a sphere is a geometry, and the shapes are this engine's.
        let members = unsafe {
            let ball = engine.create_shape(&PxSphereGeometry_new_1(POINT_RADIUS), PxShapeFlag::eSIMULATION_SHAPE);
            let trigger =
                engine.create_shape(&PxSphereGeometry_new_1(RADIUS - POINT_RADIUS), PxShapeFlag::eTRIGGER_SHAPE);
            let create = |(id, &position)| {
                [(ActorKind::Kinematic, ball), (ActorKind::Static, trigger)]
                    .map(|(kind, shape)| engine.add_actor(kind, &unturned(position), &[shape], id))
            };
            scene.positions().iter().enumerate().map(create).collect()
        };
        Self { engine, members, events: Vec::new(), meetings: Meetings::default() }
    }
}

fn unturned(position: [f32; 3]) -> PxTransform {
    to_transform((position, [0.0, 0.0, 0.0, 1.0]))
}

impl System<Crowd> for PhysX {
    fn push(&mut self, scene: &Crowd) -> Result<()> {
        for (actors, &position) in self.members.iter().zip(scene.positions()) {
            for &actor in actors {
                // SAFETY: the actor is in the scene.
                unsafe { PxRigidActor_setGlobalPose_mut(actor, &unturned(position), false) };
            }
        }
        Ok(())
    }

    fn step(&mut self) -> Result<()> {
        self.engine.step(&mut self.events)
    }

    fn poll(&mut self) -> Result<()> {
        let of_others = self.events.drain(..).filter(|event| event.trigger_id != event.other_id);
        self.meetings.add_step(of_others.map(|event| event.touching));
        Ok(())
    }

    fn counts(&self) -> Counts {
        self.meetings.into()
    }
}
