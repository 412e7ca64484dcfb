//! Flocks.

use super::guard::{Outcome, at_status, guard};
use super::pointer::{self, Def, Out};
use super::registry::change;
use super::types::{at_handle, at_vec3, at_world, flag};
use crate::{FlockDef, Handle};

/// How a flock steers. Fill it with `at_flock_def_init` first. Weights are from 0 to 1, per 1/50 s.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct at_flock_def {
    /// Set by the init function.
    pub size: u32,
    /// A member heeds only so many of its nearest neighbours; 0 is all. Default: 16.
    pub nearest: u32,
    /// An area to stay in, enabled or not. The default, 0, is none.
    pub area: at_handle,
    /// How far away a neighbour may be. Default: 5.
    pub radius: f32,
    /// Neighbours nearer than this push a member away. Default: 1.
    pub separation_radius: f32,
    /// The weight of moving towards the neighbours' mean position. Default: 0.01.
    pub cohesion: f32,
    /// The weight of matching their mean velocity. Default: 0.125.
    pub alignment: f32,
    /// The weight of moving away from those that are too near. Default: 0.25.
    pub separation: f32,
    /// In metres per second. Default: 1.
    pub min_speed: f32,
    /// Default: 5.
    pub max_speed: f32,
    /// A point to head for.
    pub goal: at_vec3,
    /// The default, 0, is no goal. 0.02 is a gentle pull.
    pub goal_weight: f32,
    /// The mask of occluder layers to avoid. Default: none.
    pub avoid_layers: u32,
    /// How far from an obstacle or the area's edge a member starts to turn. Default: 2.
    pub avoid_distance: f32,
    /// 1 to keep velocities in the XZ plane, as for a herd.
    pub flat: u32,
}

// SAFETY: plain numbers.
unsafe impl Def for at_flock_def {}

impl Default for at_flock_def {
    fn default() -> Self {
        let def = FlockDef::default();
        Self {
            size: size_of::<Self>() as u32,
            nearest: def.nearest,
            area: 0,
            radius: def.radius,
            separation_radius: def.separation_radius,
            cohesion: def.cohesion,
            alignment: def.alignment,
            separation: def.separation,
            min_speed: def.min_speed,
            max_speed: def.max_speed,
            goal: def.goal.into(),
            goal_weight: def.goal_weight,
            avoid_layers: def.avoid_layers,
            avoid_distance: def.avoid_distance,
            flat: def.flat.into(),
        }
    }
}

unsafe fn read_flock_def(def: *const at_flock_def) -> Outcome<FlockDef> {
    let def = unsafe { pointer::read_def(def) }?;
    Ok(FlockDef {
        nearest: def.nearest,
        area: (def.area != 0).then_some(Handle(def.area)),
        radius: def.radius,
        separation_radius: def.separation_radius,
        cohesion: def.cohesion,
        alignment: def.alignment,
        separation: def.separation,
        min_speed: def.min_speed,
        max_speed: def.max_speed,
        goal: def.goal.into(),
        goal_weight: def.goal_weight,
        avoid_layers: def.avoid_layers,
        avoid_distance: def.avoid_distance,
        flat: flag("flat", def.flat)?,
    })
}

/// Fills a definition with its defaults. Pass `sizeof(at_flock_def)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_flock_def_init(def: *mut at_flock_def, size: u32) -> at_status {
    guard(|| unsafe { pointer::init_def(def, size) })
}

/// Creates a flock. `at_thing_remove` removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_flock_create(
    world: at_world,
    def: *const at_flock_def,
    out_flock: *mut at_handle,
) -> at_status {
    change(world, |hosted| {
        let (def, out) = unsafe { (read_flock_def(def)?, Out::one("out_flock", out_flock)?) };
        out.set(hosted.world.create_flock(&def)?.0);
        Ok(())
    })
}

/// Changes how a flock steers. It is cheap enough for every step, as for a goal that moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_flock_configure(world: at_world, flock: at_handle, def: *const at_flock_def) -> at_status {
    change(world, |hosted| Ok(hosted.world.configure_flock(Handle(flock), &unsafe { read_flock_def(def) }?)?))
}

/// Replaces each member's velocity with a new one. The caller then moves it by that velocity times `elapsed_seconds`.
///
/// The members are the entries of the two arrays: append one to join, and swap the last one in to leave. A bad entry
/// is nobody's neighbour and gets a velocity of zero, the rest are steered, and the status is `AT_SKIPPED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_flock_step(
    world: at_world,
    flock: at_handle,
    elapsed_seconds: f32,
    positions: *const at_vec3,
    velocities: *mut at_vec3,
    count: u32,
) -> at_status {
    change(world, |hosted| unsafe {
        Ok(hosted.world.step_flock(
            Handle(flock),
            elapsed_seconds,
            pointer::array("positions", positions, count)?,
            pointer::array_mut("velocities", velocities, count)?,
        )?)
    })
}
