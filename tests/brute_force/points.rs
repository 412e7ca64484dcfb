//! The questions that need no body.

use std::rc::Rc;

use glam::{DVec3, Vec3};

use crate::common::form::{Form, ModelShape};
use crate::common::geometry::{Bounds, ring_edges};
use crate::common::random::{AREA_KINDS, Kind, Random};
use crate::common::region::{ModelPart, Placement, Region};
use crate::common::{Tally, for_each_seed};
use crate::rules::Thing;
use crate::twin::{Id, Twin};

fn lone_area(placement: Placement, parts: Vec<ModelPart>) -> (Twin, Id, Region) {
    let mut twin = Twin::new(1);
    let area = twin.add_area(Thing::new(placement, parts));
    let region = twin.thing(area).region();
    (twin, area, region)
}

fn random_area(random: &mut Random, kind: Kind, position: Vec3) -> (Twin, Id, Region) {
    lone_area(Placement { position, rotation: random.rotation(), scale: random.scale() }, random.area_parts(kind, 2.0))
}

fn untransformed(form: Form) -> Option<(Twin, Id, Region)> {
    let part = ModelPart { shape: Rc::new(ModelShape::new(form)?), placement: Placement::IDENTITY };
    Some(lone_area(Placement::IDENTITY, vec![part]))
}

fn random_points(twin: &Twin, area: Id, seed: u64, count: usize) -> Option<Vec<Vec3>> {
    let mut points = vec![[f32::NAN; 3]; count];
    twin.world.random_points(twin.handles[area], seed, &mut points).ok()?;
    Some(points.into_iter().map(Vec3::from).collect())
}

#[test]
fn areas_at_and_closest_point_agree_for_every_kind_of_area() {
    for kind in AREA_KINDS {
        let mut tally = Tally::default();
        for_each_seed(40, |random| {
            let site = random.site();
            let (mut twin, area, region) = random_area(random, kind, site);
            for _ in 0..25 {
                let point = random.point_in(region.bounds) + random.direction() * random.magnitude(0.001..50.0);
                let closest = Vec3::from(twin.world.closest_point(twin.handles[area], point.into()).unwrap().point);
                let tolerance = region.tolerance(&Region::point(closest), DVec3::ZERO) as f32;
                for point in [point, closest + random.vector(4.0 * tolerance)] {
                    twin.check_areas_at(point);
                    twin.check_closest_point(area, point);
                }
            }
            tally.merge(&twin.tally);
        });
        tally.assert_met(&["point inside", "point outside"], 50);
    }
}

#[test]
fn points_on_the_edges_and_corners_of_an_untransformed_outline_are_inside() {
    let mut tally = Tally::default();
    for_each_seed(300, |random| {
        let cell = random.pick(&[0.25, 1.0, 3.0, 64.0]);
        let form = random.grid_prism(cell);
        let Some((mut twin, area, region)) = untransformed(form.clone()) else { return };
        let Form::Prism { outline, holes, .. } = &form else { unreachable!() };
        for [a, b] in holes.iter().chain([outline]).flat_map(|ring| ring_edges(ring)) {
            for on_edge in [0.0, 0.25, 0.5].map(|along| a.lerp(b, along).as_vec2()) {
                let point = Vec3::new(on_edge.x, cell * random.pick(&[-1.0, 0.0, 1.0]), on_edge.y);
                // Where a hole overhangs or an edge doubles back, the ring borders on nothing.
                if region.is_within(1e-9, &Region::point(point), DVec3::ZERO) {
                    let found = twin.world.areas_at(point.into()).unwrap();
                    assert_eq!(found, [twin.handles[area]], "{point:?} is on the edge of {form:?}");
                    tally.add("on an edge", 1);
                }
                // Level with corners, where counting the crossings of a ray tends to go wrong.
                for aside in [Vec3::ZERO, Vec3::X, Vec3::NEG_Z] {
                    twin.check_areas_at(point.with_y(0.0) + aside * cell);
                }
            }
        }
        tally.merge(&twin.tally);
    });
    tally.assert_met(&["on an edge", "point inside", "point outside"], 1_000);
}

#[test]
fn shapes_whose_own_coordinates_are_far_from_the_origin_agree() {
    let mut tally = Tally::default();
    for_each_seed(40, |random| {
        for kind in [Kind::Prism, Kind::Hull, Kind::Mesh] {
            let offset = (random.vector(1.0) * random.magnitude(100.0..30_000.0)).round();
            let mut form = random.area_parts(kind, 3.0)[0].shape.form.clone();
            match &mut form {
                Form::Prism { outline, holes, .. } => {
                    let corners = holes.iter_mut().chain([outline]).flatten();
                    corners.for_each(|[x, z]| (*x, *z) = (*x + offset.x, *z + offset.z));
                }
                Form::Hull { points } | Form::Mesh { vertices: points, .. } => {
                    points.iter_mut().for_each(|point| *point = (Vec3::from(*point) + offset).into());
                }
                _ => unreachable!(),
            }
            let Some((mut twin, area, region)) = untransformed(form) else { continue };
            let body = twin.add_body(Thing::new(Placement::IDENTITY, random.body_parts(Kind::Union, 0.3)));
            for _ in 0..20 {
                let point = random.point_in(region.bounds) + random.vector(0.5);
                twin.check_areas_at(point);
                twin.check_closest_point(area, point);
                twin.set_poses(&[body], &[point], Some(&[random.rotation()]));
                twin.step();
            }
            tally.merge(&twin.tally);
        }
    });
    tally.assert_met(&["point inside", "point outside", "Enter", "Exit(Left)"], 100);
}

