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
    timing::measure(scene, run.peer_length, |scene| PhysX::new(scene, Engine::new(run.threads)?))
}

struct PhysX {
    engine: Engine,
    /// Each member's ball and trigger.
    members: Vec<[*mut PxRigidActor; 2]>,
    events: Vec<TriggerEvent>,
    meetings: Meetings,
}

impl PhysX {
    fn new(scene: &Crowd, mut engine: Engine) -> Result<Self> {
        let kinds = [
            (ActorKind::Kinematic, POINT_RADIUS, PxShapeFlag::eSIMULATION_SHAPE),
            (ActorKind::Static, RADIUS - POINT_RADIUS, PxShapeFlag::eTRIGGER_SHAPE),
        ];
        // SAFETY: a sphere is a geometry.
        let kinds = kinds
            .map(|(kind, radius, flag)| (kind, unsafe { engine.create_shape(&PxSphereGeometry_new_1(radius), flag) }));
        let (mut members, mut events) = (Vec::new(), Vec::new());
        for (id, &position) in scene.positions().iter().enumerate() {
            // SAFETY: the shapes are this engine's.
            members
                .push(kinds.map(|(kind, shape)| unsafe { engine.add_actor(kind, &unturned(position), &[shape], id) }));
            // PhysX copies a step's events again and again as they grow, which takes seconds if all come in one step.
            if members.len() % 1000 == 0 {
                engine.step(&mut events)?;
            }
        }
        Ok(Self { engine, members, events, meetings: Meetings::default() })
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
