//! One step against the rules written plainly.

use area_triggers::WorldDef;
use glam::{DVec3, Vec3};

use crate::school::{STEP, School};

/// `None` if it hangs on a neighbour that is too close to call.
fn expected(school: &School, own: usize, seconds: f32) -> Option<DVec3> {
    let def = &school.def;
    let position = |index: usize| Vec3::from(school.positions[index]).as_dvec3();
    let velocity = |index: usize| Vec3::from(school.velocities[index]).as_dvec3();
    let weight = |weight: f32| 1.0 - (1.0 - f64::from(weight)).powf(50.0 * f64::from(seconds));
    let (radius, max_speed) = (f64::from(def.radius), f64::from(def.max_speed));

    let others = (0..school.positions.len()).filter(|&other| other != own);
    let mut near: Vec<_> = others.map(|other| (position(other).distance(position(own)), other)).collect();
    near.retain(|&(distance, _)| distance < radius + 1e-4);
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = if def.nearest == 0 { near.len() } else { near.len().min(def.nearest as usize) };
    let next = near.get(count).map_or(radius, |&(distance, _)| distance);
    if count > 0 && next - near[count - 1].0 < 1e-4 {
        return None;
    }

    let (mut new, mut push) = (velocity(own), DVec3::ZERO);
    for &(distance, other) in &near[..count] {
        let offset = position(other) - position(own);
        new +=
            (offset * weight(def.cohesion) + (velocity(other) - velocity(own)) * weight(def.alignment)) / count as f64;
        push -= offset / distance * (1.0 - distance / f64::from(def.separation_radius)).max(0.0);
    }
    new += push.clamp_length_max(1.0)
        * (max_speed * weight(def.separation)).min(f64::from(def.separation_radius / 2.0 / seconds));
    new = new.lerp((Vec3::from(def.goal).as_dvec3() - position(own)).normalize() * max_speed, weight(def.goal_weight));
    Some(new.clamp_length(def.min_speed.into(), max_speed))
}

#[test]
fn velocities_follow_the_rules_while_members_join_and_leave() {
    for (nearest, size, seconds) in
        [(16, 14.0, STEP), (0, 20.0, 0.1), (3, 40.0, 0.33), (80, 8.0, STEP), (1, 3.0, 0.005)]
    {
        let mut school = School::new(300, size);
        school.configure(|def| (def.nearest, def.goal, def.goal_weight) = (nearest, [9.0, 2.0, 0.0], 0.002));
        let mut checked = 0;
        for _ in 0..25 {
            for _ in 0..school.rng.usize(..12) {
                let leaver = school.rng.usize(..school.positions.len());
                school.positions.swap_remove(leaver);
                school.velocities.swap_remove(leaver);
            }
            (0..school.rng.usize(..12)).for_each(|_| school.join(size));
            let wanted: Vec<_> = (0..school.positions.len()).map(|own| expected(&school, own, seconds)).collect();
            school.swim(1, seconds);
            for (wanted, &velocity) in wanted.iter().zip(&school.velocities) {
                let error = wanted.map(|wanted| wanted.distance(Vec3::from(velocity).as_dvec3()));
                assert!(error.is_none_or(|error| error < 1e-3), "{velocity:?} is not {wanted:?}");
                checked += usize::from(error.is_some());
            }
        }
        assert!(checked > 5000, "only {checked} were clear enough to check");
    }
}

#[test]
fn by_default_cohesion_is_a_hundredth_and_alignment_an_eighth() {
    let mut school = School::new(0, 0.0);
    (school.positions, school.velocities) = (vec![[0.0; 3], [4.0, 0.0, 0.0]], vec![[0.0, 0.0, 2.0], [0.0, 4.0, 2.0]]);
    school.steer(STEP).unwrap();
    assert!(Vec3::from(school.velocities[0]).abs_diff_eq(Vec3::new(0.04, 0.5, 2.0), 1e-6), "{:?}", school.velocities);
}

#[test]
fn velocities_are_the_same_to_the_bit_for_any_thread_count() {
    let [alone, two, five] = [1, 2, 5].map(|threads| {
        let (mut school, mut def) = (School::new(9000, 50.0), WorldDef::default());
        def.threads = threads;
        school.world.configure(&def).unwrap();
        school.positions[..3000].fill([1.0; 3]);
        school.swim(15, STEP);
        school.velocities
    });
    assert!(alone == two && alone == five);
}