#[test]
fn random_points_are_inside_and_follow_from_the_seed() {
    let mut tally = Tally::default();
    for_each_seed(40, |random| {
        for kind in AREA_KINDS {
            let (site, seed) = (random.site(), random.bits());
            let (twin, area, region) = random_area(random, kind, site);
            let Some(points) = random_points(&twin, area, seed, 30) else {
                let mut thrown = (0..500).map(|_| Region::point(random.point_in(region.bounds)));
                let has_room = thrown.any(|point| region.judge(0.0, &point, DVec3::ZERO) == Some(true));
                assert!(!has_room, "no point was found in {:?}", twin.thing(area));
                continue;
            };
            for &point in &points {
                let verdict = region.judge(0.0, &Region::point(point), DVec3::ZERO);
                assert!(point.is_finite() && verdict != Some(false), "{point:?} is not in {:?}", twin.thing(area));
            }
            assert_eq!(random_points(&twin, area, seed, 30).unwrap(), points);
            tally.add("another seed differs", (random_points(&twin, area, seed ^ 1, 30).unwrap() != points).into());
        }
    });
    tally.assert_met(&["another seed differs"], 250);
}

/// Compares the library's points, cell by cell, with points that are thrown into the bounds and kept if inside.
#[test]
fn random_points_are_uniform_also_where_parts_overlap() {
    const POINTS: usize = 1_000;
    // Chance passes these about once in ten million times, with 26 degrees of freedom and with 1.
    const LIMITS: [f64; 2] = [83.0, 28.0];
    let mut tally = Tally::default();
    for_each_seed(5, |random| {
        for kind in AREA_KINDS.into_iter().chain([Kind::Union; 3]) {
            let mut parts = random.area_parts(kind, 2.0);
            parts.iter_mut().for_each(|part| part.placement.position *= 0.4);
            let placement = Placement { position: Vec3::ZERO, rotation: random.rotation(), scale: random.scale() };
            let (twin, area, region) = lone_area(placement, parts);
            let seed = random.bits();
            let thrown = (0..30 * POINTS).map(|_| random.point_in(region.bounds));
            let kept: Vec<_> = thrown.filter(|&point| region.holds(point)).take(POINTS).collect();
            if kept.len() < POINTS || (region.bounds.high - region.bounds.low).min_element() < 0.01 {
                continue;
            }
            let drawn = random_points(&twin, area, seed, POINTS).unwrap();
            let [expected, found] = [&kept, &drawn].map(|points| cell_counts(region.bounds, points));
            assert!(chi_squared(&expected, &found) < LIMITS[0], "uneven over the cells of {:?}", twin.thing(area));
            let [expected, found] = [&kept, &drawn].map(|points| overlap_counts(twin.thing(area), points));
            assert!(chi_squared(&expected, &found) < LIMITS[1], "uneven over the overlaps of {:?}", twin.thing(area));
            tally.add("large overlap", (expected[1] > 100.0).into());
            tally.add(format!("{kind:?}"), 1);
        }
    });
    AREA_KINDS.iter().for_each(|kind| tally.assert_met(&[&format!("{kind:?}")], 2));
    tally.assert_met(&["large overlap"], 2);
}

/// For two samples of one size.
fn chi_squared(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| (a - b).powi(2) / (a + b).max(1.0)).sum()
}

/// The points in one part, and those in several.
fn overlap_counts(area: &Thing, points: &[Vec3]) -> [f64; 2] {
    let parts: Vec<Region> = area.parts.chunks(1).map(|part| Region::new(area.placement, part)).collect();
    let shared = points.iter().filter(|&&point| parts.iter().filter(|part| part.holds(point)).count() > 1).count();
    [(points.len() - shared) as f64, shared as f64]
}

fn cell_counts(Bounds { low, high }: Bounds, points: &[Vec3]) -> [f64; 27] {
    let mut counts = [0.0; 27];
    for point in points {
        let cell = ((point.as_dvec3() - low) / (high - low) * 3.0).floor().clamp(DVec3::ZERO, DVec3::splat(2.0));
        counts[cell.dot(DVec3::new(1.0, 3.0, 9.0)) as usize] += 1.0;
    }
    counts
}
