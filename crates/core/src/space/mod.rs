//! One model of a maze: a [`Space`] says what a step does, and all else is written once on that.
//!
//! | From a space | By |
//! |---|---|
//! | the answer | [`Space::best_route`] |
//! | the checker | a [`Replay`], or [`Notation::check`](crate::grid::Notation::check) for a list of cells |
//! | wrong solvers | a [`mistakes::MistakeList`] |
//! | what slow and small programs would do | a [`Workload`] |
//! | a picture | [`Space::scene`], [`Space::cells`] and [`Space::why_no_route`] |
//!
//! [`Terrain`] is the space of a maze with no state, and has the tuned searches as its fast path.

pub mod mistakes;
mod replay;
mod rules;
mod solve;
mod terrain;
mod workload;
mod written;

pub use self::replay::Replay;
pub use self::rules::{Budget, Space, State};
pub use self::solve::general_search;
pub use self::terrain::Terrain;
pub use self::workload::Workload;
