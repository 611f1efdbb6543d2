//! Inputs that are made up: from a seed, within bounds, or by shrinking another.
//!
//! Each test is made by `terrain` or by `world`. Users store seeds, so a family must keep its draws
//! from the `Rng`, in their order.

mod bounds;
mod families;
mod terrain;
mod world;

pub use self::families::left_out;
