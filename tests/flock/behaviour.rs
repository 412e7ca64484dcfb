//! What a flock does over many steps.

use glam::Vec3;

use crate::school::{STEP, School};

fn least_distance(school: &School) -> f32 {
    let from = |(index, place): (usize, Vec3)| school.places().take(index).map(move |other| other.distance(place));
    school.places().enumerate().flat_map(from).fold(f32::INFINITY, f32::min)
}

#[test]
fn headings_align_and_the_flock_holds_together_at_any_time_step() {
    for seconds in [0.005, STEP, 0.33] {
        let mut school = School::new(150, 10.0);
        assert!(school.order() < 0.2);
        school.swim((15.0 / seconds) as usize, seconds);
        let center = school.places().sum::<Vec3>() / 150.0;
        let spread = school.places().map(|place| place.distance(center)).sum::<f32>() / 150.0;
        assert!(school.order() > 0.9 && spread < 10.0, "{seconds} s: order {}, spread {spread}", school.order());
        assert!(school.velocities.iter().all(|&velocity| Vec3::from(velocity).length() > 0.999));
    }
}

#[test]
fn members_that_start_at_rest_on_one_spot_part() {
    for (members, flat) in [(2, false), (300, false), (100, true)] {
        let mut school = School::new(members, 0.0);
        school.configure(|def| (def.min_speed, def.flat) = (0.0, flat));
        school.velocities.fill([0.0; 3]);
        school.swim(250, STEP);
        assert!(least_distance(&school) > 0.4, "{members} are only {} apart", least_distance(&school));
    }
}

#[test]
fn a_flat_flock_keeps_its_heights() {
    let mut school = School::new(100, 6.0);
    school.configure(|def| (def.flat, def.goal, def.goal_weight) = (true, [0.0, 50.0, 0.0], 0.1));
    school.watch(50, STEP, |from, to| assert!(from.y == to.y && from != to));
}

#[test]
fn a_flock_gathers_at_its_goal() {
    let (mut school, goal) = (School::new(100, 30.0), Vec3::new(40.0, 10.0, 0.0));
    school.configure(|def| (def.goal, def.goal_weight) = (goal.into(), 0.02));
    school.swim(1200, STEP);
    assert!(school.places().all(|place| place.distance(goal) < 10.0));
}

#[test]
fn a_lone_member_at_rest_sets_off_at_the_least_speed() {
    let mut school = School::new(1, 0.0);
    school.velocities[0] = [0.0; 3];
    school.steer(STEP).unwrap();
    assert!((school.mean_speed() - 1.0).abs() < 1e-6);
}
