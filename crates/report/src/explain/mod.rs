//! Turns a typed fault or change into words, a diff and a picture.

pub(crate) mod dialogue;
mod edits;
mod explanation;
pub mod faults;
pub(crate) mod findings;
pub mod gradebook;
pub mod picture;
pub mod sandbox;
pub mod snapshots;
pub(crate) mod text_diff;

pub use self::explanation::{Explanation, Remark};
