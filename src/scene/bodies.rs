//! All bodies, and the list of those that changed since the last step.

use std::fmt::Display;
use std::ops::Index;

use glam::{Quat, Vec3};

use super::{Body, BodyDef, Part, Radii, State, Traits};
use crate::arena::{Arena, put};
use crate::check;
use crate::error::Result;
use crate::geometry::Pose;
use crate::handle::{Handle, Kind};
use crate::limits::MAX_BODIES;

/// What happened to one body since the last step.
#[derive(Clone, Copy)]
pub struct Change {
    pub body: u32,
    pub previous_position: Vec3,
    pub turned: bool,
    /// Its traits or shapes changed, or it is new or removed.
    pub edited: bool,
    pub teleported: bool,
    pub is_new: bool,
}

#[derive(Clone, Copy)]
struct Place {
    position: Vec3,
    /// Where the body's change is. It is out of date unless that entry names the body, so it is never cleared.
    change: u32,
}

impl Place {
    #[inline(always)]
    fn note_change(&mut self, body: u32, changes: &mut Vec<Change>) {
        if changes.get(self.change as usize).is_none_or(|change| change.body != body) {
            self.change = changes.len() as u32;
            let previous_position = self.position;
            changes.push(Change {
                body,
                previous_position,
                turned: false,
                edited: false,
                teleported: false,
                is_new: false,
            });
        }
    }
}

pub struct Bodies {
    arena: Arena<Body>,
    places: Vec<Place>,
    rotations: Vec<Quat>,
    changes: Vec<Change>,
    /// The bodies whose changes are edits, so that a step need not search all changes for them.
    edited: Vec<u32>,
}

impl Default for Bodies {
    fn default() -> Self {
        let arena = Arena::new(Kind::Body, MAX_BODIES);
        Self { arena, places: Vec::new(), rotations: Vec::new(), changes: Vec::new(), edited: Vec::new() }
    }
}

impl Bodies {
    pub fn create(&mut self, def: &BodyDef) -> Result<Handle> {
        let Pose { position, rotation } = Pose::checked(def.position, def.rotation)?;
        let traits =
            Traits { state: State::enabled_if(def.enabled), layer: check::body_layer(def.layer)?, tag: def.tag };
        Part::check_for_body(&def.parts)?;
        let handle = self.arena.insert(Body {
            user_data: def.user_data,
            parts: def.parts.as_slice().into(),
            radii: Radii::default(),
            traits,
            previous_traits: traits,
        })?;
        let slot = handle.slot();
        // A body that came and went since the last step has left its change to this one.
        let change = self.places.get(slot as usize).map_or(u32::MAX, |place| place.change);
        put(&mut self.places, slot, Place { position, change });
        put(&mut self.rotations, slot, rotation);
        self.edit(slot);
        self.change(slot).is_new = true;
        Ok(handle)
    }

    pub fn remove(&mut self, slot: u32) {
        self.edit(slot).traits.state = State::Removed;
        if self.change(slot).is_new {
            self.arena.release(slot);
        } else {
            self.arena.retire(slot);
        }
    }

    #[inline]
    pub fn find(&self, handle: Handle) -> Option<u32> {
        self.arena.find(handle)
    }

    pub fn slot(&self, argument: impl Display, handle: Handle) -> Result<u32> {
        self.arena.slot(argument, handle)
    }

    pub fn handle(&self, slot: u32) -> Handle {
        self.arena.handle(slot)
    }

    /// A change may name a slot that is empty.
    pub fn get(&self, slot: u32) -> Option<&Body> {
        self.arena.get(slot)
    }

    #[inline]
    pub fn handle_reader(&self) -> impl Fn(u32) -> Handle + Copy {
        self.arena.handle_reader()
    }

    #[inline]
    pub fn prefetch(&self, slot: u32) {
        self.arena.prefetch(slot);
    }

    pub fn slots(&self) -> usize {
        self.arena.slots()
    }

    pub fn iter(&self) -> impl Iterator<Item = (u32, &Body)> {
        self.arena.iter()
    }

    pub fn positions(&self) -> impl Iterator<Item = (Handle, Vec3)> {
        self.arena.live().map(|(handle, _)| (handle, self.position(handle.slot())))
    }

