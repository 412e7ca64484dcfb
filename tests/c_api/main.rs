//! The promises of the C boundary and the limits, through the exported functions.
//!
//! `calls` lists the functions with good arguments. `arguments` and `handles` spoil those arguments one at a time, so a
//! new function needs one entry there to be held to the common rules.

#![allow(unsafe_code)]

mod arguments;
mod batches;
mod calls;
mod definitions;
mod events;
mod handles;
mod host;
mod limits;
mod probe;
mod threads;
