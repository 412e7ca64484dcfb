//! Sequences of C calls, from the fuzzer's bytes.

#![no_main]
#![allow(dead_code, reason = "the tests use the rest of these modules")]

#[path = "../../tests/reliability/arguments.rs"]
mod arguments;
#[path = "../../tests/reliability/calls.rs"]
mod calls;
#[path = "../../tests/reliability/dice.rs"]
mod dice;
#[path = "../../tests/c_api/host.rs"]
mod host;
#[path = "../../tests/reliability/model.rs"]
mod model;
#[path = "../../tests/reliability/session.rs"]
mod session;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| session::play(dice::Dice::new(bytes), &mut session::Tally::default()));
