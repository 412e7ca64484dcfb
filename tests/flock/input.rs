//! Bad input, and the C functions.

#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use area_triggers::ffi::*;
use area_triggers::{ErrorKind, FlockDef};

use crate::school::{STEP, School};

#[test]
fn a_bad_member_stops_and_the_rest_steer_as_if_it_were_not_there() {
    let (mut school, mut without) = (School::new(52, 6.0), School::new(50, 6.0));
    (school.positions[50][1], school.velocities[51][0]) = (f32::NAN, f32::INFINITY);
    let error = school.steer(STEP).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Skipped);
    assert_eq!(error.to_string(), "skipped 2 of 52 entries, first positions[50]: NaN is not a finite number");
    without.steer(STEP).unwrap();
    assert_eq!(school.velocities.split_at(50), (&without.velocities[..], &[[0.0; 3]; 2][..]));
}

#[test]
fn a_bad_setting_is_refused_by_name() {
    type Edit = fn(&mut FlockDef);
    let edits: [(&str, Edit); 6] = [
        ("radius: -1 is negative", |def| def.radius = -1.0),
        ("cohesion: 1.5", |def| def.cohesion = 1.5),
        ("goal_weight: NaN", |def| def.goal_weight = f32::NAN),
        ("min_speed: 6 is more", |def| def.min_speed = 6.0),
        ("goal: inf", |def| def.goal[2] = f32::INFINITY),
        ("avoid_distance", |def| def.avoid_distance = -2.0),
    ];
    let mut school = School::new(3, 1.0);
    for (message, edit) in edits {
        let mut def = FlockDef::default();
        edit(&mut def);
        let errors = [school.world.create_flock(&def).map(drop), school.world.configure_flock(school.flock, &def)];
        assert!(errors.iter().all(|error| error.as_ref().unwrap_err().to_string().starts_with(message)), "{errors:?}");
    }
    school.def.area = Some(school.flock);
    assert_eq!(school.world.create_flock(&school.def).unwrap_err().kind(), ErrorKind::InvalidHandle);
}

#[test]
fn a_refused_step_changes_no_velocity() {
    let mut school = School::new(3, 1.0);
    let before = school.velocities.clone();
    assert_eq!(
        [-1.0, f32::NAN].map(|seconds| school.steer(seconds).unwrap_err().kind()),
        [ErrorKind::InvalidArgument; 2]
    );
    school.positions.pop();
    assert_eq!(school.steer(STEP).unwrap_err().to_string(), "velocities: there are 3 for 2 positions");
    school.world.remove(school.flock).unwrap();
    assert_eq!(school.steer(STEP).unwrap_err().kind(), ErrorKind::InvalidHandle);
    assert_eq!(school.velocities, before);
}

#[test]
fn the_c_functions_steer_as_the_rust_ones_do() {
    let mut school = School::new(40, 6.0);
    let mut velocities = school.velocities.clone();
    school.configure(|def| (def.nearest, def.flat, def.goal_weight) = (5, true, 0.1));
    school.steer(STEP).unwrap();
    let (mut world, mut flock) = (0, 0);
    unsafe {
        let mut def = std::mem::zeroed();
        assert_eq!(at_world_create(&at_world_def::default(), &mut world), AT_OK);
        assert_eq!((at_flock_def_init(&mut def, 72), at_flock_create(world, &def, &mut flock)), (AT_OK, AT_OK));
        assert_eq!(
            at_flock_configure(world, flock, &at_flock_def { nearest: 5, flat: 1, goal_weight: 0.1, ..def }),
            AT_OK
        );
        let positions = school.positions.as_ptr().cast();
        assert_eq!(at_flock_step(world, flock, STEP, positions, velocities.as_mut_ptr().cast(), 40), AT_OK);
        assert_eq!(at_flock_step(world, flock, STEP, positions, null_mut(), 40), AT_INVALID_ARGUMENT);
        assert_eq!(at_flock_step(world, flock, STEP, null(), null_mut(), 0), AT_OK);
    }
    assert_eq!(velocities, school.velocities);
    assert_eq!((at_thing_remove(world, flock), at_world_destroy(world)), (AT_OK, AT_OK));
}
