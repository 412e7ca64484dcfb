//! Random shapes and placements, with a fair share of the awkward ones: flat, mirrored, aligned and self-crossing.

use std::f32::consts::{FRAC_PI_2, TAU};
use std::ops::Range;
use std::rc::Rc;

use glam::{EulerRot, Quat, Vec2, Vec3};

use super::form::{Form, ModelShape, Ring};
use super::geometry::Bounds;
use super::region::{ModelPart, Placement};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Point,
    Sphere,
    Capsule,
    Box,
    Hull,
    Prism,
    Mesh,
    /// Several parts.
    Union,
}

const SINGLE_KINDS: [Kind; 6] = [Kind::Sphere, Kind::Capsule, Kind::Box, Kind::Hull, Kind::Prism, Kind::Mesh];
pub const AREA_KINDS: [Kind; 7] =
    [Kind::Sphere, Kind::Capsule, Kind::Box, Kind::Hull, Kind::Prism, Kind::Mesh, Kind::Union];
pub const BODY_KINDS: [Kind; 6] = [Kind::Point, Kind::Sphere, Kind::Capsule, Kind::Box, Kind::Hull, Kind::Union];

#[derive(Clone)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn index(&mut self, range: Range<usize>) -> usize {
        self.0.usize(range)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.0.f32() < probability
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.index(0..choices.len())]
    }

    pub fn number(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.0.f32()
    }

    /// Each power of ten in the range is as likely as the next.
    pub fn magnitude(&mut self, range: Range<f32>) -> f32 {
        self.number(range.start.ln()..range.end.ln()).exp()
    }

    pub fn vector(&mut self, reach: f32) -> Vec3 {
        Vec3::from([(); 3].map(|()| self.number(-reach..reach)))
    }

    pub fn point_in(&mut self, Bounds { low, high }: Bounds) -> Vec3 {
        (low + (high - low) * (self.vector(0.5) + 0.5).as_dvec3()).as_vec3()
    }

    pub fn direction(&mut self) -> Vec3 {
        if self.chance(0.2) { self.pick(&Vec3::AXES) * self.pick(&[-1.0, 1.0]) } else { self.vector(1.0).normalize() }
    }

    /// The middle of a scene: mostly the origin, sometimes far from it.
    pub fn site(&mut self) -> Vec3 {
        self.vector(1.0) * self.pick(&[0.0, 0.0, 0.0, 100.0, 2_000.0, 30_000.0])
    }

    pub fn rotation(&mut self) -> Quat {
        match self.index(0..8) {
            0 | 1 => Quat::IDENTITY,
            2 => Quat::from_rotation_y(self.number(0.0..TAU)),
            3 => {
                let [x, y, z] = [(); 3].map(|()| self.index(0..4) as f32 * FRAC_PI_2);
                Quat::from_euler(EulerRot::XYZ, x, y, z)
            }
            4 => Quat::from_axis_angle(self.direction(), self.magnitude(1e-5..0.1)),
            _ => Quat::from_axis_angle(self.vector(1.0).normalize(), self.number(0.0..TAU)),
        }
    }

    pub fn scale(&mut self) -> Vec3 {
        let size = match self.index(0..4) {
            0 => return Vec3::ONE,
            1 => Vec3::splat(self.magnitude(0.5..2.0)),
            _ => Vec3::from([(); 3].map(|()| self.magnitude(0.4..2.5))),
        };
        size * Vec3::from([(); 3].map(|()| self.pick(&[1.0, 1.0, -1.0])))
    }

    pub fn area_parts(&mut self, kind: Kind, size: f32) -> Vec<ModelPart> {
        self.parts(kind, &SINGLE_KINDS, size)
    }

    pub fn body_parts(&mut self, kind: Kind, size: f32) -> Vec<ModelPart> {
        self.parts(kind, &SINGLE_KINDS[..4], size)
    }

    fn parts(&mut self, kind: Kind, allowed: &[Kind], size: f32) -> Vec<ModelPart> {
        let kinds = match kind {
            Kind::Point => Vec::new(),
            Kind::Union => (0..self.index(2..5)).map(|_| self.pick(allowed)).collect(),
            single => vec![single],
        };
        let part = |single: Kind| {
            let placement = if kind != Kind::Union && self.chance(0.4) {
                Placement::IDENTITY
            } else {
                Placement { position: self.vector(size), rotation: self.rotation(), scale: self.scale() }
            };
            ModelPart { shape: self.shape(single, size), placement }
        };
        kinds.into_iter().map(part).collect()
    }

    /// A shape that reaches about `size` from its origin.
    fn shape(&mut self, kind: Kind, size: f32) -> Rc<ModelShape> {
        loop {
            let form = match kind {
                Kind::Sphere => Form::Sphere { radius: self.length(size) },
                Kind::Capsule => Form::Capsule { radius: self.length(size / 2.0), height: self.length(3.0 * size) },
                Kind::Box => Form::Box { size: [(); 3].map(|()| self.length(2.0 * size)) },
                Kind::Hull => self.hull(size),
                Kind::Prism if self.chance(0.3) => self.grid_prism(2_f32.powf((size / 3.0).log2().round())),
                Kind::Prism => self.prism(size),
                Kind::Mesh => self.mesh(size),
                Kind::Point | Kind::Union => unreachable!("{kind:?} is not one shape"),
            };
            if let Some(shape) = ModelShape::new(form) {
                return Rc::new(shape);
            }
        }
    }

    fn length(&mut self, greatest: f32) -> f32 {
        match self.index(0..24) {
            0 => 0.0,
            1 => greatest * self.magnitude(1e-4..0.1),
            _ => greatest * self.number(0.2..1.0),
        }
    }

    fn hull(&mut self, size: f32) -> Form {
        let extent = Vec3::from([(); 3].map(|()| self.length(1.5 * size)));
        // On a grid, many points repeat or share a line or a plane.
        let on_grid = self.chance(0.25);
        let count = self.index(4..11);
        let mut point = || if on_grid { self.vector(1.5).round() } else { self.vector(1.0) };
        Form::Hull { points: (0..count).map(|_| (point() * extent).into()).collect() }
    }

    fn prism(&mut self, size: f32) -> Form {
        let outline = self.ring(Vec2::ZERO, 1.3 * size, 3..12);
        let mut holes = Vec::new();
        for _ in 0..self.index(0..3) {
            let center = self.vector(0.8 * size).truncate();
            holes.push(self.ring(center, 0.6 * size, 3..6));
        }
        let bottom = self.number(-size..size) / 2.0;
        Form::Prism { outline, holes, bottom, top: bottom + self.length(1.5 * size) * self.pick(&[1.0, -1.0]) }
    }

    /// Corners on a small grid, so that edges overlap, double back and meet at corners, and holes touch the outline.
    pub fn grid_prism(&mut self, cell: f32) -> Form {
        let hole_count = self.index(0..3);
        let mut ring = |corners: Range<usize>| -> Ring {
            (0..self.index(corners)).map(|_| (self.vector(3.5).truncate().round() * cell).into()).collect()
        };
        Form::Prism {
            outline: ring(3..10),
            holes: (0..hole_count).map(|_| ring(3..5)).collect(),
            bottom: -cell,
            top: cell,
        }
    }

    /// A star, a loop that goes round twice, or a scribble; either way round, and perhaps closed.
    fn ring(&mut self, center: Vec2, radius: f32, corners: Range<usize>) -> Ring {
        let count = self.index(corners);
        let (turns, disorder) = self.pick(&[(1.0, 0.9), (-1.0, 0.9), (2.0, 0.5), (-2.0, 0.5), (1.0, 12.0)]);
        let corner = |index: usize| {
            let angle = (index as f32 + self.number(0.0..disorder)) / count as f32 * turns * TAU;
            (center + Vec2::from_angle(angle) * radius * self.number(0.3..1.0)).into()
        };
        let mut ring: Ring = (0..count).map(corner).collect();
        if self.chance(0.3) {
            ring.push(ring[0]);
        }
        ring
    }

    /// One or two shells, which may overlap or nest, each facing in or out.
    fn mesh(&mut self, size: f32) -> Form {
        let (mut vertices, mut triangles) = (Vec::<[f32; 3]>::new(), Vec::<[u32; 3]>::new());
        for scale in [size, 0.6 * size].into_iter().take(self.pick(&[1, 1, 2])) {
            let (points, faces) = if self.chance(0.5) { self.torus() } else { self.lump() };
            let (first, center, inside_out) = (vertices.len() as u32, self.vector(size - scale), self.chance(0.3));
            let wound = faces.into_iter().map(|[a, b, c]| if inside_out { [a, c, b] } else { [a, b, c] });
            triangles.extend(wound.map(|face| face.map(|index| first + index)));
            vertices.extend(points.into_iter().map(|point| (center + point * scale).to_array()));
        }
        if self.chance(0.3) {
            // As exporters write flat shading: no two triangles share a vertex until they are welded.
            vertices = triangles.iter().flatten().map(|&index| vertices[index as usize]).collect();
            triangles = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
        }
        Form::Mesh { vertices, triangles, scrambled: self.chance(0.2) }
    }

    fn torus(&mut self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (around, across) = (self.index(4..7) as u32, self.index(3..5) as u32);
        let index = |i: u32, j: u32| i % around * across + j % across;
        let (mut points, mut faces) = (Vec::new(), Vec::new());
        for (i, j) in (0..around).flat_map(|i| (0..across).map(move |j| (i, j))) {
            let section = Vec2::X + Vec2::from_angle(j as f32 / across as f32 * TAU) * self.number(0.35..0.55);
            points.push(Quat::from_rotation_y(i as f32 / around as f32 * TAU) * section.extend(0.0));
            let [a, b, c, d] = [index(i, j), index(i + 1, j), index(i + 1, j + 1), index(i, j + 1)];
            faces.extend([[a, b, c], [a, c, d]]);
        }
        (points, faces)
    }

    /// Two pyramids on one star-shaped base.
    fn lump(&mut self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let count = self.index(3..9) as u32;
        let rim = (0..count).map(|i| Quat::from_rotation_y(i as f32 / count as f32 * TAU) * Vec3::X);
        let points = rim.chain([Vec3::Y, Vec3::NEG_Y]).map(|direction| direction * self.number(0.4..1.4)).collect();
        let faces = (0..count).flat_map(|i| [[i, (i + 1) % count, count], [(i + 1) % count, i, count + 1]]);
        (points, faces.collect())
    }
}
