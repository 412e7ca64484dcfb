//! Today's header declares all that each released one did, word for word.

use std::collections::BTreeMap;
use std::fs;

use crate::released;

const CURRENT: &str = include_str!("../../include/area_triggers.h");

/// A header's declarations, without comments or line breaks.
#[derive(Debug, Default, PartialEq)]
pub struct Header {
    version: u32,
    /// Constants, plain typedefs and functions.
    declarations: Vec<String>,
    /// The declarations of each struct's fields.
    pub structs: BTreeMap<String, Vec<String>>,
}

impl Header {
    pub fn parse(text: &str) -> Self {
        let (mut header, mut code) = (Self::default(), Vec::new());
        for line in text.lines().map(|line| line.split("//").next().unwrap().trim()) {
            if let Some(version) = line.strip_prefix("#define AT_ABI_VERSION ") {
                header.version = version.parse().unwrap();
            } else if line.starts_with("#define AT_") {
                header.declarations.push(line.to_owned());
            } else if !line.starts_with('#') && !["", "extern \"C\" {", "}"].contains(&line) {
                code.push(line);
            }
        }
        let code = code.join(" ");
        let mut statements = code.split_terminator(';').map(str::trim);
        while let Some(statement) = statements.next() {
            match statement.strip_prefix("typedef struct ").and_then(|rest| rest.split_once(" { ")) {
                Some((name, first)) => {
                    let rest = statements.by_ref().take_while(|field| !field.starts_with('}'));
                    header.structs.insert(name.to_owned(), [first].into_iter().chain(rest).map(String::from).collect());
                }
                None => header.declarations.push(statement.to_owned()),
            }
        }
        header
    }

    pub fn functions(&self) -> impl Iterator<Item = &str> {
        self.declarations.iter().filter_map(|declaration| Some(declared_name(declaration.split_once('(')?.0)))
    }
}

pub fn declared_name(declaration: &str) -> &str {
    declaration.rsplit([' ', '*']).next().unwrap()
}

/// Only a definition carries its size, so any other struct would overrun an older program's memory if it grew.
pub fn may_grow(name: &str) -> bool {
    name.ends_with("_def")
}

#[test]
fn every_released_constant_type_function_and_field_is_unchanged() {
    let current = Header::parse(CURRENT);
    for path in released("area_triggers.h") {
        let old = Header::parse(&fs::read_to_string(&path).unwrap());
        assert!(old.functions().any(|name| name == "at_world_step") && old.structs.contains_key("at_event"));

        let lost: Vec<_> = old.declarations.iter().filter(|old| !current.declarations.contains(old)).collect();
        assert!(lost.is_empty(), "changed or removed since {}: {lost:#?}", path.display());
        for (name, old) in &old.structs {
            let fields = current.structs.get(name).unwrap_or_else(|| panic!("{name} was removed"));
            assert!(fields == old || (may_grow(name) && fields.starts_with(old)), "{name} was {old:?}, is {fields:?}");
        }
        assert!(current == old || current.version > old.version, "the API has grown: raise AT_ABI_VERSION");
    }
}
