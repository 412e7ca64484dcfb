//! From a file's bytes to a JSON value. Faults at this stage have a line and a column.

use std::collections::HashSet;
use std::path::Path;
use std::{fmt, fs};

use serde::de::{Deserialize, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::failure::{Failure, Result};

pub fn read(path: &Path) -> Result<Value> {
    fs::read(path)
        .map_err(|error| format!("cannot be read: {error}"))
        .and_then(|bytes| decode(&bytes))
        .and_then(|text| parse(&text))
        .map_err(|message| Failure::Refused(format!("{}: {message}", path.display())))
}

/// Takes UTF-16 too, which Windows PowerShell writes. A scene starts with ASCII, so a zero byte gives it away.
fn decode(bytes: &[u8]) -> std::result::Result<String, String> {
    match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => Err(not_text("")),
        [0xFF, 0xFE, rest @ ..] | rest @ [_, 0, ..] => decode_utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] | rest @ [0, ..] => decode_utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Ok(text.to_owned()),
            Err(error) => Err(not_text(&String::from_utf8_lossy(&rest[..error.valid_up_to()]))),
        },
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> std::result::Result<String, String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| not_text(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(not_text(&text)) }
}

fn not_text(before: &str) -> String {
    let column = before.chars().rev().take_while(|&character| character != '\n').count() + 1;
    format!("line {}, column {column}: not UTF-8 or UTF-16 text; save the file as UTF-8", before.split('\n').count())
}

fn parse(text: &str) -> std::result::Result<Value, String> {
    if text.trim().is_empty() {
        return Err("line 1, column 1: the file is empty".to_owned());
    }
    serde_json::from_str::<UniqueKeys>(text).and_then(|_| serde_json::from_str(text)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        // serde_json counts bytes, and editors count characters.
        let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
        let column = line.char_indices().take_while(|&(offset, _)| offset < error.column()).count().max(1);
        let hint = hint(cause, line.chars().skip(column - 1));
        format!("line {}, column {column}: {cause}{hint}", error.line())
    })
}

/// What serde_json's `cause` leaves out, going by the text from the fault on.
fn hint(cause: &str, rest: impl Iterator<Item = char>) -> String {
    let word: String = rest.take_while(|character| !" \t\r,:]}".contains(*character)).take(20).collect();
    match word.chars().next() {
        Some('/' | '#') => "; JSON has no comments".to_owned(),
        Some('\'' | '“' | '”') => "; JSON takes only straight double quotes".to_owned(),
        Some(_) if cause == "expected value" => format!(", found {word:?}"),
        _ => String::new(),
    }
}

/// Any JSON in which no object has a key twice. `Value` alone would keep the last one and say nothing.
struct UniqueKeys;

impl<'de> Deserialize<'de> for UniqueKeys {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($value:ty)?)),*) => {
        $(fn $method<E>(self $(, _: $value)?) -> std::result::Result<Self, E> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for UniqueKeys {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    accept!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> std::result::Result<Self, A::Error> {
        while items.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> std::result::Result<Self, A::Error> {
        let mut keys = HashSet::<String>::new();
        while let Some(key) = entries.next_key()? {
            if let Some(key) = keys.replace(key) {
                return Err(A::Error::custom(format!("the key {key:?} appears twice")));
            }
            entries.next_value::<Self>()?;
        }
        Ok(self)
    }
}
