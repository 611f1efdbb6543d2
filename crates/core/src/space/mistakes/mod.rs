//! Wrong solvers, as students write them.
//!
//! A mistake of method is another search on the right rules, and fits any [`Space`](super::Space). A
//! mistake of reading is the right search on altered rules. A variant lists those that its rules
//! allow, and says how a [`Walk`] is printed:
//!
//! ```
//! use puzzle_core::grid::Direction::{Down, Right};
//! use puzzle_core::space::Terrain;
//! use puzzle_core::space::mistakes::{MistakeList, Walk};
//!
//! fn write(_: &Terrain, walk: Option<&Walk>) -> String {
//!     walk.map_or("-1".to_owned(), |walk| walk.route.cost().to_string())
//! }
//!
//! let mistakes = MistakeList::usual(&[Down, Right]).of_costs().on(|terrain| terrain, write);
//! # assert!(mistakes.len() > 5);
//! ```

mod best_first;
mod closeness;
mod depth_first;
mod list;
mod of_method;
mod of_reading;
mod orders;
mod program;
#[cfg(test)]
mod tests;

pub use self::best_first::{BestFirst, Keeps, Measure, Ties};
pub use self::list::{MistakeList, is_small};
pub use self::of_reading::Features;
pub use self::orders::orders;
pub use self::program::{Program, Walk};
