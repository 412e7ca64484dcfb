//! Runs the scene player inside the test's own process.

#![allow(dead_code, reason = "each test program uses a part")]

// Compiled in, because `cargo test` does not promise to build an example's executable.
#[path = "../../examples/play/main.rs"]
mod play;

use std::ffi::OsString;
use std::io::Write;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{fs, process};

#[derive(Debug)]
pub struct Run {
    pub status: u8,
    pub output: String,
    pub message: String,
}

pub fn run_into(arguments: &[&str], output: &mut dyn Write) -> (u8, String) {
    let mut message = Vec::new();
    let status = play::run(arguments.iter().map(OsString::from), output, &mut message);
    (status, String::from_utf8(message).unwrap())
}

pub fn run(arguments: &[&str]) -> Run {
    let mut output = Vec::new();
    let (status, message) = run_into(arguments, &mut output);
    Run { status, output: String::from_utf8(output).unwrap(), message }
}

impl Run {
    #[track_caller]
    pub fn succeeded(self) -> String {
        assert_eq!((self.status, self.message.as_str()), (0, ""));
        self.output
    }

    #[track_caller]
    pub fn assert_refused(&self, phrases: &[&str]) {
        assert_eq!((self.status, self.message.lines().count()), (2, 1), "{self:?}");
        for phrase in phrases {
            assert!(self.message.contains(phrase), "{phrase:?} is not in: {}", self.message);
        }
    }
}

/// A file that is deleted with this value.
pub struct Scratch(pub String);

impl Scratch {
    pub fn new(extension: &str, contents: impl AsRef<[u8]>) -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        let path = format!("{}/play-{}-{number}.{extension}", env!("CARGO_TARGET_TMPDIR"), process::id());
        fs::write(&path, contents).unwrap();
        Self(path)
    }

    pub fn read(&self) -> String {
        fs::read_to_string(&self.0).unwrap()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

pub fn play(scene: impl AsRef<[u8]>) -> Run {
    run(&[&Scratch::new("json", scene).0])
}

/// Sorts each run of lines whose order is not promised: a step's Exits, its Enters, and those of sight and rooms. Rounds
/// answers to three decimals, since a fraction's last one depends on the tolerance.
pub fn comparable(output: &str) -> Vec<String> {
    let rounded = |line: &str| match line.split_once("\tanswer\t").map(|(step, value)| (step, value.parse::<f64>())) {
        Some((step, Ok(number))) if line.contains('.') => format!("{step}\tanswer\t{number:.3}"),
        _ => line.to_owned(),
    };
    let group = |line: &str| {
        let (step, rest) = line.split_once('\t').unwrap();
        (step.to_owned(), ["exit", "enter", "answer"].into_iter().find(|word| rest.starts_with(word)))
    };
    let mut lines: Vec<String> = output.lines().filter(|line| !line.is_empty()).map(rounded).collect();
    lines.chunk_by_mut(|a, b| group(a) == group(b) && group(a).1 != Some("answer")).for_each(<[_]>::sort_unstable);
    lines
}