    #[inline]
    pub fn position(&self, slot: u32) -> Vec3 {
        self.places[slot as usize].position
    }

    /// As `position`, for tight loops: it keeps the array's bounds in registers.
    #[inline]
    pub fn position_reader(&self) -> impl Fn(u32) -> Vec3 {
        let places = self.places.as_slice();
        move |slot| places[slot as usize].position
    }

    pub fn pose(&self, slot: u32) -> Pose {
        Pose { position: self.position(slot), rotation: self.rotations[slot as usize] }
    }

    /// Applies entries for as long as they are good poses of bodies, and returns how many that were.
    pub fn set_poses(&mut self, handles: &[Handle], positions: &[[f32; 3]], rotations: Option<&[[f32; 4]]>) -> usize {
        let mut done = 0;
        // Runs start short, so that little is checked in vain when other things are mixed in.
        let mut run = 1;
        while done < handles.len() {
            let entries = done..handles.len().min(done + run);
            let (handles, positions) = (&handles[entries.clone()], &positions[entries.clone()]);
            let rotations = rotations.map(|rotations| &rotations[entries.clone()]);
            let good = check::good_positions(positions).min(rotations.map_or(usize::MAX, check::good_rotations));
            let moved = self.move_bodies(&handles[..good], positions);
            if let Some(rotations) = rotations {
                self.turn_bodies(&handles[..moved], rotations);
            }
            done += moved;
            if moved < entries.len() {
                break;
            }
            run = (run * 4).min(256);
        }
        done
    }

    /// Stops at the first handle that is not a body's, and returns how many came before it.
    #[inline(never)]
    fn move_bodies(&mut self, handles: &[Handle], positions: &[[f32; 3]]) -> usize {
        let count = self.arena.count_live(handles);
        let (places, changes) = (self.places.as_mut_slice(), &mut self.changes);
        for (handle, &position) in handles[..count].iter().zip(positions) {
            let place = &mut places[handle.slot() as usize];
            if place.position.to_array().map(f32::to_bits) != position.map(f32::to_bits) {
                place.note_change(handle.slot(), changes);
                place.position = position.into();
            }
        }
        count
    }

    #[inline(never)]
    fn turn_bodies(&mut self, handles: &[Handle], rotations: &[[f32; 4]]) {
        for (handle, &rotation) in handles.iter().zip(rotations) {
            let (slot, rotation) = (handle.slot(), Quat::from_array(rotation));
            if std::mem::replace(&mut self.rotations[slot as usize], rotation) != rotation {
                self.change(slot).turned = true;
            }
        }
    }

    pub fn set_user_data(&mut self, slot: u32, user_data: u64) {
        self.arena[slot].user_data = user_data;
    }

    pub fn edit(&mut self, slot: u32) -> &mut Body {
        if !std::mem::replace(&mut self.change(slot).edited, true) {
            self.edited.push(slot);
        }
        &mut self.arena[slot]
    }

    /// The body's entry in the list of changes, which is added if it has none.
    #[inline]
    pub fn change(&mut self, slot: u32) -> &mut Change {
        let place = &mut self.places[slot as usize];
        place.note_change(slot, &mut self.changes);
        &mut self.changes[place.change as usize]
    }

    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Radii are measured here, once, since a ragdoll's parts are posed one by one.
    pub fn begin_step(&mut self) {
        for &slot in &self.edited {
            if self.arena.get(slot).is_some() {
                self.arena[slot].measure();
            }
        }
    }

    pub fn end_step(&mut self) {
        self.changes.clear();
        for slot in self.edited.drain(..) {
            match self.arena.get(slot).map(|body| body.traits) {
                Some(Traits { state: State::Removed, .. }) => drop(self.arena.release(slot)),
                Some(traits) => self.arena[slot].previous_traits = traits,
                None => {}
            }
        }
    }

    pub fn shift_origin(&mut self, new_origin: Vec3) {
        self.places.iter_mut().for_each(|place| place.position -= new_origin);
        self.changes.iter_mut().for_each(|change| change.previous_position -= new_origin);
    }
}

impl Index<u32> for Bodies {
    type Output = Body;

    #[inline]
    fn index(&self, slot: u32) -> &Body {
        &self.arena[slot]
    }
}
