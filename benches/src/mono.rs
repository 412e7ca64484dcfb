//! Runs the C# program of `benches/csharp` on Mono, which times its own steps.
//!
//! It is sent a whole run at once, as little-endian 32-bit numbers, so that no pipe or other process is at work
//! between its steps. It answers with a line for each step: the nanoseconds of each phase, then its totals so far.

use std::io::{BufWriter, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::counts::Counts;
use crate::entry::Run;
use crate::timing::{COUNTED_STEPS, Measurement, WARM_UP_STEPS};

pub struct Input(BufWriter<ChildStdin>);

impl Input {
    pub fn write_count(&mut self, count: usize) -> Result<()> {
        Ok(self.0.write_all(&i32::try_from(count)?.to_le_bytes())?)
    }

    pub fn write_floats(&mut self, floats: &[f32]) -> Result<()> {
        Ok(floats.iter().try_for_each(|float| self.0.write_all(&float.to_le_bytes()))?)
    }
}

/// `write_scene` is told how many steps to write. The names of `totals` label the numbers that end each line.
pub fn measure(
    run: &Run,
    kind_of_scene: &str,
    totals: &Counts,
    write_scene: impl FnOnce(&mut Input, usize) -> Result<()>,
) -> Result<Measurement> {
    ensure!(run.csharp.exists(), "{} is missing: scripts/bench builds it", run.csharp.display());
    map_library(run)?;
    let steps = WARM_UP_STEPS + run.our_length.steps;
    let mut mono = Command::new(std::env::var_os("MONO").unwrap_or("mono".into()))
        .arg(run.csharp)
        .args([kind_of_scene, &run.threads.to_string(), &steps.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot start mono")?;
    let mut input = Input(BufWriter::new(mono.stdin.take().expect("it is piped")));
    let written = write_scene(&mut input, steps).and_then(|()| Ok(input.0.flush()?));
    drop(input);
    let output = mono.wait_with_output()?;
    // A program that stops early also breaks the pipe, and its own failure is the cause.
    ensure!(output.status.success(), "mono ended with {}", output.status);
    written?;
    let measurement = parse(&String::from_utf8(output.stdout)?, totals)?;
    ensure!(measurement.steps.len() == run.our_length.steps, "the C# program did not report {steps} steps");
    Ok(measurement)
}

/// Tells Mono which file `DllImport` means, so that C# calls the same build as the other rows.
fn map_library(run: &Run) -> Result<()> {
    let path = std::path::absolute(run.library)?;
    let map = format!(r#"<configuration><dllmap dll="area_triggers" target="{}" /></configuration>"#, path.display());
    Ok(std::fs::write(run.csharp.with_file_name("AreaTriggers.Core.dll.config"), map)?)
}

fn parse(output: &str, totals: &Counts) -> Result<Measurement> {
    let mut measurement = Measurement { steps: Vec::new(), counts: totals.clone() };
    for (done, line) in (1..).zip(output.lines()) {
        let numbers = line.split(' ').map(str::parse).collect::<Result<Vec<u64>, _>>().unwrap_or_default();
        let (phases, counts) = numbers
            .split_first_chunk()
            .filter(|(_, counts)| counts.len() == totals.0.len())
            .with_context(|| format!("the C# program printed `{line}`"))?;
        if done > WARM_UP_STEPS {
            measurement.steps.push(phases.map(Duration::from_nanos));
        }
        if done == COUNTED_STEPS {
            measurement.counts.0.iter_mut().zip(counts).for_each(|((_, total), &count)| *total = count);
        }
    }
    Ok(measurement)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_warm_up_is_dropped_and_the_counts_are_those_of_step_20() {
        let output: String = (1..=30).map(|step| format!("{step} 2 3 {}\n", step * 10)).collect();
        let measurement = parse(&output, &Counts(vec![("enters", 0)])).unwrap();
        assert_eq!(measurement.steps.len(), 20);
        assert_eq!(measurement.steps[0], [11, 2, 3].map(Duration::from_nanos));
        assert_eq!(measurement.counts, Counts(vec![("enters", 200)]));
    }
}
