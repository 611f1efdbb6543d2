//! Fills one column of a gradebook that Canvas or Moodle has exported.

mod fill;
mod layout;
mod matching;
mod sheet;

pub use self::fill::{Filled, Gradebook};
