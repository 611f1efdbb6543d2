//! The results of `grade`.

use std::borrow::Cow;
use std::sync::LazyLock;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::order::natural_key;
use puzzle_base::text::counted;
use puzzle_course::CaseId;
use puzzle_course::answer::ChangeClass;
use puzzle_course::snapshots::Kind;
use puzzle_course::snapshots::grade::{Compared, GradeResults, Graded, Mode, Status};
use serde::Serialize;

use super::report::{EMPTY_SHARD, Item, Level, Report, tally};
use super::view::{JSON_VERSION, View};
use crate::explain::picture::PictureBudget;
use crate::explain::{self, Explanation};

static ORPHAN: LazyLock<Explanation> =
    LazyLock::new(|| Diagnostic::new("the snapshot has no case file").into());

/// Explains each case as it is graded, while its puzzle and both answers are at hand.
pub struct Explainer {
    mode: Mode,
    pictures: PictureBudget<(bool, usize)>,
}

impl Explainer {
    pub fn new(mode: Mode) -> Self {
        Self { mode, pictures: PictureBudget::default() }
    }

    /// Boxed, since most of 100,000 cases have none.
    pub fn explain(&self, index: usize, outcome: &Result<Compared>) -> Option<Box<Explanation>> {
        let mut explanation = explain::snapshots::graded(outcome)?;
        // As reports order them: what fails the run comes first.
        let rank = (self.mode.passes(Status::of(outcome)), index);
        explanation.picture = self.pictures.keep(rank, explanation.picture);
        Some(Box::new(explanation))
    }
}

pub struct GradeView<'a> {
    pub results: &'a GradeResults<'a>,
    /// In the order of the cases.
    pub explanations: Vec<Option<Box<Explanation>>>,
}

#[derive(Serialize)]
struct Json<'a> {
    version: u32,
    cases: Vec<JsonCase<'a>>,
    orphans: Vec<&'a CaseId>,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a CaseId,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    renamed_from: Option<&'a CaseId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    accepted: bool,
}

impl View for GradeView<'_> {
    fn report(&self) -> Report<'_> {
        let results = self.results;
        let mut items = Vec::with_capacity(results.cases.len());
        for (&graded, explanation) in results.cases.iter().zip(&self.explanations) {
            items.push(item(graded, results.mode, explanation.as_deref()));
        }
        for id in &results.orphans {
            let orphan = Item::new(Level::Failure, "orphan", Some(&ORPHAN));
            items.push(orphan.of_case(id, Kind::Accepted.file(id)));
        }
        Report::new("grade", results.is_success(), summary(results), items)
    }

    fn json(&self) -> impl Serialize {
        let mut cases = Vec::with_capacity(self.results.cases.len());
        for (graded, explanation) in self.results.cases.iter().zip(&self.explanations) {
            cases.push(JsonCase {
                id: &graded.entry.id,
                status: graded.status.name(),
                change: match graded.status {
                    Status::Changed(change) => Some(change.name()),
                    _ => None,
                },
                message: explanation.as_ref().map(|why| why.diagnostic.to_string()),
                renamed_from: graded.renamed_from,
                accepted: self.results.mode.accepts(graded.status),
            });
        }
        // A snapshot that has not followed its case yet has no case file, whatever people are told.
        let unmoved =
            cases.iter().filter(|case| !case.accepted).filter_map(|case| case.renamed_from);
        let mut orphans: Vec<_> = self.results.orphans.iter().chain(unmoved).collect();
        orphans.sort_by_cached_key(|id| natural_key(id.as_str()));
        Json { version: JSON_VERSION, cases, orphans }
    }
}

pub fn item<'a>(graded: Graded<'a>, mode: Mode, explanation: Option<&'a Explanation>) -> Item<'a> {
    let level = match graded.status {
        Status::Pass => Level::Pass,
        Status::Error => Level::Error,
        status if mode.passes(status) => Level::Notice,
        _ => Level::Failure,
    };
    let label: Cow<str> = match graded.status {
        Status::Changed(change) => format!("changed ({})", change.name()).into(),
        Status::Renamed => "renamed".into(),
        status => status.name().into(),
    };
    Item::new(level, label, explanation).of_case(&graded.entry.id, &graded.entry.file)
}

fn summary(results: &GradeResults) -> String {
    if results.cases.is_empty() && results.orphans.is_empty() {
        return EMPTY_SHARD.to_owned();
    }
    let statuses = tally([
        (results.count(|status| status == Status::Pass), "passed"),
        (results.count(|status| status == Status::New), "new"),
        (results.count(|status| status == Status::Renamed), "renamed"),
        (results.count(|status| matches!(status, Status::Changed(_))), "changed"),
        (results.count(|status| status == Status::Error), "in error"),
    ]);
    let remarks = tally([
        (results.count(|status| status == Status::Changed(ChangeClass::Worse)), "worse"),
        (results.count(|status| results.mode.accepts(status)), "accepted"),
        (results.orphans.len(), "orphaned"),
    ]);
    let separator = if statuses.is_empty() || remarks.is_empty() { "" } else { "; " };
    format!("{}: {statuses}{separator}{remarks}", counted(results.cases.len(), "case"))
}
