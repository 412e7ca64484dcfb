//! Tells a game who is inside: concave areas with exactly one Enter and one Exit.
//!
//! Units and axes are Unity's: metres, Y up, +Z forward, and quaternions as x, y, z, w.
//!
//! ```
//! use area_triggers::{AreaDef, BodyDef, EventKind, Part, Shape, World, WorldDef};
//!
//! let mut world = World::new(&WorldDef::default())?;
//!
//! let outline = [[0.0, 0.0], [8.0, 0.0], [8.0, 2.0], [2.0, 2.0], [2.0, 8.0], [0.0, 8.0]];
//! let mut pond = AreaDef::default();
//! pond.parts = vec![Part::new(Shape::new_prism(&outline, &[], 0.0, 3.0)?)];
//! let pond = world.create_area(&pond)?;
//!
//! let mut ball = BodyDef::default();
//! ball.parts = vec![Part::new(Shape::new_sphere(0.5)?)];
//! let ball = world.create_body(&ball)?;
//!
//! world.set_poses(&[ball], &[[1.0, 1.0, 5.0]], None)?;
//! world.step()?;
//! let events: Vec<_> = world.poll_events().map(|event| (event.kind, event.subject, event.object)).collect();
//! assert_eq!(events, [(EventKind::Enter, pond, ball)]);
//! # Ok::<(), area_triggers::Error>(())
//! ```

// Each group uses only the groups above it.
mod arena;
mod bits;
mod check;
mod error;
mod event;
mod filter;
mod handle;
mod limits;
mod prefetch;
mod workers;

mod index;

mod geometry;

mod scene;

mod occupancy;

mod presence;
mod proximity;
mod sight;

mod flock;
mod room;

mod world;

/// The C functions, for this project's own tests. They are no part of the Rust API.
#[doc(hidden)]
pub mod ffi;

pub use error::{Error, ErrorKind, Result};
pub use event::{Event, EventKind, ExitReason};
pub use filter::{Filter, NO_LAYER};
pub use flock::FlockDef;
pub use handle::Handle;
pub use occupancy::Mode;
pub use presence::{AreaDef, ClosestPoint};
pub use proximity::SensorDef;
pub use room::{RoomDef, RoomState};
pub use scene::{BodyDef, OccluderDef, Part, Shape};
pub use sight::{Frustum, Method, ObserverDef, Projection, SightLine, TargetDef, Visibility};
pub use world::{World, WorldDef};
