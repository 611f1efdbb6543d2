//! Errors with places, inert text, bounded and atomic files, and caught panics.
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release.

#![expect(missing_docs, reason = "only this workspace uses these items")]

pub mod diagnostic;
pub mod encoding;
pub mod files;
pub mod guard;
pub mod order;
pub mod paths;
pub mod quantity;
pub mod root;
pub mod temporary;
pub mod text;
pub mod time;
pub mod toml_file;
