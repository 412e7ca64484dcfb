//! Occluders.

use super::guard::{at_status, guard};
use super::pointer::{self, Def, Out};
use super::registry::change;
use super::shape::at_part;
use super::types::{at_handle, at_quat, at_vec3, at_world, flag, reserved};
use crate::OccluderDef;

/// How to create an occluder. Fill it with `at_occluder_def_init` first.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct at_occluder_def {
    /// Set by the init function.
    pub size: u32,
    /// Default: 1.
    pub enabled: u32,
    pub user_data: u64,
    pub position: at_vec3,
    pub rotation: at_quat,
    /// May be uneven or negative.
    pub scale: at_vec3,
    /// 0 to 31.
    pub layer: u32,
    /// Must be 0.
    pub reserved: u32,
}

// SAFETY: plain numbers.
unsafe impl Def for at_occluder_def {}

impl Default for at_occluder_def {
    fn default() -> Self {
        let OccluderDef { enabled, user_data, position, rotation, scale, layer, .. } = OccluderDef::default();
        let (position, rotation, scale) = (position.into(), rotation.into(), scale.into());
        Self {
            size: size_of::<Self>() as u32,
            enabled: enabled.into(),
            user_data,
            position,
            rotation,
            scale,
            layer,
            reserved: 0,
        }
    }
}

/// Fills a definition with its defaults. Pass `sizeof(at_occluder_def)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_occluder_def_init(def: *mut at_occluder_def, size: u32) -> at_status {
    guard(|| unsafe { pointer::init_def(def, size) })
}

/// Creates an occluder: one or more parts, of any shape but a rect, that block sight. Both sides of a mesh block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_occluder_create(
    world: at_world,
    def: *const at_occluder_def,
    parts: *const at_part,
    part_count: u32,
    out_occluder: *mut at_handle,
) -> at_status {
    change(world, |hosted| {
        let (def, out) = unsafe { (pointer::read_def(def)?, Out::one("out_occluder", out_occluder)?) };
        reserved(def.reserved)?;
        let def = OccluderDef {
            enabled: flag("enabled", def.enabled)?,
            user_data: def.user_data,
            position: def.position.into(),
            rotation: def.rotation.into(),
            scale: def.scale.into(),
            parts: unsafe { hosted.parts(parts, part_count) }?,
            layer: def.layer,
        };
        out.set(hosted.world.create_occluder(&def)?.0);
        Ok(())
    })
}
