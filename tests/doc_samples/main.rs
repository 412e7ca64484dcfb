//! Compiles the C and Rust samples of the documentation, and plays its scenes. `scripts/test-unity` compiles the C# ones.

// The compilers' flags are those of Unix.
#![cfg(unix)]

#[path = "../common/compiler.rs"]
mod compiler;
mod markdown;
#[path = "../common/player.rs"]
mod player;

use std::process::Command;
use std::{env, fs};

use compiler::{c, library_folder, run, scratch};
use markdown::{Block, blocks};

fn samples(language: &str) -> Vec<Block> {
    let samples: Vec<_> = blocks().into_iter().filter(|block| block.language == language).collect();
    assert!(!samples.is_empty(), "found no sample in {language}");
    samples
}

#[test]
fn no_sample_is_in_a_language_that_goes_unchecked() {
    for Block { page, line, language, .. } in blocks() {
        let known = ["c", "csharp", "json", "rust", "sh", "text", ""];
        assert!(known.contains(&language.as_str()), "{page}:{line}: {language:?} is none of {known:?}");
    }
}

#[test]
fn the_c_samples_compile() {
    for Block { page, line, code, .. } in samples("c") {
        let file = scratch("sample.c");
        let source = format!("#include \"area_triggers.h\"\nvoid sample(void) {{\n#line {line} \"{page}\"\n{code}}}\n");
        fs::write(&file, source).unwrap();
        run(c().arg("-fsyntax-only").arg(file));
    }
}

#[test]
fn the_rust_samples_compile() {
    for Block { page, line, code, .. } in samples("rust") {
        println!("{page}:{line}");
        let (file, folder) = (scratch("sample.rs"), library_folder());
        fs::write(&file, include_str!("context.rs.in").replace("SAMPLE", &code)).unwrap();
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Aunused", "-Dunused-must-use"]);
        rustc.arg(format!("--extern=area_triggers={}", folder.join("libarea_triggers.rlib").display()));
        run(rustc.arg("-L").arg(folder).arg("-o").arg(file.with_extension("rmeta")).arg(file));
    }
}

#[test]
fn each_scene_prints_the_text_that_follows_it() {
    let texts = samples("text");
    for Block { page, line, code, .. } in samples("json") {
        let text = texts.iter().find(|text| text.page == page && text.line > line);
        let text = text.unwrap_or_else(|| panic!("{page}:{line}: no block of text gives this scene's output"));
        assert_eq!(player::play(code).succeeded(), text.code, "{page}:{line}");
    }
}
