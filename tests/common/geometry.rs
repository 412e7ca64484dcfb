//! Distances and winding numbers, feature by feature. A triangle may be a segment or a point.

use std::f64::consts::PI;

use glam::{DVec2, DVec3};

pub type Triangle = [DVec3; 3];

fn edges([a, b, c]: Triangle) -> [[DVec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

pub fn quad([a, b, c, d]: [DVec3; 4]) -> [Triangle; 2] {
    [[a, b, c], [a, c, d]]
}

pub fn triangle_distance(first: Triangle, second: Triangle) -> f64 {
    let mut least = distance_to_face(first, second).min(distance_to_face(second, first));
    for one in edges(first) {
        for other in edges(second) {
            let from_corners = distance_to_edge(one[0], other).min(distance_to_edge(other[0], one));
            least = least.min(from_corners).min(distance_between_edges(one, other));
        }
    }
    least
}

/// The pairs of triangles whose least distance is that of `face` and `mover`, while the latter moves by `way`.
pub fn swept_pairs(face: Triangle, mover: Triangle, way: DVec3) -> impl Iterator<Item = [Triangle; 2]> {
    let sheets = edges(mover).into_iter().flat_map(move |[a, b]| quad([a, b, b + way, a + way]));
    let swept_surface = sheets.chain([mover, mover.map(|corner| corner + way)]).map(move |side| [face, side]);
    // A small face may lie wholly within that surface.
    swept_surface.chain([[[face[0], face[0], face[0] - way], mover]])
}

/// From the corners and edges of `triangle` to the inside of `face`; infinite if none of them is over it.
fn distance_to_face(triangle: Triangle, face: Triangle) -> f64 {
    let Some(normal) = unit_normal(face) else { return f64::INFINITY };
    let is_over = |point: DVec3| edges(face).iter().all(|&[a, b]| (b - a).cross(point - a).dot(normal) >= 0.0);
    let mut least = f64::INFINITY;
    for [from, to] in edges(triangle) {
        let [start, end] = [from, to].map(|point| (point - face[0]).dot(normal));
        if start * end < 0.0 && is_over(from.lerp(to, start / (start - end))) {
            return 0.0;
        }
        if is_over(from) {
            least = least.min(start.abs());
        }
    }
    least
}

/// `None` for a triangle so thin that its normal would be rounding noise.
pub fn unit_normal([a, b, c]: Triangle) -> Option<DVec3> {
    let normal = (b - a).cross(c - a);
    (normal.length() > 1e-9 * (a.distance(b) + a.distance(c))).then(|| normal.normalize())
}

/// Infinite if the lines are parallel, or come closest beyond the first edge's ends: then a corner is as close.
fn distance_between_edges([a, b]: [DVec3; 2], [c, d]: [DVec3; 2]) -> f64 {
    let across = (b - a).cross(d - c);
    let along = (c - a).cross(d - c).dot(across) / across.length_squared();
    if (0.0..=1.0).contains(&along) { distance_to_edge(a.lerp(b, along), [c, d]) } else { f64::INFINITY }
}

fn distance_to_edge(point: DVec3, [a, b]: [DVec3; 2]) -> f64 {
    let along = if a == b { 0.0 } else { (point - a).dot(b - a) / a.distance_squared(b) };
    point.distance(a + (b - a) * along.clamp(0.0, 1.0))
}

pub fn ring_edges(ring: &[[f32; 2]]) -> impl Iterator<Item = [DVec2; 2]> {
    let corner = |index: usize| DVec2::from(ring[index % ring.len()].map(f64::from));
    (0..ring.len()).map(move |index| [corner(index), corner(index + 1)])
}

/// How often a ring goes round a point, from the angles that its edges span.
pub fn ring_winding(ring: &[[f32; 2]], point: DVec2) -> i32 {
    let angle = |[a, b]: [DVec2; 2]| (a - point).perp_dot(b - point).atan2((a - point).dot(b - point));
    (ring_edges(ring).map(angle).sum::<f64>() / (2.0 * PI)).round() as i32
}

/// How often a closed surface wraps a point, from the solid angles that its faces span.
pub fn surface_winding(faces: &[Triangle], point: DVec3) -> i32 {
    let solid_angle = |face: &Triangle| {
        let [a, b, c] = face.map(|corner| (corner - point).normalize_or_zero());
        2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
    };
    (faces.iter().map(solid_angle).sum::<f64>() / (4.0 * PI)).round() as i32
}

#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        let nothing = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };
        points
            .into_iter()
            .fold(nothing, |Self { low, high }, point| Self { low: low.min(point), high: high.max(point) })
    }

    /// The room taken on the way to being moved by `way`.
    pub fn swept(self, way: DVec3) -> Self {
        Self { low: self.low.min(self.low + way), high: self.high.max(self.high + way) }
    }

    /// A lower bound of the distance, and 0 if they overlap.
    pub fn gap(self, other: Self) -> f64 {
        (self.low - other.high).max(other.low - self.high).max_element().max(0.0)
    }
}

#[test]
fn the_model_measures_known_distances() {
    let floor = [DVec3::ZERO, DVec3::X * 4.0, DVec3::Z * 4.0];
    let from_floor = |a: [f64; 3], b: [f64; 3]| triangle_distance(floor, [a, b, b].map(DVec3::from));
    assert_eq!(from_floor([1.0, 2.0, 1.0], [1.0, 3.0, 1.0]), 2.0, "over the face");
    assert_eq!(from_floor([1.0, -1.0, 1.0], [1.0, 3.0, 1.0]), 0.0, "through the face");
    assert_eq!(from_floor([2.0, -1.0, -3.0], [2.0, 1.0, -3.0]), 3.0, "across an edge");
    assert_eq!(from_floor([-9.0, 3.0, -4.0], [9.0, 3.0, -4.0]), 5.0, "along an edge");
    assert_eq!(from_floor([-3.0, 0.0, -4.0], [-3.0, 0.0, -4.0]), 5.0, "off a corner");
}
