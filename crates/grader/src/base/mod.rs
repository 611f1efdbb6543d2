//! Errors with places, inert text, bounded and atomic files, and caught panics.

pub mod diagnostic;
pub mod files;
pub mod guard;
pub mod order;
pub mod paths;
pub mod temporary;
pub mod text;
