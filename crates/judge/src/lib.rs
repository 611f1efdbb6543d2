//! Tests, contestants, runs, judgements and marks.
//!
//! ```text
//! case ──> Test ─┐
//!                ├──> Run ──> Judgement ──> marks
//! Contestant ────┘
//! ```
//!
//! Each arrow hands on plain data. Words and pictures are made from it afterwards, in `explain`.
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release.

#![expect(missing_docs, reason = "only this workspace uses these items")]

pub mod audit;
mod batch;
mod cached;
mod cases;
pub mod class_audit;
mod contestant;
pub mod decisions;
pub mod dialogue;
pub mod dialogue_fit;
pub mod diff;
mod findings;
mod judgement;
pub mod lateness;
mod likely;
mod marks;
pub mod proposal;
pub mod ranking;
mod run;
pub mod solutions;
mod stderr;
pub mod stress;
mod stress_inputs;
mod styles;
mod test;

pub use self::batch::{Batch, Event, Position};
pub use self::cases::JudgeCase;
pub use self::contestant::{Contestant, Process};
pub use self::dialogue::Mode;
pub use self::findings::Findings;
pub use self::judgement::{Fault, Judgement, Verdict};
pub use self::marks::{CaseResult, JudgeResults, SubmissionResults};
pub use self::run::Run;
pub use self::styles::{Style, conflicting_styles};
pub use self::test::Test;
