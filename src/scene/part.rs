//! Shapes placed in the frame of a thing.

use glam::{DAffine3, DVec3, Quat, Vec3};

use super::{NO_ROTATION, Shape};
use crate::check;
use crate::error::{Entry, Error, Result};
use crate::geometry::{Convex, Geometry, Piece, Solid, normalized};
use crate::index::Bounds;
use crate::limits::{MAX_LENGTH, MAX_PARTS};

/// A shape that is scaled, then turned, then moved, in the frame of the thing that has it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// The shape.
    pub shape: Shape,
    /// Where the shape's origin is.
    pub position: [f32; 3],
    /// A quaternion, as x, y, z, w.
    pub rotation: [f32; 4],
    /// May be uneven or negative. Spheres and capsules stay round.
    pub scale: [f32; 3],
}

impl Part {
    /// The shape as it is.
    pub fn new(shape: Shape) -> Self {
        Self { shape, position: [0.0; 3], rotation: NO_ROTATION, scale: [1.0; 3] }
    }

    /// Sets the position.
    #[must_use]
    pub fn at(self, position: [f32; 3]) -> Self {
        Self { position, ..self }
    }

    /// Sets the rotation.
    #[must_use]
    pub fn rotated(self, rotation: [f32; 4]) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the scale.
    #[must_use]
    pub fn scaled(self, scale: [f32; 3]) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn matrix(&self) -> DAffine3 {
        let (scale, position) = (Vec3::from(self.scale).as_dvec3(), Vec3::from(self.position).as_dvec3());
        DAffine3::from_scale_rotation_translation(scale, normalized(Quat::from_array(self.rotation)), position)
    }

    /// Refuses what a body cannot have.
    pub(crate) fn check_convex(parts: &[Self]) -> Result<()> {
        check_numbers(parts)?;
        parts.iter().enumerate().try_for_each(|(index, part)| match Convex::new(&part.shape.0, &part.matrix()) {
            Some(convex) => check_size(index, convex.bounds()),
            None => {
                let cause =
                    format_args!("a body takes boxes, spheres, capsules and hulls, not a {}", part.shape.name());
                Err(Error::invalid(Entry("parts", index), cause))
            }
        })
    }

    fn piece(&self, owner_scale: DVec3) -> Piece {
        let own = self.matrix();
        let mut matrix = DAffine3::from_scale(owner_scale) * own;
        if let Geometry::Capsule { .. } = self.shape.0 {
            // An uneven scale stretches a capsule but does not tilt it.
            let axis = own.matrix3.y_axis.normalize() * owner_scale.signum();
            matrix.matrix3.y_axis = axis * matrix.matrix3.y_axis.length();
        }
        Piece::new(self.shape.0.clone(), matrix)
    }
}

/// The union of parts under their owner's scale. Refuses what an area cannot have.
pub fn solid(parts: &[Part], scale: Vec3) -> Result<Solid> {
    check_numbers(parts)?;
    if parts.is_empty() {
        return Err(Error::invalid("parts", "an area needs at least one shape"));
    }
    let piece = |(index, part): (usize, &Part)| {
        if let Geometry::Mesh(mesh) = &part.shape.0
            && let Some([a, b]) = mesh.open_edge()
        {
            let cause = format_args!("an area's mesh must be closed, but its edge from {a} to {b} has no neighbour");
            return Err(Error::invalid(Entry("parts", index), cause));
        }
        let piece = part.piece(scale.as_dvec3());
        check_size(index, piece.bounds).map(|()| piece)
    };
    Ok(Solid::new(parts.iter().enumerate().map(piece).collect::<Result<_>>()?))
}

fn check_numbers(parts: &[Part]) -> Result<()> {
    check::count("parts", parts.len(), MAX_PARTS)?;
    for (index, part) in parts.iter().enumerate() {
        check::position(format_args!("parts[{index}].position"), part.position)?;
        check::rotation(format_args!("parts[{index}].rotation"), part.rotation)?;
        check::scale(format_args!("parts[{index}].scale"), part.scale)?;
    }
    Ok(())
}

fn check_size(index: usize, bounds: Bounds) -> Result<()> {
    let extent = bounds.extent().max_element() as f32;
    if extent > MAX_LENGTH {
        let cause = format_args!("once placed and scaled it reaches {extent:e} m, past the limit of {MAX_LENGTH:e} m");
        return Err(Error::limit(Entry("parts", index), cause));
    }
    Ok(())
}
