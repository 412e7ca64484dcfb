//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::failure::{Failure, Result};

pub const HELP: &str = "\
usage: play [SCENE.json] [--threads N] [--svg PICTURE.svg]

Plays a scene and prints its events. With no scene, a ball goes round and round through a river.

  --threads N        step the world on N threads (default 1; 0 is one per core)
  --svg PICTURE.svg  draw the things, their paths and the events, from above
  -h, --help         print this text";

pub struct Options {
    pub scene: Option<PathBuf>,
    pub threads: u32,
    pub svg: Option<PathBuf>,
}

impl Options {
    /// Gives `None` when help is asked for.
    pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Option<Self>> {
        let mut options = Self { scene: None, threads: 1, svg: None };
        while let Some(argument) = arguments.next() {
            let Some(flag) = argument.to_str().filter(|text| text.starts_with('-')) else {
                if options.scene.replace(argument.into()).is_some() {
                    return Err(misuse("give one scene at a time"));
                }
                continue;
            };
            let (flag, attached) = flag.split_once('=').map_or((flag, None), |(flag, text)| (flag, Some(text.into())));
            let value =
                || attached.or_else(|| arguments.next()).ok_or_else(|| misuse(&format!("{flag} needs a value")));
            match flag {
                "-h" | "--help" => return Ok(None),
                "--threads" => options.threads = thread_count(&value()?.to_string_lossy())?,
                "--svg" => options.svg = Some(value()?.into()),
                _ => return Err(misuse(&format!("unknown option {flag}"))),
            }
        }
        match &options.svg {
            Some(svg) if options.could_be_scene(svg) => {
                Err(misuse(&format!("--svg takes the picture to write, but {} is a scene's name", svg.display())))
            }
            _ => Ok(Some(options)),
        }
    }

    /// `play --svg level.json` must not replace the level with a picture of the demo.
    fn could_be_scene(&self, path: &Path) -> bool {
        let scene = self.scene.as_ref().and_then(|scene| scene.canonicalize().ok());
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
            || (scene.is_some() && scene == path.canonicalize().ok())
    }
}

fn thread_count(text: &str) -> Result<u32> {
    text.parse().map_err(|_| misuse(&format!("--threads takes a number of threads, not {text:?}")))
}

fn misuse(cause: &str) -> Failure {
    Failure::Refused(format!("{cause} (see --help)"))
}
