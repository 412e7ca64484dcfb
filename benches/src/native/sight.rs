//! The C functions of occluders, targets and observers.

use super::{Handle, Part, Quat, Status, Vec3, functions};

pub const EVENT_SEEN: u32 = 3;
pub const EVENT_HIDDEN: u32 = 4;
pub const METHOD_EXACT: u32 = 0;
pub const METHOD_SAMPLED: u32 = 1;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct OccluderDef {
    pub size: u32,
    pub enabled: u32,
    pub user_data: u64,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub layer: u32,
    pub reserved: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct TargetDef {
    pub size: u32,
    pub enabled: u32,
    pub user_data: u64,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Frustum {
    pub projection: u32,
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
    pub far_distance: f32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct ObserverDef {
    pub size: u32,
    pub enabled: u32,
    pub user_data: u64,
    pub position: Vec3,
    pub rotation: Quat,
    pub frustum: Frustum,
    pub method: u32,
    pub spacing: f32,
    pub blockers: u32,
}

functions! {
    SightFunctions:
    at_occluder_def_init(*mut OccluderDef, u32) -> Status;
    at_target_def_init(*mut TargetDef, u32) -> Status;
    at_observer_def_init(*mut ObserverDef, u32) -> Status;
    at_shape_create_rect(u64, f32, f32, *mut Handle) -> Status;
    at_occluder_create(u64, *const OccluderDef, *const Part, u32, *mut Handle) -> Status;
    at_target_create(u64, *const TargetDef, *const Part, u32, *mut Handle) -> Status;
    at_observer_create(u64, *const ObserverDef, *mut Handle) -> Status;
    at_sight_step(u64, f32) -> Status;
}
