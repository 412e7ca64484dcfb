//! The `areas` list, and the questions about areas.

use area_triggers::{AreaDef, Handle};

use super::failure::Result;
use super::node::{Fields, Node};
use super::script::{Answer, decimal};
use super::stage::{Kind, Stage, State};
use super::{shape, watcher};

pub const KIND: Kind = Kind { list: "areas", noun: "area", is_watcher: true, create, change };

fn create(stage: &mut Stage, fields: &mut Fields, State { figure, filter }: &mut State) -> Result<Handle> {
    figure.shapes = shape::read_shapes(&fields.required("shapes")?)?;
    figure.read_pose(fields)?;
    figure.scale = fields.optional("scale", Node::vector)?.unwrap_or(figure.scale);
    watcher::read_filter(stage, fields, filter)?;

    let mut def = AreaDef::default();
    def.parts = shape::parts(&figure.shapes);
    def.position = figure.position.into();
    def.rotation = figure.rotation.into();
    def.scale = figure.scale.into();
    def.filter = filter.clone();
    def.mode = fields.optional("mode", watcher::read_mode)?.unwrap_or(def.mode);
    def.exit_margin = fields.optional("exit_margin", Node::number)?.unwrap_or(def.exit_margin);
    def.swept = fields.optional("swept", Node::flag)?.unwrap_or(def.swept);
    fields.node.blame(stage.world.create_area(&def))
}

fn change(stage: &mut Stage, fields: &mut Fields, area: Handle, State { figure, filter }: &mut State) -> Result<()> {
    figure.change_pose(&mut stage.world, fields, area)?;
    figure.change_scale(&mut stage.world, fields, area)?;
    figure.change_shapes(&mut stage.world, fields, area)?;
    watcher::change_filter(stage, fields, area, filter)
}

pub fn is_area(kind: &Kind) -> bool {
    kind.list == KIND.list
}

fn find(stage: &Stage, node: &Node) -> Result<Handle> {
    stage.find_kind(node, "an area", is_area)
}

pub fn visits(stage: &Stage, area: &Node, _: &mut Fields) -> Result<Answer> {
    Ok(vec![area.blame(stage.world.visits(find(stage, area)?))?.to_string()])
}

pub fn areas_at(stage: &Stage, point: &Node, _: &mut Fields) -> Result<Answer> {
    Ok(stage.sorted_names(point.blame(stage.world.areas_at(point.vector()?.into()))?))
}

pub fn distance(stage: &Stage, area: &Node, fields: &mut Fields) -> Result<Answer> {
    let (area, from) = (find(stage, area)?, fields.required("from")?);
    let closest = from.blame(stage.world.closest_point(area, from.vector()?.into()))?;
    Ok(vec![decimal(closest.distance)])
}
