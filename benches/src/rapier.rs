//! Rapier's `CollisionPipeline` in its fastest set-up for sensors, for any kind of scene.

use std::sync::Mutex;

use anyhow::Result;
use rapier3d::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

// The broad phase drops every pair that is not a sensor and a body.
const SENSOR: InteractionGroups = InteractionGroups::new(Group::GROUP_1, Group::GROUP_2, InteractionTestMode::And);
const BODY: InteractionGroups = InteractionGroups::new(Group::GROUP_2, Group::GROUP_1, InteractionTestMode::And);

pub struct CollisionWorld {
    pub colliders: ColliderSet,
    pool: ThreadPool,
    pipeline: CollisionPipeline,
    islands: IslandManager,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    rigid_bodies: RigidBodySet,
    soft_bodies: SoftBodySet,
    events: Events,
}

impl CollisionWorld {
    pub fn new(threads: u32) -> Result<Self> {
        let mut broad_phase = BroadPhaseBvh::default();
        broad_phase.adaptive_change_detection_margin = true;
        Ok(Self {
            colliders: ColliderSet::default(),
            pool: ThreadPoolBuilder::new().num_threads(threads as usize).build()?,
            pipeline: CollisionPipeline::default(),
            islands: IslandManager::default(),
            broad_phase,
            narrow_phase: NarrowPhase::default(),
            rigid_bodies: RigidBodySet::default(),
            soft_bodies: SoftBodySet::default(),
            events: Events::default(),
        })
    }

    pub fn add_sensor(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        let sensor = collider
            .sensor(true)
            .collision_groups(SENSOR)
            .active_collision_types(ActiveCollisionTypes::FIXED_FIXED)
            .active_events(ActiveEvents::COLLISION_EVENTS);
        self.colliders.insert(sensor)
    }

    pub fn add_body(&mut self, collider: ColliderBuilder) -> ColliderHandle {
        self.colliders.insert(collider.collision_groups(BODY))
    }

    pub fn remove(&mut self, collider: ColliderHandle) {
        self.colliders.remove(collider, &mut self.islands, &mut self.rigid_bodies, &mut self.soft_bodies, false);
    }

    pub fn step(&mut self) {
        let Self { pool, pipeline, islands, broad_phase, narrow_phase, rigid_bodies, colliders, events, .. } = self;
        pool.install(|| pipeline.step(0.0, islands, broad_phase, narrow_phase, rigid_bodies, colliders, &(), events));
    }

    pub fn poll(&mut self) -> impl Iterator<Item = CollisionEvent> {
        self.events.0.get_mut().expect("a panic ends the program").drain(..)
    }
}

#[derive(Default)]
struct Events(Mutex<Vec<CollisionEvent>>);

impl EventHandler for Events {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        _: &ColliderSet,
        event: CollisionEvent,
        _: Option<&ContactPair>,
    ) {
        self.0.lock().expect("a panic ends the program").push(event);
    }

    // Sensors cause neither of these.
    fn handle_contact_force_event(&self, _: Real, _: &RigidBodySet, _: &ColliderSet, _: &ContactPair, _: Real) {}
    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, _: &SoftBodyTearEvent) {}
}
