//! What all watchers share: a mode, a filter and occupants.

use area_triggers::{Filter, Handle, Mode};

use super::body::read_layer;
use super::failure::Result;
use super::node::{Fields, Node};
use super::script::Answer;
use super::stage::{Role, Stage};

pub fn read_mode(node: &Node) -> Result<Mode> {
    node.choice(&[("overlap", Mode::Overlap), ("pivot", Mode::Pivot)])
}

/// Reads a list of layers as a mask.
pub fn read_layers(node: &Node) -> Result<u32> {
    let layers = node.nullable(|list| list.list(read_layer))?;
    Ok(layers.map_or(u32::MAX, |layers| layers.iter().fold(0, |mask, layer| mask | 1 << layer)))
}

/// Says whether the fields held layers or tags.
pub fn read_filter(stage: &mut Stage, fields: &mut Fields, filter: &mut Filter) -> Result<bool> {
    let (layers, tags) = (fields.get("layers"), fields.get("tags"));
    if let Some(node) = &layers {
        filter.layers = read_layers(node)?;
    }
    if let Some(node) = &tags {
        filter.tags = node.nullable(|list| list.list(|tag| stage.tag(tag)))?.unwrap_or_default();
    }
    Ok(layers.is_some() || tags.is_some())
}

pub fn change_filter(stage: &mut Stage, fields: &mut Fields, watcher: Handle, filter: &mut Filter) -> Result<()> {
    if read_filter(stage, fields, filter)? {
        fields.node.blame(stage.world.set_filter(watcher, filter))?;
    }
    Ok(())
}

pub fn occupants(stage: &Stage, watcher: &Node, _: &mut Fields) -> Result<Answer> {
    let handle = stage.find_among(watcher, "a watcher", &[Role::Area, Role::Sensor])?;
    Ok(stage.sorted_names(watcher.blame(stage.world.occupants(handle))?))
}
