//! What a kind of scene hands to the rest of the program.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

use crate::timing::{Length, Measurement};

/// The conditions of one measurement.
pub struct Run<'a> {
    pub threads: u32,
    /// How long to measure our library.
    pub our_length: Length,
    /// How long to measure a peer.
    #[allow(dead_code, reason = "a build may have no peer")]
    pub peer_length: Length,
    /// The shared library, as built for shipping.
    pub library: &'a Path,
    /// The program built from `benches/csharp`.
    pub csharp: &'a Path,
}

type Measure = dyn Fn(&Run) -> Result<Measurement>;

/// One system on one scene. A scene's entries are listed together, and the others are compared with the first.
#[derive(Clone)]
pub struct Entry {
    pub scene: &'static str,
    pub system: &'static str,
    pub measure: Rc<Measure>,
}

impl Entry {
    pub fn new(
        scene: &'static str,
        system: &'static str,
        measure: impl Fn(&Run) -> Result<Measurement> + 'static,
    ) -> Self {
        Self { scene, system, measure: Rc::new(measure) }
    }
}
