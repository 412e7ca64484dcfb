//! The space that a thing takes up in the world, and whether two such regions are within some distance.

use std::rc::Rc;

use area_triggers::Part;
use glam::{DAffine3, DMat3, DVec3, Quat, Vec3};

use super::form::{Form, ModelShape};
use super::geometry::{Bounds, Triangle, swept_pairs, triangle_distance};

#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Placement {
    pub const IDENTITY: Self = Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    pub fn unscaled(self) -> DAffine3 {
        DAffine3::from_rotation_translation(self.rotation.as_dquat().normalize(), self.position.as_dvec3())
    }

    pub fn matrix(self) -> DAffine3 {
        self.unscaled() * DAffine3::from_scale(self.scale.as_dvec3())
    }
}

#[derive(Clone, Debug)]
pub struct ModelPart {
    pub shape: Rc<ModelShape>,
    pub placement: Placement,
}

pub fn library_parts(parts: &[ModelPart]) -> Vec<Part> {
    let convert = |ModelPart { shape, placement: Placement { position, rotation, scale } }: &ModelPart| {
        Part::new(shape.shape.clone()).at(position.to_array()).rotated(rotation.to_array()).scaled(scale.to_array())
    };
    parts.iter().map(convert).collect()
}

/// One part: all that is within `radius` of its faces or of what they enclose.
pub struct Solid {
    pub faces: Vec<(Triangle, Bounds)>,
    pub bounds: Bounds,
    pub radius: f64,
    /// With the matrix from the world into the shape's frame.
    interior: Option<(Rc<ModelShape>, DAffine3)>,
}

impl Solid {
    fn new(
        faces: impl IntoIterator<Item = Triangle>,
        radius: f64,
        interior: Option<(Rc<ModelShape>, DAffine3)>,
    ) -> Self {
        let faces: Vec<_> = faces.into_iter().map(|face| (face, Bounds::around(face))).collect();
        Self { bounds: Bounds::around(faces.iter().flat_map(|&(face, _)| face)), faces, radius, interior }
    }

    pub fn of_part(owner: Placement, ModelPart { shape, placement }: &ModelPart) -> Self {
        let matrix = owner.matrix() * placement.matrix();
        let [x, y, z] = DVec3::AXES.map(|axis| matrix.transform_vector3(axis).length());
        let center = matrix.translation;
        match shape.form {
            Form::Sphere { radius } => Self::new([[center; 3]], f64::from(radius) * x.max(y).max(z), None),
            Form::Capsule { radius, height } => {
                let radius = f64::from(radius) * x.max(z);
                let axis = placement.unscaled().transform_vector3(DVec3::Y) * owner.scale.signum().as_dvec3();
                let reach = owner.unscaled().transform_vector3(axis) * (f64::from(height) * y / 2.0 - radius).max(0.0);
                Self::new([[center - reach, center + reach, center + reach]], radius, None)
            }
            _ => {
                let faces = shape.faces.iter().map(|face| face.map(|corner| matrix.transform_point3(corner)));
                Self::new(faces, 0.0, Some((shape.clone(), matrix.inverse())))
            }
        }
    }

    fn moved(&self, by: DVec3) -> Self {
        let interior = self.interior.clone().map(|(shape, inward)| (shape, inward * DAffine3::from_translation(-by)));
        Self::new(self.faces.iter().map(|(face, _)| face.map(|corner| corner + by)), self.radius, interior)
    }

    pub fn faces_enclose(&self, point: DVec3) -> bool {
        let Some((shape, inward)) = &self.interior else { return false };
        self.bounds.gap(Bounds::around([point])) == 0.0 && shape.holds(inward.transform_point3(point))
    }

    /// If the surfaces do not meet, one solid can only touch the other by holding whole faces of it.
    fn holds_a_face_of(&self, other: &Self) -> bool {
        other.faces.iter().any(|(face, _)| self.faces_enclose(face[0]))
    }

    fn faces_meet(&self, reach: f64, mover: &Self) -> bool {
        let mut near = self.faces.iter().filter(|(_, room)| room.gap(mover.bounds) <= reach);
        near.any(|&(face, room)| {
            mover
                .faces
                .iter()
                .any(|&(other, bounds)| room.gap(bounds) <= reach && triangle_distance(face, other) <= reach)
        })
    }

