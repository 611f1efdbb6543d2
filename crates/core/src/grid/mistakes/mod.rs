//! The wrong solvers that fit any grid.
//!
//! A variant states its [`Rules`], and says how an instance becomes a [`Terrain`] and how a [`Walk`]
//! is printed:
//!
//! ```
//! use puzzle_core::grid::mistakes::{Rules, Terrain, Walk};
//! use puzzle_core::grid::{Cell, Grid, Direction};
//!
//! fn terrain(grid: &Grid) -> Option<Terrain> {
//!     Terrain::of(grid, Cell::new(0, 0), Cell::new(grid.rows() - 1, grid.cols() - 1))
//! }
//!
//! fn write(_: &Grid, walk: Option<&Walk>) -> String {
//!     walk.map_or("-1".to_owned(), |walk| walk.cost.to_string())
//! }
//!
//! let rules = Rules::new(&[(Direction::Down, 1), (Direction::Right, 1)]);
//! let mistakes: Vec<_> = rules.mistakes().into_iter().map(|m| m.on(terrain, write)).collect();
//! # assert!(mistakes.len() > 5);
//! ```

mod best_first;
mod closeness;
mod depth_first;
mod grid_mistake;
mod list;
mod program;
mod rules;
mod slip;
mod terrain;
#[cfg(test)]
mod tests;

pub use self::grid_mistake::GridMistake;
pub use self::rules::Rules;
pub use self::terrain::{Terrain, Walk};
