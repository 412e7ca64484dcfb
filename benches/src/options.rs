//! The command line.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{ArgMatches, Command, arg, value_parser};

use crate::entry::{Entry, Run};
use crate::timing::{FEWEST_STEPS, Length};

pub struct Options {
    scene: Option<String>,
    systems: Option<Vec<String>>,
    pub threads: Vec<u32>,
    our_length: Length,
    peer_length: Length,
    library: PathBuf,
    csharp: PathBuf,
}

impl Options {
    /// Exits with a message if the command line is wrong.
    pub fn parse(entries: &[Entry]) -> Self {
        Self::from_matches(&command(entries).get_matches())
    }

    fn from_matches(matches: &ArgMatches) -> Self {
        let (our_steps, peer_steps, peer_seconds) =
            if matches.get_flag("quick") { (200, FEWEST_STEPS, 1) } else { (1000, 20, 5) };
        let our_steps = matches.get_one::<u32>("steps").map_or(our_steps, |&steps| steps as usize);
        let mut threads = match matches.get_one("threads") {
            Some(&threads) => vec![threads],
            None => vec![1, available_parallelism().map_or(1, |cores| cores.get() as u32)],
        };
        threads.dedup();
        let benches = Path::new(env!("CARGO_MANIFEST_DIR"));
        let built_library = benches.join(format!("../target/release/{DLL_PREFIX}area_triggers{DLL_SUFFIX}"));
        Self {
            scene: matches.get_one("SCENE").cloned(),
            systems: matches.get_many("systems").map(|systems| systems.cloned().collect()),
            threads,
            our_length: Length { steps: our_steps, time: Duration::ZERO },
            peer_length: Length { steps: peer_steps, time: Duration::from_secs(peer_seconds) },
            library: matches.get_one("library").cloned().unwrap_or(built_library),
            csharp: benches.join("target/csharp/AreaTriggers.Bench.dll"),
        }
    }

    /// The entries that were asked for, in the order of the list.
    pub fn choose<'a>(&self, entries: &'a [Entry]) -> Result<Vec<&'a Entry>> {
        let mut chosen: Vec<_> = entries.iter().collect();
        if let Some(scene) = &self.scene {
            chosen.retain(|entry| entry.scene == scene);
        }
        if let Some(systems) = &self.systems {
            let known = distinct(chosen.iter().map(|entry| entry.system));
            for system in systems {
                ensure!(
                    known.contains(&system.as_str()),
                    "there is no system `{system}` for {} in this build, only {}",
                    self.scene.as_deref().unwrap_or("any scene"),
                    known.join(", ")
                );
            }
            chosen.retain(|entry| systems.iter().any(|system| system == entry.system));
        }
        Ok(chosen)
    }

    pub fn run(&self, threads: u32) -> Run<'_> {
        let Self { our_length, peer_length, ref library, ref csharp, .. } = *self;
        Run { threads, our_length, peer_length, library, csharp }
    }
}

fn command(entries: &[Entry]) -> Command {
    Command::new("bench").bin_name("scripts/bench").about(env!("CARGO_PKG_DESCRIPTION")).args([
        arg!([SCENE] "The scene to run; all if none is given")
            .value_parser(distinct(entries.iter().map(|entry| entry.scene))),
        arg!(--threads <N> "Use this many threads, instead of 1 and then one per core")
            .value_parser(value_parser!(u32).range(1..=256)),
        arg!(--quick "Take fewer steps"),
        arg!(--systems <LIST> "Build and run only these, as named in the table: ours,physx").value_delimiter(','),
        arg!(--steps <N> "Time this many steps of our library")
            .value_parser(value_parser!(u32).range(FEWEST_STEPS as i64..)),
        arg!(--library <PATH> "Load this build of our library").value_parser(value_parser!(PathBuf)),
    ])
}

fn distinct(names: impl Iterator<Item = &'static str>) -> Vec<&'static str> {
    let mut seen = Vec::new();
    for name in names {
        if !seen.contains(&name) {
            seen.push(name);
        }
    }
    seen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(line: &str) -> Result<Vec<(&'static str, &'static str)>> {
        let entries = [("a", "ours"), ("a", "peer"), ("b", "ours")]
            .map(|(scene, system)| Entry::new(scene, system, |_| unreachable!()));
        let options = Options::from_matches(&command(&entries).try_get_matches_from(line.split(' '))?);
        Ok(options.choose(&entries)?.iter().map(|entry| (entry.scene, entry.system)).collect())
    }

    #[test]
    fn the_scene_and_the_systems_narrow_the_run() {
        assert_eq!(choose("bench").unwrap().len(), 3);
        assert_eq!(choose("bench --systems ours").unwrap(), [("a", "ours"), ("b", "ours")]);
        assert_eq!(choose("bench a --systems peer,ours").unwrap(), [("a", "ours"), ("a", "peer")]);
    }

    #[test]
    fn a_system_that_the_scene_lacks_is_refused_by_name() {
        let message = choose("bench b --systems ours,peer").unwrap_err().to_string();
        assert_eq!(message, "there is no system `peer` for b in this build, only ours");
    }
}
