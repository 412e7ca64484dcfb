//! What a C compiler and linker make of the released headers and programs.

use std::fs;
use std::process::Command;

use crate::compiler::{c, library_folder, run, scratch, shared_library};
use crate::header::{Header, declared_name, may_grow};
use crate::released;

#[test]
fn every_released_struct_keeps_its_size_alignment_and_offsets() {
    for path in released("area_triggers.h") {
        let text = fs::read_to_string(path).unwrap();
        // Under other names, so that both headers fit in one file.
        let old = text.replace("at_", "old_at_").replace("AT_", "OLD_AT_").replace("AREA_TRIGGERS_H", "OLD_H");
        let mut source = format!("#include <stddef.h>\n#include \"area_triggers.h\"\n{old}");
        let mut claim = |claim: String| source += &format!("_Static_assert({claim}, \"{claim}\");\n");
        for (name, fields) in Header::parse(&text).structs {
            claim(format!("sizeof({name}) {} sizeof(old_{name})", if may_grow(&name) { ">=" } else { "==" }));
            // The library refuses a pointer that is not aligned as it expects.
            claim(format!("_Alignof({name}) == _Alignof(old_{name})"));
            for field in fields.iter().map(|field| declared_name(field)) {
                claim(format!("offsetof({name}, {field}) == offsetof(old_{name}, {field})"));
            }
        }
        let file = scratch("released-layout.c");
        fs::write(&file, source).unwrap();
        run(c().args(["-std=c11", "-fsyntax-only"]).arg(file));
    }
}

#[test]
fn a_released_program_runs_on_todays_library() {
    for client in released("client.c") {
        let program = scratch("released-client");
        // It includes the header beside it, which comes before today's.
        let mut compiler = c();
        compiler.arg(client).args(["-x", "none"]).arg(library_folder().join(shared_library()));
        run(compiler.args(["-lm", "-o"]).arg(&program));
        assert_eq!(run(&mut Command::new(program)), "ok\n");
    }
}

#[test]
fn some_released_program_calls_each_released_function() {
    let clients: String = released("client.c").iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for path in released("area_triggers.h") {
        let header = Header::parse(&fs::read_to_string(&path).unwrap());
        let uncalled: Vec<_> = header.functions().filter(|name| !clients.contains(&format!("{name}("))).collect();
        assert!(uncalled.is_empty(), "no client.c calls {uncalled:?} of {}", path.display());
    }
}
