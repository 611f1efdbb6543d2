//! Differences and findings, explained while their evidence is at hand.

use std::collections::HashSet;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_judge::diff::{Class, Difference, Evidence, Fact, Finding, FindingKind, Subject};

use crate::explain::findings::{self, Command};
use crate::explain::picture::PictureBudget;
use crate::explain::{self, Explanation};

pub struct SnapshotRow {
    pub(super) difference: Difference,
    pub(super) explanation: Explanation,
}

pub struct FindingRow {
    pub(super) subject: Subject,
    pub(super) kind: FindingKind,
    /// Whether a fault in the case's input file would be all that there is to it.
    may_be_from_input: bool,
    pub(super) explanation: Explanation,
}

#[derive(Default)]
pub struct Rows {
    pub snapshots: Vec<SnapshotRow>,
    pub findings: Vec<FindingRow>,
}

impl Rows {
    /// Leaves out what each case would repeat of the faults in `shared_inputs`.
    pub fn drop_repeats_of(&mut self, shared_inputs: &[Finding]) {
        let told: HashSet<_> = shared_inputs.iter().flat_map(|one| &one.subject.cases).collect();
        self.findings.retain(|row| !(row.may_be_from_input && told.contains(&row.subject.id)));
    }

    pub fn has_worse_or_invalid(&self) -> bool {
        self.snapshots.iter().any(|row| row.difference.class.is_failure())
    }

    pub fn has_harmful_finding(&self) -> bool {
        self.findings.iter().any(|row| !row.kind.is_harmless())
    }
}

/// Who gets a picture first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    FailedSnapshot(Class),
    Finding(FindingKind),
    OtherSnapshot(Class),
}

pub struct Explainer<'a> {
    pictures: PictureBudget<(Rank, usize)>,
    command: Command<'a>,
}

impl<'a> Explainer<'a> {
    pub fn new(command: Command<'a>) -> Self {
        Self { pictures: PictureBudget::default(), command }
    }

    pub fn snapshot(
        &self,
        index: usize,
        subject: &Subject,
        difference: Difference,
        evidence: &Evidence,
    ) -> SnapshotRow {
        let class = difference.class;
        let mut explanation = explain::snapshots::difference(evidence);
        if difference.has_moved && class == Class::Removed {
            explanation = Diagnostic::new("the snapshot is gone; its case was renamed").into();
        }
        findings::advise(&mut explanation, subject, class, self.command);
        let rank = if class.is_failure() {
            Rank::FailedSnapshot(class)
        } else {
            Rank::OtherSnapshot(class)
        };
        explanation.picture = self.pictures.keep((rank, index), explanation.picture);
        SnapshotRow { difference, explanation }
    }

    pub fn finding(&self, index: usize, finding: Finding) -> FindingRow {
        let kind = finding.fact.kind();
        let mut explanation = findings::finding(&finding, self.command);
        explanation.picture = self.pictures.keep((Rank::Finding(kind), index), explanation.picture);
        let may_be_from_input = match &finding.fact {
            Fact::Edited(edit) => edit.is_of_input_alone(),
            fact => matches!(fact, Fact::Broken(_)),
        };
        FindingRow { subject: finding.subject, kind, may_be_from_input, explanation }
    }
}
