//! Shows results. A *view* chooses what an audience sees, and a *format* writes it.
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release.

#![expect(missing_docs, reason = "only this workspace uses these items")]

pub mod explain;
mod formats;
mod kind;
pub mod statement;
pub mod views;

pub use self::formats::{feedback, human, self_check, sources};
pub use self::kind::Kind;
