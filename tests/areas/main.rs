//! The rules of areas, one by one, on awkward input. `tests/brute_force` covers the general case, and `tests/scenes`
//! the situations that games meet.

mod hulls;
mod meshes;
mod origin;
mod outlines;
mod points;
mod presence;
mod space;
mod stage;
mod sweeps;
