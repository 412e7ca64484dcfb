//! Sight and rooms: a named test for each rule, and random scenes against a plain ray caster.
//!
//! `AREA_TRIGGERS_EFFORT=50 cargo test --test sight` runs 50 times as many seeds.

#[path = "../common/mod.rs"]
mod common;

mod level;
mod model;
mod rays;
mod twin;

mod contact;
mod events;
mod frusta;
mod hosted;
mod properties;
mod refusals;
mod rooms;
mod sampled;
mod slits;
