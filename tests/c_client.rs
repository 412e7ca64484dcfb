//! Holds the header and the built library against real C and C++ compilers. `CC` and `CXX` choose them.

// The flags are those of GCC and Clang.
#![cfg(unix)]

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

const HEADER: &str = include_str!("../include/area_triggers.h");
const RIVER_OUTPUT: &str = "\
step 3: the swimmer enters the river
step 7: the swimmer leaves the river
step 12: the swimmer enters the river
step 16: the swimmer leaves the river
the river had 2 visits
";

fn compiler(variable: &str, default: &str, language: &[&str]) -> Command {
    let line = env::var(variable).unwrap_or_else(|_| default.to_owned());
    let mut words = line.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or(default));
    command.args(words).args(language).current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(["-Iinclude", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]);
    command
}

fn c() -> Command {
    compiler("CC", "cc", &["-x", "c", "-std=c99", "-Wstrict-prototypes"])
}

fn cpp() -> Command {
    compiler("CXX", "c++", &["-x", "c++", "-std=c++11"])
}

fn output(command: &mut Command) -> Output {
    command.output().unwrap_or_else(|error| panic!("could not start {:?}: {error}", command.get_program()))
}

#[track_caller]
fn run(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = output(command);
    assert!(status.success() && stderr.is_empty(), "{command:?}: {status}\n{}", String::from_utf8_lossy(&stderr));
    String::from_utf8(stdout).unwrap()
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// `cargo test` builds the libraries beside the test's own executable.
fn library_folder() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

fn shared_library() -> String {
    format!("{DLL_PREFIX}area_triggers{DLL_SUFFIX}")
}

fn river_output(name: &str, mut compiler: Command, library: &str) -> String {
    let program = scratch(name);
    compiler.args(["examples/river.c", "-x", "none"]).arg(library_folder().join(library));
    run(compiler.args(["-lpthread", "-ldl", "-lm", "-o"]).arg(&program));
    run(&mut Command::new(program))
}

#[test]
fn the_river_runs_as_c_on_the_shared_library() {
    assert_eq!(river_output("river-c", c(), &shared_library()), RIVER_OUTPUT);
}

#[test]
fn the_river_runs_as_cpp_on_the_shared_library() {
    assert_eq!(river_output("river-cpp", cpp(), &shared_library()), RIVER_OUTPUT);
}

#[test]
fn the_river_runs_as_c_on_the_static_library() {
    assert_eq!(river_output("river-static", c(), "libarea_triggers.a"), RIVER_OUTPUT);
}

#[test]
fn no_struct_has_implicit_padding_on_32_or_64_bits() {
    // Clang only lays out, and so only checks, the structs that are used.
    let names = HEADER.lines().filter_map(|line| line.strip_prefix("typedef struct ")?.split(' ').next());
    let uses: String = names.map(|name| format!("char size_of_{name}[sizeof({name})];\n")).collect();
    assert!(uses.contains("at_event"));

    let check = |flags: &[&str], code: &str| {
        let source = scratch("padding.c");
        fs::write(&source, code).unwrap();
        let mut compiler = c();
        // Freestanding, so that no 32-bit C library is needed.
        compiler.args(["-fsyntax-only", "-ffreestanding", "-Wpadded"]).args(flags).arg(source);
        compiler
    };
    let compiles = |flags, code| output(&mut check(flags, code)).status.success();
    // 32-bit Linux aligns 64-bit numbers to 4 bytes; 32-bit Windows and Arm align them to 8.
    for flags in [&[][..], &["-m32"], &["-m32", "-malign-double"]] {
        if !flags.is_empty() && !compiles(flags, "int number;\n") {
            eprintln!("this compiler has no {flags:?}");
            continue;
        }
        assert!(!compiles(flags, "struct padded { char a; int b; }; char size[sizeof(struct padded)];\n"));
        run(&mut check(flags, &format!("#include \"area_triggers.h\"\n{uses}")));
    }
}
