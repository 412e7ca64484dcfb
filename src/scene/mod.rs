//! Shapes, occluders and bodies, and the list of the bodies that changed since the last step.

mod bodies;
mod body;
mod figure;
mod occluders;
mod part;
mod shape;

pub use bodies::{Bodies, Change, Leash};
pub use body::{Body, BodyDef, Radii, Traits};
pub use figure::Figure;
pub use occluders::{Blocker, OccluderDef, Occluders};
pub use part::{Part, Role};
pub use shape::Shape;

/// The quaternion that does not turn.
pub const NO_ROTATION: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// Whether a thing takes part in steps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Enabled,
    Disabled,
    /// Kept only until the next step has given its Exits.
    Removed,
}

impl State {
    pub fn enabled_if(enabled: bool) -> Self {
        if enabled { Self::Enabled } else { Self::Disabled }
    }
}
