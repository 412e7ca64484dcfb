//! What each sensor should hold, from all pairs and in double precision.

use std::collections::{BTreeMap, BTreeSet};

use area_triggers::{BodyDef, Event, ExitReason, Handle, Mode, SensorDef, World};
use glam::{DQuat, DVec3, Quat, Vec3};

pub struct Body {
    pub def: BodyDef,
    /// The centre and radius of each part.
    pub balls: Vec<([f32; 3], f32)>,
}

pub struct Sensor {
    pub def: SensorDef,
    pub body: Handle,
}

#[derive(Default)]
pub struct Model {
    pub bodies: BTreeMap<Handle, Body>,
    pub sensors: BTreeMap<Handle, Sensor>,
    lists: BTreeMap<Handle, BTreeSet<Handle>>,
    /// What the events add up to.
    reported: BTreeMap<Handle, BTreeSet<Handle>>,
    pub pairs_checked: usize,
}

fn rotation(quaternion: [f32; 4]) -> DQuat {
    Quat::from_array(quaternion).as_dquat().normalize()
}

impl Body {
    fn to_world(&self, point: [f32; 3]) -> DVec3 {
        self.position() + rotation(self.def.rotation) * Vec3::from(point).as_dvec3()
    }

    fn position(&self) -> DVec3 {
        Vec3::from(self.def.position).as_dvec3()
    }
}

impl Model {
    /// Call it after each step, with the step's events.
    pub fn check(&mut self, world: &World, events: &[Event]) {
        assert!(events.is_sorted_by_key(|event| event.reason.is_none()), "an Enter comes before an Exit");
        events.iter().for_each(|event| self.follow(event));
        self.reported.retain(|_, bodies| !bodies.is_empty());
        assert!(self.reported.keys().all(|sensor| self.sensors.contains_key(sensor)), "a removed sensor lacks an Exit");
        for (&handle, sensor) in &self.sensors {
            let list: BTreeSet<_> = world.occupants(handle).unwrap().collect();
            assert_eq!(list.len(), world.occupants(handle).unwrap().count(), "a body is listed twice");
            let reported = self.reported.get(&handle).cloned().unwrap_or_default();
            assert!(if sensor.def.events { reported == list } else { reported.is_empty() });
            self.check_list(handle, sensor, &list);
            self.pairs_checked += list.len();
            self.lists.insert(handle, list);
        }
    }

    fn follow(&mut self, event: &Event) {
        let expected = self.exclusion(event.subject, event.object);
        let is_silent = self.sensors.get(&event.subject).is_some_and(|sensor| !sensor.def.events);
        let bodies = self.reported.entry(event.subject).or_default();
        match (event.reason, expected) {
            (None, _) => assert!(bodies.insert(event.object), "two Enters in a row"),
            (Some(_), _) if !bodies.remove(&event.object) => panic!("an Exit without an Enter"),
            (Some(reason), Some(ExitReason::Removed)) => assert_eq!(reason, ExitReason::Removed),
            (Some(reason), _) if is_silent => assert_eq!(reason, ExitReason::Disabled),
            (Some(reason), _) => assert_eq!(reason, expected.unwrap_or(ExitReason::Left)),
        }
        assert_eq!(event.count, bodies.len() as u64);
    }

    fn exclusion(&self, sensor: Handle, body: Handle) -> Option<ExitReason> {
        match (self.sensors.get(&sensor), self.bodies.get(&body)) {
            (Some(sensor), Some(body)) => exclusion(sensor, &self.bodies[&sensor.body], body),
            _ => Some(ExitReason::Removed),
        }
    }

    fn check_list(&self, handle: Handle, sensor: &Sensor, list: &BTreeSet<Handle>) {
        let (def, owner) = (&sensor.def, &self.bodies[&sensor.body]);
        let eye = owner.to_world(def.position);
        let axis = rotation(owner.def.rotation) * rotation(def.rotation) * DVec3::Z;
        let before = self.lists.get(&handle).filter(|_| def.nearest == 0);
        let is_full = def.nearest > 0 && list.len() == def.nearest as usize;
        assert!(def.nearest == 0 || list.len() <= def.nearest as usize);
        let last = list.iter().map(|body| self.bodies[body].position().distance(eye)).fold(0.0, f64::max);

        for (handle, body) in &self.bodies {
            let is_listed = list.contains(handle);
            if *handle == sensor.body || exclusion(sensor, owner, body).is_some() {
                assert!(!is_listed, "an excluded body is listed");
                continue;
            }
            let has_margin = def.exit_margin > 0.0 && before.is_some_and(|before| before.contains(handle));
            let beyond = beyond(def, eye, axis, body, if has_margin { def.exit_margin } else { 0.0 });
            let tolerance = 1e-4 + 4.0 * f64::from(f32::EPSILON) * eye.abs().max(body.position().abs()).max_element();
            let is_crowded_out = is_full && body.position().distance(eye) > last - tolerance;
            let is_right = if is_listed { beyond < tolerance } else { beyond > -tolerance || is_crowded_out };
            assert!(is_right, "listed: {is_listed}, but {beyond} m beyond {def:?}");
        }
    }
}

fn exclusion(sensor: &Sensor, owner: &Body, body: &Body) -> Option<ExitReason> {
    let filter = &sensor.def.filter;
    let passes =
        filter.layers >> body.def.layer & 1 == 1 && (filter.tags.is_empty() || filter.tags.contains(&body.def.tag));
    match sensor.def.enabled && owner.def.enabled && body.def.enabled {
        true => (!passes).then_some(ExitReason::Filtered),
        false => Some(ExitReason::Disabled),
    }
}

/// By how much a body misses the radius or the cone. It is negative inside.
fn beyond(def: &SensorDef, eye: DVec3, axis: DVec3, body: &Body, margin: f32) -> f64 {
    let balls = if def.mode == Mode::Overlap { &body.balls[..] } else { &[] };
    let to_shapes = balls.iter().map(|&(center, radius)| body.to_world(center).distance(eye) - f64::from(radius));
    let distance = to_shapes.reduce(f64::min).unwrap_or(body.position().distance(eye));
    let beyond_radius = distance - f64::from(def.radius) - f64::from(margin);
    if def.cone == 360.0 || beyond_radius > 100.0 {
        return beyond_radius;
    }
    let beyond_cone = |point: DVec3| {
        let angle = (point - eye).cross(axis).length().atan2((point - eye).dot(axis));
        (angle - f64::from(def.cone).to_radians() / 2.0).clamp(-1.0, 1.0) * point.distance(eye)
    };
    let centers = balls.iter().map(|&(center, _)| body.to_world(center));
    beyond_radius.max(centers.map(beyond_cone).fold(beyond_cone(body.position()), f64::min))
}
