//! A root and what it declares: from the files in `problems/` to cases, their [`answer`]s and
//! their [`snapshots`].
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release.

#![expect(missing_docs, reason = "only this workspace uses these items")]

pub mod answer;
mod bounds;
mod case;
mod catalog;
mod declaration;
mod defaults;
mod destination;
mod draft;
mod id;
mod input;
mod input_hash;
mod limits;
mod marking;
mod registry;
mod schema;
mod select;
mod set;
mod setup;
mod shared_files;
pub mod snapshots;
mod walk;

pub use self::case::Case;
pub use self::catalog::Catalog;
pub use self::declaration::{Declaration, VARIANTS};
pub use self::destination::{Destination, common_bounds};
pub use self::draft::Draft;
pub use self::id::{CaseId, common_folder, some_of};
pub use self::input::{FileFault, Input};
pub use self::limits::LimitChoices;
pub use self::marking::{Marking, Penalty};
pub use self::registry::Registry;
pub use self::schema::{CaseFile, Recipe, Stdin, Visibility, case_file_schema};
pub use self::select::{Selection, Shard, shortest_filters};
pub use self::set::Set;
pub use self::setup::Setup;
pub use self::walk::{Entry, is_set_file, toml_stem};
