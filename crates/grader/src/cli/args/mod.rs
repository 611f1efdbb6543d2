//! Arguments that several commands share.

pub mod comparison;
pub mod decisions;
pub mod gradebook;
pub mod limits;
pub mod program;
pub mod puzzle;
pub mod reports;
pub mod sandbox;
pub mod selection;
