//! Other judges' formats: their test files, and the ways in which they call a checker.
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release.

#![expect(missing_docs, reason = "only this workspace uses these items")]

pub mod checker;
pub mod export;
pub mod gradebook;
pub mod import;
mod options_file;
pub mod package;
pub mod validator;
