//! Faults that only the long forms met.

use area_triggers::*;

#[test]
fn an_open_mesh_may_be_as_small_as_a_float_can_be() {
    let shape = Shape::new_mesh(&[[0.0; 3], [1e-45, 0.0, 0.0], [1e-45; 3]], &[[0, 1, 2]]);
    assert!(shape.is_ok());
}

#[test]
fn sensors_that_only_a_refused_step_met_leave_nothing_behind() {
    let (mut tight, mut sensor) = (WorldDef::default(), SensorDef::default());
    (tight.max_pairs, sensor.position) = (1, [0.1, 0.0, 0.0]);
    let mut world = World::new(&tight).unwrap();
    let bodies = [(); 2].map(|()| world.create_body(&BodyDef::default()).unwrap());
    let sensors = bodies.map(|body| world.create_sensor(&sensor, body).unwrap());
    assert_eq!(world.step().unwrap_err().kind(), ErrorKind::Limit);
    sensors.into_iter().for_each(|sensor| world.remove(sensor).unwrap());
    world.step().unwrap();

    let sensor = world.create_sensor(&sensor, bodies[0]).unwrap();
    world.step().unwrap();
    assert_eq!(
        world.poll_events().map(|event| (event.subject, event.object)).collect::<Vec<_>>(),
        [(sensor, bodies[1])]
    );
}

#[test]
fn a_flock_in_a_prism_survives_any_elapsed_time() {
    let (mut world, mut area, mut flock) =
        (World::new(&WorldDef::default()).unwrap(), AreaDef::default(), FlockDef::default());
    area.parts = vec![Part::new(Shape::new_prism(&[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]], &[], -1.0, 1.0).unwrap())];
    flock.area = Some(world.create_area(&area).unwrap());
    let flock = world.create_flock(&flock).unwrap();
    for seconds in [1e7, 1e20, f32::MAX] {
        let mut velocities = [[1.0, 0.0, 0.0]];
        let outcome = world.step_flock(flock, seconds, &[[0.0; 3]], &mut velocities).map_err(|error| error.kind());
        assert!(matches!(outcome, Ok(()) | Err(ErrorKind::Limit)) && velocities[0].iter().all(|axis| axis.is_finite()));
    }
}
