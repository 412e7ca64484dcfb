//! Our library through the package's C# `World`. `benches/csharp/Rivers.cs` reads what this writes.
//!
//! It serves scenes of still rivers and spheres that all move.

use anyhow::Result;
use bench_scenes::Scene;
use bench_scenes::rivers::{BODY_RADIUS, BOTTOM, Rivers, TOP};

use crate::counts::Crossings;
use crate::entry::Run;
use crate::mono;
use crate::timing::Measurement;

pub fn measure(mut scene: Rivers, run: &Run) -> Result<Measurement> {
    mono::measure(run, "rivers", &Crossings::default().into(), |input, steps| {
        input.write_floats(&[BOTTOM, TOP, BODY_RADIUS])?;
        input.write_count(scene.rivers.len())?;
        for river in &scene.rivers {
            input.write_floats(&river.position)?;
            input.write_count(river.outline.len())?;
            input.write_floats(river.outline.as_flattened())?;
        }
        input.write_count(scene.moving_bodies.positions.len())?;
        for _ in 0..steps {
            input.write_floats(scene.moving_bodies.positions.as_flattened())?;
            scene.advance();
        }
        Ok(())
    })
}
