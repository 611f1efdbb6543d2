//! The teacher's sheets: a gradebook that Canvas or Moodle has exported, and adjustments to marks.

mod adjustments;
mod changes;
mod fill;
mod layout;
mod matching;
mod sheet;
mod timing;

pub use self::adjustments::Adjustments;
pub use self::fill::{Filled, Gradebook, Marked};
