//! From what a class hands in to programs that run.
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release.

#![expect(missing_docs, reason = "only this workspace uses these items")]

mod archive;
mod build;
mod build_folder;
mod cache;
mod command;
mod copies;
mod copy;
mod download;
mod failure;
mod file_kind;
mod find;
mod hand_in;
mod hindrance;
mod languages;
mod listing;
mod program;
mod repair_names;
mod sandbox;
mod settings;
mod student;
mod submission;

pub use self::archive::unpack_zip;
pub use self::build::Builder;
pub use self::cache::{BuildCache, Cache, Key, KeyMaker};
pub use self::command::Rewrite;
pub use self::download::{Layout, Solutions, read_class, read_solutions, read_submission};
pub use self::failure::BuildFailure;
pub use self::hand_in::HandIn;
pub use self::hindrance::Hindrance;
pub use self::languages::Languages;
pub use self::program::Program;
pub use self::sandbox::{Confinement, Sandbox};
pub use self::settings::{SETTINGS_FILE, SandboxMode, Settings};
pub use self::student::{Identity, Student};
pub use self::submission::{Candidate, Prospect, Recipe, Submission};
