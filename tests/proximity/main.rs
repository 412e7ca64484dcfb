//! Sensors: their rules one by one, and whole histories against a search of all pairs.

mod c_api;
mod histories;
mod model;
mod narrowing;
mod rules;
mod stage;
