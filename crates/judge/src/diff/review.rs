//! Goes through all that a change reaches, and gathers its differences and findings.

use std::collections::HashSet;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_course::snapshots::Store;
use puzzle_course::{CaseId, Catalog};
use rayon::prelude::*;

use super::cases::CaseReview;
use super::changes::Changes;
use super::checkout::Checkout;
use super::difference::{Difference, Evidence};
use super::finding::{Fact, Finding, FindingKind, Subject};
use super::side::Side;
use super::sides::Diff;

/// Evidence and facts can be large, so a review keeps only what this makes of them. An `index` is
/// a place in the order of the cases, or of the files that they share.
pub trait Explain: Sync {
    type Explanation: Send;

    fn difference(
        &self,
        index: usize,
        difference: &Difference,
        evidence: &Evidence,
    ) -> Self::Explanation;
    fn finding(&self, index: usize, finding: &Finding) -> Self::Explanation;
}

/// In each list, the most alarming come first.
pub struct Review<E> {
    pub snapshots: Vec<SnapshotRow<E>>,
    pub findings: Vec<FindingRow<E>>,
}

pub struct SnapshotRow<E> {
    pub difference: Difference,
    pub explanation: E,
}

pub struct FindingRow<E> {
    pub subject: Subject,
    pub kind: FindingKind,
    /// Whether a fault in the case's input file would be all that there is to it.
    may_be_from_input: bool,
    pub explanation: E,
}

impl<E: Send> Review<E> {
    /// `start_progress` is told the number of cases, and gives what to call after each.
    pub fn since<P: Fn() + Sync>(
        base: &str,
        catalog: &Catalog,
        store: &Store,
        explain: &impl Explain<Explanation = E>,
        start_progress: impl FnOnce(usize) -> P,
    ) -> Result<Self> {
        let changes = Changes::since(base, catalog, store)?;
        let now = Side::new(catalog);
        let checkout = Checkout::new(&changes, &now)?;
        let old_registry = catalog.registry.with_declarations_of(&checkout.root);
        let old_catalog = Catalog::read(&checkout.root, &old_registry);
        let before = Side::new(&old_catalog);
        let diff = Diff::new(&changes, &checkout, &before, &now, store);

        let ids = diff.ids();
        let advance = start_progress(ids.len());
        let cases = ids.par_iter().enumerate().with_max_len(1);
        let reviewed = cases.map(|(index, id)| Self::of_case(&diff, index, id, explain));
        let reviewed: Vec<_> = reviewed.inspect(|_| advance()).collect();
        drop(advance);

        let (mut review, mut errors) =
            (Self { snapshots: Vec::new(), findings: Vec::new() }, Vec::new());
        for (id, outcome) in ids.into_iter().zip(reviewed) {
            let (of_case, error) = outcome?;
            review.snapshots.extend(of_case.snapshots);
            review.findings.extend(of_case.findings);
            errors.extend(error.map(|error| (id, error)));
        }
        review.add_shared_findings(&diff, errors, explain)?;
        review.snapshots.sort_by_key(|row| row.difference.class);
        review.findings.sort_by_key(|row| row.kind);
        Ok(review)
    }

    /// With the case's error, if it is broken.
    fn of_case(
        diff: &Diff,
        index: usize,
        id: &CaseId,
        explain: &impl Explain<Explanation = E>,
    ) -> Result<(Self, Option<Diagnostic>)> {
        let CaseReview { difference, fault, edit } = diff.review(id)?;
        let snapshot = difference.map(|(difference, evidence)| SnapshotRow {
            explanation: explain.difference(index, &difference, &evidence),
            difference,
        });
        let error = match &fault {
            Some(Finding { fact: Fact::Broken(error), .. }) => Some(error.clone()),
            _ => None,
        };
        // An error in a shared file is told once, with that file.
        let is_own = error.as_ref().is_none_or(|error| diff.shared_file_with(error).is_none());
        let findings = fault.filter(|_| is_own).into_iter().chain(edit);
        let findings = findings.map(|finding| row(index, finding, explain)).collect();
        Ok((Self { snapshots: Vec::from_iter(snapshot), findings }, error))
    }

    /// Those about sets, and about the files that cases share. `errors` are the broken cases'.
    fn add_shared_findings(
        &mut self,
        diff: &Diff,
        errors: Vec<(CaseId, Diagnostic)>,
        explain: &impl Explain<Explanation = E>,
    ) -> Result<()> {
        let broken: HashSet<_> = errors.iter().map(|(id, _)| id.clone()).collect();
        let shared_inputs = diff.review_shared_inputs(&errors);
        let told: HashSet<_> = shared_inputs.iter().flat_map(|one| &one.subject.cases).collect();
        self.findings.retain(|row| !(row.may_be_from_input && told.contains(&row.subject.id)));

        let mut shared = diff.review_shared_files(errors);
        shared.extend(shared_inputs);
        shared.extend(diff.lost_all_cases());
        shared.extend(diff.lost_coverage(&broken)?);
        let rows =
            shared.into_iter().enumerate().map(|(index, finding)| row(index, finding, explain));
        self.findings.splice(..0, rows);
        Ok(())
    }

    /// A mistake that now gets through counts only if the review `is_strict`.
    pub fn is_success(&self, is_strict: bool) -> bool {
        let is_excused =
            |kind: FindingKind| kind.is_harmless() || (kind == FindingKind::Uncaught && !is_strict);
        self.snapshots.iter().all(|row| !row.difference.class.is_failure())
            && self.findings.iter().all(|row| is_excused(row.kind))
    }
}

fn row<E: Explain>(index: usize, finding: Finding, explain: &E) -> FindingRow<E::Explanation> {
    let explanation = explain.finding(index, &finding);
    let may_be_from_input = match &finding.fact {
        Fact::Edited(edit) => edit.is_of_input_alone(),
        fact => matches!(fact, Fact::Broken(_)),
    };
    FindingRow {
        kind: finding.fact.kind(),
        subject: finding.subject,
        may_be_from_input,
        explanation,
    }
}
