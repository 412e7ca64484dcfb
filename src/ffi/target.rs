//! Targets.

use super::guard::{at_status, guard};
use super::pointer::{self, Def, Out};
use super::registry::change;
use super::shape::at_part;
use super::types::{at_handle, at_quat, at_vec3, at_world, flag};
use crate::TargetDef;

/// How to create a target. Fill it with `at_target_def_init` first.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct at_target_def {
    /// Set by the init function.
    pub size: u32,
    /// Default: 1.
    pub enabled: u32,
    /// Comes back in the target's events and lines.
    pub user_data: u64,
    pub position: at_vec3,
    pub rotation: at_quat,
    /// May be uneven or negative.
    pub scale: at_vec3,
}

// SAFETY: plain numbers.
unsafe impl Def for at_target_def {}

impl Default for at_target_def {
    fn default() -> Self {
        let TargetDef { enabled, user_data, position, rotation, scale, .. } = TargetDef::default();
        let (position, rotation, scale) = (position.into(), rotation.into(), scale.into());
        Self { size: size_of::<Self>() as u32, enabled: enabled.into(), user_data, position, rotation, scale }
    }
}

/// Fills a definition with its defaults. Pass `sizeof(at_target_def)`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_target_def_init(def: *mut at_target_def, size: u32) -> at_status {
    guard(|| unsafe { pointer::init_def(def, size) })
}

/// Creates a target: one or more rects or boxes that can be seen. It blocks nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn at_target_create(
    world: at_world,
    def: *const at_target_def,
    parts: *const at_part,
    part_count: u32,
    out_target: *mut at_handle,
) -> at_status {
    change(world, |hosted| {
        let (def, out) = unsafe { (pointer::read_def(def)?, Out::one("out_target", out_target)?) };
        let def = TargetDef {
            enabled: flag("enabled", def.enabled)?,
            user_data: def.user_data,
            position: def.position.into(),
            rotation: def.rotation.into(),
            scale: def.scale.into(),
            parts: unsafe { hosted.parts(parts, part_count) }?,
        };
        out.set(hosted.world.create_target(&def)?.0);
        Ok(())
    })
}
