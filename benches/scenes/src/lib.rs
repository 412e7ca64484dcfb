//! Seeded scenes as plain data, so that every library under test gets the same input.
//!
//! Units are metres and radians, Y is up, and quaternions are x, y, z, w.

mod movers;
mod random;
pub mod rivers;

pub use movers::Movers;

/// Something that changes between steps, in the same way on every run.
pub trait Scene {
    /// Moves the scene on by one step.
    fn advance(&mut self);
}
