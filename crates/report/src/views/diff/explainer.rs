//! Differences and findings, explained while their evidence is at hand.

use puzzle_base::diagnostic::Diagnostic;
use puzzle_judge::diff::{Class, Difference, Evidence, Explain, Finding, FindingKind};

use crate::explain::findings::{self, Command};
use crate::explain::picture::PictureBudget;
use crate::explain::{self, Explanation};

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
}

impl Explain for Explainer<'_> {
    type Explanation = Explanation;

    fn difference(
        &self,
        index: usize,
        difference: &Difference,
        evidence: &Evidence,
    ) -> Explanation {
        let class = difference.class;
        let mut explanation = explain::snapshots::difference(evidence);
        if difference.has_moved && class == Class::Removed {
            explanation = Diagnostic::new("the snapshot is gone; its case was renamed").into();
        }
        findings::advise(&mut explanation, &difference.subject, class, self.command);
        let rank = if class.is_failure() {
            Rank::FailedSnapshot(class)
        } else {
            Rank::OtherSnapshot(class)
        };
        explanation.picture = self.pictures.keep((rank, index), explanation.picture);
        explanation
    }

    fn finding(&self, index: usize, finding: &Finding) -> Explanation {
        let mut explanation = findings::finding(finding, self.command);
        let rank = Rank::Finding(finding.fact.kind());
        explanation.picture = self.pictures.keep((rank, index), explanation.picture);
        explanation
    }
}