    fn faces_meet_on_the_way(&self, reach: f64, mover: &Self, way: DVec3) -> bool {
        // Seen along the way, the bounds of a swept face are tight enough to rule out most pairs.
        let (right, up) = way.normalize().any_orthonormal_pair();
        let view = DMat3::from_cols(right, up, way.normalize()).transpose();
        let bounds_in_view = |face: Triangle| Bounds::around(face.map(|corner| view * corner));
        let swept: Vec<_> =
            mover.faces.iter().map(|&(face, _)| (face, bounds_in_view(face).swept(view * way))).collect();
        self.faces.iter().any(|&(face, _)| {
            let room = bounds_in_view(face);
            let near = swept.iter().filter(|(_, bounds)| room.gap(*bounds) <= reach);
            near.flat_map(|&(other, _)| swept_pairs(face, other, way)).any(|[a, b]| triangle_distance(a, b) <= reach)
        })
    }

    /// Whether `mover` comes within `distance` while it moves by `way`.
    fn is_within(&self, distance: f64, mover: &Self, way: DVec3) -> bool {
        let reach = distance + self.radius + mover.radius;
        if self.bounds.gap(mover.bounds.swept(way)) > reach {
            return false;
        }
        let meet = if way == DVec3::ZERO {
            self.faces_meet(reach, mover)
        } else {
            self.faces_meet_on_the_way(reach, mover, way)
        };
        meet || self.holds_a_face_of(mover) || mover.holds_a_face_of(self)
    }
}

pub struct Region {
    solids: Vec<Solid>,
    pub bounds: Bounds,
    largest_coordinate: f64,
}

impl Region {
    /// Without parts, it is the owner's position.
    pub fn new(owner: Placement, parts: &[ModelPart]) -> Self {
        let position = owner.position.as_dvec3();
        let mut solids: Vec<Solid> = parts.iter().map(|part| Solid::of_part(owner, part)).collect();
        if solids.is_empty() {
            solids.push(Solid::new([[position; 3]], 0.0, None));
        }
        let corners = |solid: &Solid| [solid.bounds.low - solid.radius, solid.bounds.high + solid.radius];
        let bounds = Bounds::around(solids.iter().flat_map(corners));
        let largest_coordinate = bounds.low.abs().max(bounds.high.abs()).max(position.abs()).max_element();
        Self { solids, bounds, largest_coordinate }
    }

    pub fn point(position: Vec3) -> Self {
        Self::new(Placement { position, ..Placement::IDENTITY }, &[])
    }

    pub fn tolerance(&self, other: &Self, way: DVec3) -> f64 {
        tolerance(self.largest_coordinate.max(other.largest_coordinate + way.abs().max_element()))
    }

    pub fn is_within(&self, distance: f64, mover: &Self, way: DVec3) -> bool {
        mover.solids.iter().any(|part| self.is_within_solid(distance, part, way))
    }

    pub fn holds(&self, point: Vec3) -> bool {
        self.is_within(0.0, &Self::point(point), DVec3::ZERO)
    }

    fn is_within_solid(&self, distance: f64, mover: &Solid, way: DVec3) -> bool {
        self.solids.iter().any(|solid| solid.is_within(distance, mover, way))
    }

    /// Like `is_within`, but `None` where the tolerance allows both answers.
    pub fn judge(&self, distance: f64, mover: &Self, way: DVec3) -> Option<bool> {
        let tolerance = self.tolerance(mover, way);
        if !self.is_within(distance + tolerance, mover, way) {
            return Some(false);
        }
        // Flat-sided solids have no distance below zero. They overlap clearly if no nudge parts them.
        let survives = |nudge: DVec3| {
            mover.solids.iter().any(|part| self.is_within_solid(distance, &part.moved(nudge * tolerance), way))
        };
        let is_clear = self.is_within(distance - tolerance, mover, way)
            || (self.is_within(distance, mover, way) && nudges().all(survives));
        is_clear.then_some(true)
    }
}

/// 0.1 mm plus four `f32` steps.
pub fn tolerance(largest_coordinate: f64) -> f64 {
    let largest = largest_coordinate as f32;
    1e-4 + 4.0 * f64::from(largest.next_up() - largest)
}

/// The corners of an icosahedron that just holds the unit ball.
fn nudges() -> impl Iterator<Item = DVec3> {
    const SHORT: f64 = 0.662;
    const LONG: f64 = 1.071;
    let rectangle = [(SHORT, LONG), (-SHORT, -LONG), (SHORT, -LONG), (-SHORT, LONG)];
    rectangle.into_iter().flat_map(|(a, b)| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]]).map(DVec3::from)
}
