//! Bad pointers, numbers and constants. Each is refused by name, changes nothing, and can be retried.

use std::ptr::{null, null_mut};

use area_triggers::ffi::*;

use crate::host::{Host, NO_ROTATION, ORIGIN, message, ok, output, part, refused};
use crate::probe::{Kind, Scene, Sort, trials};

fn assert_all_refused(sorts: &[Sort], values: &[u64], status: at_status, cause: &str) {
    let trials: Vec<_> = trials().filter(|trial| sorts.contains(&trial.argument.sort)).collect();
    assert!(!trials.is_empty());
    for trial in trials {
        values.iter().for_each(|&bits| trial.assert_refused(&Scene::new(), bits, status, cause));
    }
}

fn assert_floats_refused(sorts: &[Sort], values: &[f32], status: at_status, cause: &str) {
    let values: Vec<u64> = values.iter().map(|value| value.to_bits().into()).collect();
    assert_all_refused(sorts, &values, status, cause);
}

#[test]
fn null_is_refused_wherever_a_pointer_is_needed() {
    assert_all_refused(&[Sort::Pointer], &[0], AT_INVALID_ARGUMENT, "NULL");
}

#[test]
fn a_misaligned_pointer_is_refused() {
    assert_all_refused(&[Sort::Pointer], &[1], AT_INVALID_ARGUMENT, "aligned");
}

#[test]
fn a_number_that_is_not_finite_is_refused() {
    let floats = [Sort::Coordinate, Sort::Length, Sort::Scale, Sort::Number];
    assert_floats_refused(&floats, &[f32::NAN, f32::INFINITY, f32::NEG_INFINITY], AT_INVALID_ARGUMENT, "finite");
}

#[test]
fn a_negative_size_is_refused() {
    assert_floats_refused(&[Sort::Length], &[-0.5], AT_INVALID_ARGUMENT, "negative");
}

#[test]
fn a_zero_scale_is_refused() {
    assert_floats_refused(&[Sort::Scale], &[0.0, -0.0], AT_INVALID_ARGUMENT, "zero");
}

#[test]
fn a_coordinate_or_size_past_ten_million_metres_is_refused() {
    assert_floats_refused(
        &[Sort::Coordinate, Sort::Length],
        &[1e7_f32.next_up(), f32::MAX],
        AT_LIMIT,
        "limit of 1e7 m",
    );
    assert_floats_refused(&[Sort::Coordinate], &[-1e7_f32.next_up()], AT_LIMIT, "limit of 1e7 m");
}

#[test]
fn a_scale_past_a_millionth_or_a_million_is_refused() {
    let scales = [1e-6_f32.next_down(), 1e6_f32.next_up(), -1e-7, -1e7];
    assert_floats_refused(&[Sort::Scale], &scales, AT_LIMIT, "1e-6 to 1e6");
}

#[test]
fn an_unknown_constant_flag_layer_or_index_is_refused() {
    for trial in trials() {
        if let Sort::Constant(first_unknown) = trial.argument.sort {
            // 256 is 0 to code that keeps only a byte. The very highest number is `AT_NO_LAYER`.
            for value in [first_unknown, 256, u32::MAX - 1] {
                let cause = if trial.argument.name == "reserved" { "must be 0".to_owned() } else { value.to_string() };
                trial.assert_refused(&Scene::new(), value.into(), AT_INVALID_ARGUMENT, &cause);
            }
        }
    }
}

#[test]
fn null_is_fine_with_a_count_of_zero() {
    let scene = Scene::new();
    let [world, body, area, room] = [Kind::World, Kind::Body, Kind::Area, Kind::Room].map(|kind| scene.handle(kind));
    unsafe {
        ok(at_thing_set_poses(world, null(), null(), null(), 0));
        ok(at_thing_mark_teleported(world, null(), 0));
        ok(at_thing_set_parts(world, body, null(), 0));
        ok(at_body_set_part_poses(world, null(), null(), null(), null(), 0));
        ok(at_watcher_set_filter(world, area, u32::MAX, null(), 0));
        ok(at_watcher_get_occupants(world, null(), 0, null_mut(), null_mut(), 0, null_mut()));
        ok(at_world_get_areas_at(world, null(), 0, null_mut(), null_mut(), 0, null_mut()));
        ok(at_world_poll_events(world, null_mut(), 0, &mut 0, null_mut()));
        ok(at_area_get_closest_points(world, null(), null(), 0, null_mut(), null_mut()));
        ok(at_area_get_random_points(world, area, 1, null_mut(), 0));
        ok(at_observer_get_seen(world, null(), 0, null_mut(), null_mut(), 0, null_mut()));
        ok(at_observer_get_visibility(world, null(), null(), 0, null_mut()));
        ok(at_sight_answer_lines(world, null(), 0));
        ok(at_room_set_entrances(world, room, null(), 0));
        ok(at_room_set_observers(world, room, null(), 0));
        ok(at_room_set_visible_from(world, room, null(), 0));
    }
}

#[test]
fn a_zero_quaternion_is_refused_with_the_one_that_was_meant() {
    let host = Host::new();
    let def = at_body_def { rotation: at_quat { w: 0.0, ..NO_ROTATION }, ..Default::default() };
    let status = unsafe { at_body_create(host.world, &def, null(), 0, &mut 0) };
    refused(status, AT_INVALID_ARGUMENT, &["rotation: ", "zero", "[0, 0, 0, 1]"]);
}

