//! The `occluders` and `targets` lists.

use area_triggers::{Handle, OccluderDef, TargetDef};

use super::body::change_layer;
use super::failure::Result;
use super::node::Fields;
use super::shape;
use super::stage::{Kind, Role, Stage, State};

pub const OCCLUDER: Kind =
    Kind { list: "occluders", role: Role::Occluder, create: create_occluder, change: change_occluder, link: None };

pub const TARGET: Kind =
    Kind { list: "targets", role: Role::Target, create: create_target, change: change_target, link: None };

fn create_occluder(stage: &mut Stage, fields: &mut Fields, State { figure, .. }: &mut State) -> Result<Handle> {
    figure.read(fields)?;
    let mut def = OccluderDef::default();
    def.parts = shape::parts(&figure.shapes);
    (def.position, def.rotation, def.scale) = figure.placement();
    let occluder = fields.node.blame(stage.world.create_occluder(&def))?;
    change_layer(stage, fields, occluder)?;
    Ok(occluder)
}

fn change_occluder(stage: &mut Stage, fields: &mut Fields, occluder: Handle, state: &mut State) -> Result<()> {
    state.figure.change(&mut stage.world, fields, occluder)?;
    change_layer(stage, fields, occluder)
}

fn create_target(stage: &mut Stage, fields: &mut Fields, State { figure, .. }: &mut State) -> Result<Handle> {
    figure.read(fields)?;
    let mut def = TargetDef::default();
    def.parts = shape::parts(&figure.shapes);
    (def.position, def.rotation, def.scale) = figure.placement();
    fields.node.blame(stage.world.create_target(&def))
}

fn change_target(stage: &mut Stage, fields: &mut Fields, target: Handle, state: &mut State) -> Result<()> {
    state.figure.change(&mut stage.world, fields, target)
}
