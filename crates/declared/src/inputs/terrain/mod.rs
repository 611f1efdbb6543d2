//! One test of rules that a terrain can hold.

mod family;
mod palette;
mod random;
mod shrink;
mod sketch;

pub use self::family::of_family;
pub use self::palette::{Palette, cost_range, has_patterns};
pub use self::random::{draw, mutate};
pub use self::shrink::simpler;
pub use self::sketch::least_cost;
