//! What a pull request does to a root: the work tree against a git revision.
//!
//! ```text
//! git ──> Changes ──> Checkout ──> Side (before) ─┐       ┌──> Difference, for a snapshot
//!                                  Side (now) ────┴─ Diff ┴──> Finding, for all else
//! ```
//!
//! Only the cases that a change reaches are checked out, and only those are solved.

mod cases;
mod changes;
mod checkout;
mod coverage;
mod difference;
mod edits;
mod finding;
mod git;
mod history;
mod keys;
mod question;
mod review;
mod shared_files;
mod shared_inputs;
mod side;
mod sides;

pub use self::difference::{Checked, Class, Defect, Difference, Evidence};
pub use self::finding::{Edit, Fact, Finding, FindingKind, Mismatch, Subject, Versions};
pub use self::keys::KeyChange;
pub use self::question::Question;
pub use self::review::{Explain, FindingRow, Review, SnapshotRow};
