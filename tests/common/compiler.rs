//! Runs the system's C and C++ compilers, with the flags of GCC and Clang. `CC` and `CXX` choose them.

#![allow(dead_code, reason = "each test program uses a part")]

use std::env;
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

fn compiler(variable: &str, default: &str, language: &[&str]) -> Command {
    let line = env::var(variable).unwrap_or_else(|_| default.to_owned());
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or(default));
    command.args(words).args(language).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(["-Iinclude", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]);
    command
}

pub fn c() -> Command {
    compiler("CC", "cc", &["-x", "c", "-std=c99", "-Wstrict-prototypes"])
}

pub fn cpp() -> Command {
    compiler("CXX", "c++", &["-x", "c++", "-std=c++11"])
}

pub fn output(command: &mut Command) -> Output {
    command.output().unwrap_or_else(|error| panic!("could not start {:?}: {error}", command.get_program()))
}

#[track_caller]
pub fn run(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = output(command);
    assert!(status.success() && stderr.is_empty(), "{command:?}: {status}\n{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// `cargo test` builds the libraries beside the test's own executable.
pub fn library_folder() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

pub fn shared_library() -> String {
    format!("{DLL_PREFIX}area_triggers{DLL_SUFFIX}")
}