#[test]
fn rings_and_triangles_that_do_not_match_their_points_are_refused() {
    let host = Host::new();
    let points = [at_vec2::default(); 4];
    for sizes in [[3, 0], [3, 2], [u32::MAX, 5]] {
        let status =
            unsafe { at_shape_create_prism(host.world, points.as_ptr(), 4, sizes.as_ptr(), 2, 0.0, 1.0, &mut 0) };
        refused(status, AT_INVALID_ARGUMENT, &["ring_sizes: ", "4 points"]);
    }
    let vertices = [at_vec3::default(); 3];
    let status = unsafe { at_shape_create_mesh(host.world, vertices.as_ptr(), 3, [0, 1, 3].as_ptr(), 1, &mut 0) };
    refused(status, AT_INVALID_ARGUMENT, &["triangles[0]: ", "no vertex 3"]);
}

#[test]
fn a_shape_without_points_or_a_thing_without_parts_is_refused() {
    let scene = Scene::new();
    let world = scene.host.world;
    let needs = |status, phrase| refused(status, AT_INVALID_ARGUMENT, &[phrase, "at least"]);
    unsafe {
        needs(at_shape_create_hull(world, null(), 0, &mut 0), "points: ");
        needs(at_shape_create_mesh(world, null(), 0, null(), 0, &mut 0), "triangles: ");
        needs(at_shape_create_prism(world, null(), 0, null(), 0, 0.0, 1.0, &mut 0), "outline: ");
        needs(at_area_create(world, &at_area_def::default(), null(), 0, null(), 0, &mut 0), "parts: ");
        needs(at_occluder_create(world, &at_occluder_def::default(), null(), 0, &mut 0), "parts: ");
        needs(at_target_create(world, &at_target_def::default(), null(), 0, &mut 0), "parts: ");
        needs(at_thing_set_parts(world, scene.handle(Kind::Area), null(), 0), "parts: ");
    }
    assert_eq!(scene.host.step(), []);
}

#[test]
fn each_kind_of_thing_takes_only_its_own_shapes() {
    use Kind::{Area, Body, Occluder, Target};
    let scene = Scene::new();
    let world = scene.host.world;
    let flat = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].map(|[x, z]| at_vec2 { x, z });
    let corners = flat.map(|at_vec2 { x, z }| at_vec3 { x, y: 0.0, z });
    let prism = output(|out| unsafe { at_shape_create_prism(world, flat.as_ptr(), 3, null(), 0, 0.0, 1.0, out) });
    let open = output(|out| unsafe { at_shape_create_mesh(world, corners.as_ptr(), 3, [0, 1, 2].as_ptr(), 1, out) });
    let shapes: [(_, _, &[Kind]); 7] = [
        ("box", scene.host.cube(1.0), &[Area, Body, Occluder, Target]),
        ("sphere", output(|out| unsafe { at_shape_create_sphere(world, 1.0, out) }), &[Area, Body, Occluder]),
        ("capsule", output(|out| unsafe { at_shape_create_capsule(world, 1.0, 3.0, out) }), &[Area, Body, Occluder]),
        (
            "hull",
            output(|out| unsafe { at_shape_create_hull(world, corners.as_ptr(), 3, out) }),
            &[Area, Body, Occluder],
        ),
        ("prism", prism, &[Area, Occluder]),
        ("mesh", open, &[Occluder]),
        ("rect", output(|out| unsafe { at_shape_create_rect(world, 1.0, 1.0, out) }), &[Target]),
    ];
    for (name, shape, takers) in shapes {
        for kind in [Area, Body, Occluder, Target] {
            let status = unsafe { at_thing_set_parts(world, scene.handle(kind), &part(shape), 1) };
            if takers.contains(&kind) {
                ok(status);
            } else {
                refused(status, AT_INVALID_ARGUMENT, &["parts[0]: ", name]);
            }
        }
    }
}

#[test]
fn sight_refuses_an_empty_view_time_that_runs_backwards_and_answers_to_no_lines() {
    let scene = Scene::new();
    let (world, observer) = (scene.host.world, scene.handle(Kind::Observer));
    let invalid = |status, phrases| refused(status, AT_INVALID_ARGUMENT, phrases);
    let view = at_observer_def::default().frustum;
    let set_view = |frustum| unsafe { at_observer_set_frustum(world, observer, &frustum) };
    invalid(set_view(at_frustum { left: view.right, ..view }), &["frustum: ", "left", "right"]);
    invalid(set_view(at_frustum { top: -9.0, ..view }), &["frustum: ", "bottom", "top"]);
    invalid(set_view(at_frustum { far_distance: 0.0, ..view }), &["far_distance: ", "more than 0"]);
    invalid(at_observer_set_method(world, observer, AT_METHOD_SAMPLED, 0.0), &["spacing: ", "more than 0"]);
    invalid(at_sight_step(world, -0.01), &["elapsed_seconds: ", "0 s or more"]);
    invalid(unsafe { at_sight_take_lines(world, null_mut(), 0, &mut 0) }, &["capacity: ", "at least 1"]);
    invalid(unsafe { at_sight_answer_lines(world, &1, 1) }, &["blocked: ", "0 lines"]);
    assert_eq!(scene.host.step_sight(), []);
}

#[test]
fn a_message_outlasts_later_calls_that_succeed() {
    let host = Host::new();
    refused(at_sight_step(host.world, f32::NAN), AT_INVALID_ARGUMENT, &["elapsed_seconds"]);
    let before = message();
    host.body(ORIGIN);
    host.step();
    assert_eq!(message(), before);
}
