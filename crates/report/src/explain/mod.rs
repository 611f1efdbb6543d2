//! Turns a typed fault or change into words, a diff and a picture.

pub mod dialogue;
mod edits;
mod explanation;
pub mod faults;
pub mod findings;
pub mod gradebook;
pub mod picture;
pub mod sandbox;
pub mod snapshots;
pub mod text_diff;

pub use self::explanation::{Explanation, Remark};
