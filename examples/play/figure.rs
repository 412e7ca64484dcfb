//! A thing's pose, scale and shapes.

use area_triggers::{Handle, World};
use glam::{Quat, Vec3};

use super::failure::Result;
use super::node::{Fields, Node};
use super::shape::{self, Shapes};

/// The space that a thing takes up.
#[derive(Clone)]
pub struct Figure {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub shapes: Shapes,
}

impl Default for Figure {
    fn default() -> Self {
        Self { position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE, shapes: Shapes::default() }
    }
}

impl Figure {
    /// The position, rotation and scale, as a definition takes them.
    pub fn placement(&self) -> ([f32; 3], [f32; 4], [f32; 3]) {
        (self.position.into(), self.rotation.into(), self.scale.into())
    }

    /// Reads all of a new thing that needs shapes and has a scale.
    pub fn read(&mut self, fields: &mut Fields) -> Result<()> {
        self.shapes = shape::read_shapes(&fields.required("shapes")?)?;
        self.read_pose(fields)?;
        self.scale = fields.optional("scale", Node::vector)?.unwrap_or(self.scale);
        Ok(())
    }

    pub fn change(&mut self, world: &mut World, fields: &mut Fields, thing: Handle) -> Result<()> {
        self.change_pose(world, fields, thing)?;
        self.change_scale(world, fields, thing)?;
        self.change_shapes(world, fields, thing)
    }

    /// Says whether the fields held a position or a rotation.
    pub fn read_pose(&mut self, fields: &mut Fields) -> Result<bool> {
        let position = fields.optional("position", Node::vector)?;
        let rotation = fields.optional("rotation", Node::rotation)?;
        self.position = position.unwrap_or(self.position);
        self.rotation = rotation.unwrap_or(self.rotation);
        Ok(position.is_some() || rotation.is_some())
    }

    pub fn change_pose(&mut self, world: &mut World, fields: &mut Fields, thing: Handle) -> Result<()> {
        if self.read_pose(fields)? {
            fields.node.blame(world.set_poses(&[thing], &[self.position.into()], Some(&[self.rotation.into()])))?;
        }
        Ok(())
    }

    fn change_scale(&mut self, world: &mut World, fields: &mut Fields, thing: Handle) -> Result<()> {
        let Some(node) = fields.get("scale") else { return Ok(()) };
        self.scale = node.vector()?;
        node.blame(world.set_scale(thing, self.scale.into()))
    }

    pub fn change_shapes(&mut self, world: &mut World, fields: &mut Fields, thing: Handle) -> Result<()> {
        let Some(node) = fields.get("shapes") else { return Ok(()) };
        self.shapes = shape::read_shapes(&node)?;
        node.blame(world.set_parts(thing, &shape::parts(&self.shapes)))
    }
}
