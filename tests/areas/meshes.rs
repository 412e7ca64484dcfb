//! Meshes as modelling tools save them.

use std::f32::consts::{PI, TAU};

use area_triggers::{ErrorKind, Part, Shape};

use crate::stage::*;

type Triangle = [Point; 3];

/// Every triangle has vertices of its own, as with flat shading.
fn mesh(triangles: &[Triangle]) -> Part {
    let indices: Vec<_> = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
    Part::new(Shape::new_mesh(triangles.as_flattened(), &indices).unwrap())
}

fn shell(half_size: f32, x: f32) -> Vec<Triangle> {
    let corners = cube_corners().map(|corner| corner.map(|axis| axis * half_size)).map(|[a, b, c]| [a + x, b, c]);
    cube_triangles().iter().map(|triangle| triangle.map(|index| corners[index as usize])).collect()
}

fn flipped(triangles: &[Triangle]) -> Vec<Triangle> {
    triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()
}

/// The points are level with corners, edges and the diagonals of faces, where rays are easily counted twice.
#[track_caller]
fn assert_is_the_cube(triangles: &[Triangle]) {
    let mut stage = Stage::of(mesh(triangles));
    let outside = [[-3.0, 1.0, 1.0], [1.0, 3.0, 0.0], [0.0, 0.0, -3.0], [2.0; 3], [1.001, 0.0, 0.0]];
    stage.assert_holds(&[ORIGIN, [0.5; 3], [0.5, -0.5, 0.5], [0.999, 0.0, 0.0]], &outside);
    assert!(stage.touches(ORIGIN, &[cube(0.5)]) && stage.touches(ORIGIN, &[cube(9.0)]));
    assert_near(stage.distance([4.0, 5.0, 0.0]), 5.0);
}

#[test]
fn vertices_that_are_repeated_along_seams_are_welded() {
    assert_is_the_cube(&shell(1.0, 0.0));
}

#[test]
fn a_generated_sphere_whose_seam_and_poles_miss_by_rounding_is_closed() {
    for radius in [0.01, 1.0, 1000.0] {
        let vertex = |row: u32, column: u32| {
            let (down, round) = (row as f32 / 12.0 * PI, column as f32 / 24.0 * TAU);
            [down.sin() * round.cos(), down.cos(), down.sin() * round.sin()].map(|axis| axis * radius)
        };
        let quads = (0..12 * 24).map(|n| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(a, b)| vertex(n / 24 + a, n % 24 + b)));
        let triangles: Vec<_> = quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
        let along_axes = |share: f32| [0, 1, 2].map(|axis| [0, 1, 2].map(|n| f32::from(n == axis) * share * radius));
        let inside = [&along_axes(0.9)[..], &along_axes(-0.9), &[ORIGIN]].concat();
        Stage::of(mesh(&triangles)).assert_holds(&inside, &[&along_axes(1.1)[..], &[[0.8 * radius; 3]]].concat());
    }
}

#[test]
fn any_number_of_triangles_may_be_flipped() {
    let triangles = shell(1.0, 0.0);
    for count in 1..=triangles.len() {
        assert_is_the_cube(&[&flipped(&triangles[..count]), &triangles[count..]].concat());
    }
}

#[test]
fn triangles_without_area_are_ignored() {
    let [a, b, ..] = cube_corners();
    assert_is_the_cube(&[&shell(1.0, 0.0)[..], &[[a, a, a], [a, b, a], [b, b, a]]].concat());
}

#[test]
fn a_mesh_with_every_triangle_twice_is_still_a_solid() {
    assert_is_the_cube(&shell(1.0, 0.0).repeat(2));
}

#[test]
fn a_double_sided_mesh_is_still_a_solid() {
    assert_is_the_cube(&[shell(1.0, 0.0), flipped(&shell(1.0, 0.0))].concat());
}

#[test]
fn shells_that_overlap_touch_or_stand_apart_are_one_solid() {
    for x in [1.0, 2.0, 5.0] {
        let mut stage = Stage::of(mesh(&[shell(1.0, 0.0), shell(1.0, x)].concat()));
        stage.assert_holds(&[-0.5, 0.5, 1.0, x + 0.5].map(|x| [x, 0.1, 0.2]), &[[3.5, 0.1, 0.2], [-1.5, 0.1, 0.2]]);
    }
}

#[test]
fn an_inner_shell_is_a_cavity_only_if_it_faces_inwards() {
    let (outer, inner) = (shell(3.0, 0.0), shell(1.0, 0.0));
    Stage::of(mesh(&[&outer[..], &inner].concat())).assert_holds(&[ORIGIN, [2.0; 3]], &[]);

    let mut hollow = Stage::of(mesh(&[outer, flipped(&inner)].concat()));
    hollow.assert_holds(&[[2.0; 3]], &[ORIGIN]);
    assert_near(hollow.distance([0.25, 0.0, 0.0]), 0.75);
    assert!(!hollow.touches(ORIGIN, &[cube(1.9)]) && hollow.touches(ORIGIN, &[cube(2.1)]));
}

#[test]
fn a_mesh_with_a_hole_or_a_crack_is_refused_with_an_open_edge() {
    let (whole, mut cracked) = (shell(1.0, 0.0), shell(1.0, 0.0));
    cracked[0][0][1] += 0.01;
    for triangles in [&whole[1..], &whole[..1], &cracked] {
        let result = Stage::new().create_area(&area_def(mesh(triangles)));
        assert_refused(result, ErrorKind::InvalidArgument, "must be closed, but its edge from [");
    }
}
