//! Holds the header and the built library against real C and C++ compilers.

// The flags are those of GCC and Clang.
#![cfg(unix)]

#[path = "common/compiler.rs"]
mod compiler;

use std::fs;
use std::process::Command;

use compiler::{c, cpp, library_folder, output, run, scratch, shared_library};

const HEADER: &str = include_str!("../include/area_triggers.h");
const RIVER_OUTPUT: &str = "\
step 3: the swimmer enters the river
step 7: the swimmer leaves the river
step 12: the swimmer enters the river
step 16: the swimmer leaves the river
the river had 2 visits
";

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
