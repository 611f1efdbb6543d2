//! All that one run of `audit` has found, and whether the set passes.

use puzzle_base::diagnostic::Diagnostic;
use puzzle_course::CaseId;

use super::audit::{Audit, Standing};
use super::class_audit::{ClassAudit, Outcome};
use super::proposal::Proposal;
use super::solutions::CheckedSolution;

#[derive(Default)]
pub struct Findings {
    /// The folder that holds all the cases. It is empty for `problems/` itself.
    pub folder: String,
    /// One for each variant that lists mistakes.
    pub audits: Vec<Audit>,
    /// The variants that list none.
    pub skipped: Vec<String>,
    pub broken: Vec<(CaseId, Diagnostic)>,
    pub added: Vec<CaseId>,
    pub class: Option<ClassAudit>,
    /// The case made of each of the class's tests. Empty unless the set was completed.
    pub added_for_class: Vec<CaseId>,
    pub solutions: Vec<CheckedSolution>,
    /// `None` without a solution that is accepted.
    pub proposal: Option<Proposal>,
    /// What stands among the folders of solutions, and is none of them.
    pub unknown_folders: Vec<String>,
}

impl Findings {
    /// A case is listed once, however many steps trip over it.
    pub fn note_broken(&mut self, id: &CaseId, error: &Diagnostic) {
        if !self.broken.iter().any(|(known, _)| known == id) {
            self.broken.push((id.clone(), error.clone()));
        }
    }

    /// The variants of which a listed mistake gets through.
    pub fn variants_with_gaps(&self) -> Vec<&str> {
        let mut variants = Vec::new();
        for Audit { variant, mistakes, .. } in &self.audits {
            if mistakes.iter().any(|one| matches!(one.standing, Standing::GetsThrough { .. })) {
                variants.push(variant.as_str());
            }
        }
        variants
    }

    /// Whether a wrong submission still passes the set.
    pub fn class_has_gap(&self) -> bool {
        self.class.as_ref().is_some_and(|class| class.tests.len() > self.added_for_class.len())
    }

    pub fn is_success(&self) -> bool {
        let mut members = self.class.iter().flat_map(|class| &class.members);
        self.broken.is_empty()
            && self.variants_with_gaps().is_empty()
            && !self
                .audits
                .iter()
                .flat_map(|audit| &audit.mistakes)
                .any(|it| matches!(it.standing, Standing::Unknown(_)))
            && self.proposal.as_ref().is_none_or(|proposal| proposal.too_close.is_empty())
            && !self.class_has_gap()
            && !members.any(|member| matches!(member.outcome, Outcome::Undecided(_)))
            && self.solutions.iter().all(CheckedSolution::is_as_expected)
    }
}
