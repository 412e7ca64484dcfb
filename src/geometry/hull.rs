//! The convex hull of points.

use glam::{DAffine3, DMat3, DVec3, Vec3};
use once_cell::race::OnceBox;
use parry3d::transformation::try_convex_hull;

use super::Mesh;
use crate::index::Bounds;

pub struct Hull {
    /// Every distinct point, since parry may drop a corner that is nearly level with a face.
    points: Vec<Vec3>,
    /// Wound outwards. A hull without volume may have none.
    faces: Vec<[Vec3; 3]>,
    /// Each face's outward unit normal, and its dot product with the face's points.
    planes: Vec<(DVec3, f64)>,
    surface: OnceBox<Mesh>,
    pub bounds: Bounds,
}

impl Hull {
    /// There must be at least one point.
    pub fn new(mut points: Vec<Vec3>) -> Self {
        points.sort_unstable_by_key(|point| point.to_array().map(f32::to_bits));
        points.dedup();
        let bounds = Bounds::of(points.iter().map(|point| point.as_dvec3()));
        let faces = faces(&points);
        let plane = |face: &[Vec3; 3]| {
            let [a, b, c] = face.map(|corner| corner.as_dvec3());
            (b - a).cross(c - a).try_normalize().map(|normal| (normal, normal.dot(a)))
        };
        Self { planes: faces.iter().filter_map(plane).collect(), points, faces, surface: OnceBox::new(), bounds }
    }

    pub fn faces(&self) -> &[[Vec3; 3]] {
        &self.faces
    }

    /// Only occluders need it.
    pub fn surface(&self) -> &Mesh {
        self.surface.get_or_init(|| Box::new(Mesh::from_triangles(&self.faces)))
    }

    pub fn support(&self, direction: DVec3) -> DVec3 {
        let further = |best: (f64, DVec3), point: &Vec3| match point.as_dvec3().dot(direction) {
            along if along > best.0 => (along, point.as_dvec3()),
            _ => best,
        };
        self.points.iter().fold((f64::NEG_INFINITY, DVec3::ZERO), further).1
    }

    /// How deep a point is behind every face, if it is. `stretch` gives a normal's length in the caller's frame.
    pub fn depth(&self, point: DVec3, stretch: impl Fn(DVec3) -> f64) -> Option<f64> {
        let mut depths = self.planes.iter().map(|&(normal, offset)| (normal, offset - normal.dot(point)));
        let least = depths.try_fold(f64::INFINITY, |least, (normal, depth)| {
            (depth > 0.0).then(|| least.min(depth / stretch(normal)))
        });
        least.filter(|depth| depth.is_finite())
    }
}

/// parry takes a thin hull for a flat one or a line, so it is given the points stretched to fill a cube.
fn faces(points: &[Vec3]) -> Vec<[Vec3; 3]> {
    let Some(to_cube) = to_cube(points) else { return Vec::new() };
    let stretched: Vec<_> = points.iter().map(|point| to_cube.transform_point3(point.as_dvec3()).as_vec3()).collect();
    let Ok((corners, faces)) = try_convex_hull(&stretched) else { return Vec::new() };
    let from_cube = to_cube.inverse();
    let corner = |index: u32| from_cube.transform_point3(corners[index as usize].as_dvec3()).as_vec3();
    faces.into_iter().map(|face| face.map(corner)).collect()
}

/// Its axes run along the points' length, width and thickness. There is none for points on one line.
fn to_cube(points: &[Vec3]) -> Option<DAffine3> {
    let offsets = || points.iter().map(|point| point.as_dvec3() - points[0].as_dvec3());
    let longest = |a: DVec3, b: DVec3| if b.length_squared() > a.length_squared() { b } else { a };
    let length = offsets().fold(DVec3::ZERO, longest);
    let along = length.try_normalize()?;
    let width = offsets().map(|offset| offset.reject_from_normalized(along)).fold(DVec3::ZERO, longest);
    let across = width.try_normalize().filter(|_| width.length() > 1e-9 * length.length())?;
    let turn = DAffine3::from_mat3(DMat3::from_cols(along, across, along.cross(across)).transpose());
    let bounds = Bounds::of(points.iter().map(|point| turn.transform_point3(point.as_dvec3())));
    let size = bounds.size().max(DVec3::splat(bounds.size().y * 1e-7));
    Some(DAffine3::from_scale(size.recip()) * DAffine3::from_translation(-bounds.center()) * turn)
}
