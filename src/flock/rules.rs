//! The velocity that a member wants, given its neighbours.

use glam::{Vec3, Vec3A};

use super::FlockDef;

const WEIGHTED_STEPS_PER_SECOND: f64 = 50.0;

/// Shorter vectors have no direction that single precision can tell.
const TINY: f32 = 1e-15;

#[derive(Clone, Copy, Default)]
pub struct Member {
    pub position: Vec3A,
    pub velocity: Vec3A,
}

/// A flock's settings, with the weights for one time step.
pub struct Rules<'a> {
    def: &'a FlockDef,
    cohesion: f32,
    alignment: f32,
    /// The speed that the hardest push adds.
    separation: f32,
    goal_weight: f32,
    /// 0 along an axis that members must not move on, else 1.
    axes: Vec3,
}

/// What a weight adds up to over so many seconds. It never passes 1, so no time step overshoots.
pub fn weight_over(seconds: f32, weight: f32) -> f32 {
    // The platform's own function rounds differently from one platform to the next.
    (1.0 - libm::pow(1.0 - f64::from(weight), WEIGHTED_STEPS_PER_SECOND * f64::from(seconds))) as f32
}

impl<'a> Rules<'a> {
    pub fn new(def: &'a FlockDef, seconds: f32) -> Self {
        let weights = [def.cohesion, def.alignment, def.separation, def.goal_weight];
        let [cohesion, alignment, separation, goal_weight] = weights.map(|weight| weight_over(seconds, weight));
        // Two that push each other for a long step must not fly further apart than the radius.
        let separation = (def.max_speed * separation).min(def.separation_radius / (2.0 * seconds).max(TINY));
        Self { def, cohesion, alignment, separation, goal_weight, axes: free_axes(def) }
    }

    /// Vectors of four lanes are only added here. Their other operations do not round alike on all platforms.
    #[inline]
    pub fn steer(&self, own: u32, neighbours: &[u32], members: &[Member]) -> Vec3 {
        let member = members[own as usize];
        let (mut offsets, mut velocities) = (Vec3A::ZERO, Vec3A::ZERO);
        let (mut push, mut shares_spot) = (Vec3A::ZERO, false);
        let per_radius = self.def.separation_radius.max(TINY).recip();
        for &neighbour in neighbours {
            let other = &members[neighbour as usize];
            let offset = other.position - member.position;
            offsets += offset;
            velocities += other.velocity;
            // From a length of 1 on the spot to 0 at the radius.
            let distance = (Vec3::from(offset) * self.axes).length();
            push -= offset * positive_part(1.0 / (distance + TINY) - per_radius) * f32::from(distance > TINY);
            shares_spot |= distance <= TINY;
        }

        let mut velocity = Vec3::from(member.velocity);
        if !neighbours.is_empty() {
            let share = 1.0 / neighbours.len() as f32;
            let mut push = Vec3::from(push) * self.axes;
            if shares_spot && self.def.separation_radius > 0.0 {
                push += own_direction(own, self.axes);
            }
            velocity += Vec3::from(offsets) * (share * self.cohesion)
                + (Vec3::from(velocities) * share - velocity) * self.alignment
                + push.clamp_length_max(1.0) * self.separation;
        }
        if self.goal_weight > 0.0 {
            let heading = ((Vec3::from(self.def.goal) - Vec3::from(member.position)) * self.axes).normalize_or_zero();
            velocity += (heading * self.def.max_speed - velocity) * self.goal_weight;
        }
        self.within_speed_limits(own, velocity * self.axes)
    }

    #[inline]
    fn within_speed_limits(&self, own: u32, velocity: Vec3) -> Vec3 {
        match velocity.length() {
            speed if speed > TINY => velocity * (speed.clamp(self.def.min_speed, self.def.max_speed) / speed),
            _ => own_direction(own, self.axes) * self.def.min_speed,
        }
    }
}

#[inline]
fn positive_part(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

pub fn free_axes(def: &FlockDef) -> Vec3 {
    Vec3::new(1.0, if def.flat { 0.0 } else { 1.0 }, 1.0)
}

/// A unit vector that differs from member to member, for when nothing else tells them apart.
pub fn own_direction(member: u32, axes: Vec3) -> Vec3 {
    let mix = |hash: u64| (hash ^ hash >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = mix(mix(u64::from(member) + 1));
    // Never zero, since the middle of the range lies between two values.
    let coordinate = |shift: u32| f32::from((hash >> shift) as u16) - 32_767.5;
    (Vec3::new(coordinate(16), coordinate(32), coordinate(48)) * axes).normalize()
}
