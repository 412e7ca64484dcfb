//! The parts of a thing, with its pose and scale, made into one solid.

use glam::{DAffine3, Vec3};

use super::Part;
use super::part::{Role, solid};
use crate::check;
use crate::error::Result;
use crate::geometry::{Pose, Solid};
use crate::index::Bounds;

/// A moving figure's box in a tree is made to last about this many moves.
const MOVES_PER_BOX: f32 = 8.0;

pub struct Figure {
    /// From the world to the frame of the solid.
    pub to_frame: DAffine3,
    pub solid: Solid,
    pose: Pose,
    scale: Vec3,
    parts: Box<[Part]>,
    role: Role,
}

impl Figure {
    pub fn new(role: Role, position: [f32; 3], rotation: [f32; 4], scale: [f32; 3], parts: &[Part]) -> Result<Self> {
        let (pose, scale) = (Pose::checked(position, rotation)?, check::scale("scale", scale)?);
        Ok(Self {
            to_frame: pose.inverse_matrix(),
            solid: solid(role, parts, scale)?,
            pose,
            scale,
            parts: parts.into(),
            role,
        })
    }

    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Returns the slack that the figure's box deserves, if it goes on moving like this.
    pub fn set_pose(&mut self, pose: Pose) -> f64 {
        let moves = f64::from(MOVES_PER_BOX * self.pose.position.distance(pose.position));
        (self.pose, self.to_frame) = (pose, pose.inverse_matrix());
        let size = self.solid.bounds.size().max_element();
        moves.clamp(size / 64.0, size / 8.0)
    }

    pub fn shift_origin(&mut self, new_origin: Vec3) {
        self.set_pose(Pose { position: self.pose.position - new_origin, ..self.pose });
    }

    pub fn scale(&self) -> Vec3 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: Vec3) -> Result<()> {
        (self.solid, self.scale) = (solid(self.role, &self.parts, scale)?, scale);
        Ok(())
    }

    pub fn set_parts(&mut self, parts: &[Part]) -> Result<()> {
        (self.solid, self.parts) = (solid(self.role, parts, self.scale)?, parts.into());
        Ok(())
    }

    pub fn bounds(&self) -> Bounds {
        self.solid.bounds.transformed(&self.pose.matrix())
    }
}
