//! One test under rules of any kind: a [`Space`](puzzle_core::space::Space), and searches for what
//! is not a route.
//!
//! `step.rs` alone says what a step does. The searches remember its answers, in `exits.rs` and
//! `sweep.rs`; `tiles.rs` is for worlds so plain that it need not ask.

mod board;
mod count;
mod distances;
mod exits;
mod flood;
mod layers;
mod moment;
mod per_cell;
mod regions;
mod space;
mod step;
mod sweep;
mod tiles;
mod whole;
mod words;

pub use self::board::{Board, NOWHERE};
pub use self::count::MAX_COUNTED_STEPS;
pub use self::layers::MAX_STATES;
pub use self::per_cell::PerCell;
pub use self::step::{MAX_STEP_COST, Step};
pub use self::whole::World;
