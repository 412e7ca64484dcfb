//! A world and the names of the things in it. What all kinds of thing share is read here.

use std::collections::HashMap;

use area_triggers::{Filter, Handle, World};
use glam::{Quat, Vec3};

use super::failure::Result;
use super::node::{Fields, Node};
use super::shape::{self, Shapes};
use super::{area, body};

/// In the order of creation: a kind may refer to things of the kinds before it.
const KINDS: &[&Kind] = &[&area::KIND, &body::KIND];

/// One of a scene's lists, and how its things are read.
pub struct Kind {
    pub list: &'static str,
    pub noun: &'static str,
    pub is_watcher: bool,
    /// Reads an entry of the list, but for `name` and `enabled`, and creates the thing.
    pub create: fn(&mut Stage, &mut Fields, &mut State) -> Result<Handle>,
    /// Reads an entry of `set`, but for `enabled`, and changes the thing.
    pub change: fn(&mut Stage, &mut Fields, Handle, &mut State) -> Result<()>,
}

pub struct Thing {
    pub kind: &'static Kind,
    pub name: String,
    pub handle: Handle,
    pub state: State,
}

/// What was last given to the library. A step may set half of a pose or of a filter, and the picture draws from it.
#[derive(Clone, Default)]
pub struct State {
    pub figure: Figure,
    pub filter: Filter,
}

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

    pub fn change_scale(&mut self, world: &mut World, fields: &mut Fields, thing: Handle) -> Result<()> {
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

pub struct Stage {
    pub world: World,
    /// Removed things stay, since their Exits are still to be printed.
    things: HashMap<Handle, Thing>,
    names: HashMap<String, Handle>,
    tags: HashMap<String, u32>,
}

impl Stage {
    pub fn new(world: World) -> Self {
        Self { world, things: HashMap::new(), names: HashMap::new(), tags: HashMap::new() }
    }

    pub fn thing(&self, handle: Handle) -> &Thing {
        &self.things[&handle]
    }

    /// The things that have not been removed, in no order.
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.names.values().map(|&handle| self.thing(handle))
    }

    pub fn sorted_names(&self, handles: impl IntoIterator<Item = Handle>) -> Vec<String> {
        let mut names: Vec<_> = handles.into_iter().map(|handle| self.thing(handle).name.clone()).collect();
        names.sort_unstable();
        names
    }

    /// The thing that a string names.
    pub fn find(&self, node: &Node) -> Result<Handle> {
        self.find_name(node.text()?, node)
    }

    /// Like `find`, for a thing of the kinds that fit, which a refusal describes as `wanted`.
    pub fn find_kind(&self, node: &Node, wanted: &str, fits: fn(&Kind) -> bool) -> Result<Handle> {
        let Thing { kind, name, handle, .. } = self.thing(self.find(node)?);
        if fits(kind) {
            Ok(*handle)
        } else {
            Err(node.refuse(format!("expected {wanted}, found {} {name:?}", kind.noun)))
        }
    }

    /// The library's number for a tag. 0 is left for bodies without one.
    pub fn tag(&mut self, node: &Node) -> Result<u32> {
        let next = self.tags.len() as u32 + 1;
        Ok(*self.tags.entry(node.text()?.to_owned()).or_insert(next))
    }

    /// Creates the things of all the lists among the fields.
    pub fn add(&mut self, lists: &mut Fields) -> Result<()> {
        for kind in KINDS {
            lists.optional(kind.list, |list| list.list(|entry| entry.object(|fields| self.create(kind, fields))))?;
        }
        Ok(())
    }

    pub fn change(&mut self, name: &str, node: &Node) -> Result<()> {
        let handle = self.find_name(name, node)?;
        let Thing { kind, state, .. } = self.thing(handle);
        let (kind, mut state) = (*kind, state.clone());
        node.object(|fields| {
            fields.belong_to(kind.noun, name);
            (kind.change)(self, fields, handle, &mut state)?;
            self.change_enabled(fields, handle)
        })?;
        self.things.entry(handle).and_modify(|thing| thing.state = state);
        Ok(())
    }

    pub fn remove(&mut self, node: &Node) -> Result<()> {
        let handle = self.find(node)?;
        self.names.remove(node.text()?);
        node.blame(self.world.remove(handle))
    }

    fn create(&mut self, kind: &'static Kind, fields: &mut Fields) -> Result<()> {
        let name = self.new_name(&fields.required("name")?)?;
        fields.belong_to(kind.noun, &name);
        let mut state = State::default();
        let handle = (kind.create)(self, fields, &mut state)?;
        self.names.insert(name.clone(), handle);
        self.things.insert(handle, Thing { kind, name, handle, state });
        self.change_enabled(fields, handle)
    }

    fn change_enabled(&mut self, fields: &mut Fields, thing: Handle) -> Result<()> {
        let Some(node) = fields.get("enabled") else { return Ok(()) };
        node.blame(self.world.set_enabled(thing, node.flag()?))
    }

    fn new_name(&self, node: &Node) -> Result<String> {
        let name = node.text()?;
        if name.is_empty() || name.contains(char::is_control) {
            return Err(node.refuse(format!("a name cannot be empty or hold control characters, found {name:?}")));
        }
        match self.names.get(name) {
            Some(&other) => Err(node.refuse(format!("{} {name:?} has this name already", self.thing(other).kind.noun))),
            None => Ok(name.to_owned()),
        }
    }

    fn find_name(&self, name: &str, place: &Node) -> Result<Handle> {
        self.names.get(name).copied().ok_or_else(|| {
            if self.things.values().any(|thing| thing.name == name) {
                place.refuse(format!("{name:?} has been removed"))
            } else {
                place.refuse(format!("nothing is named {name:?}"))
            }
        })
    }
}
