//! The results of `grade`, for reports.

use std::sync::LazyLock;

use serde::Serialize;

use super::{EMPTY_SHARD, Item, Level, Report, Results, json, tally};
use crate::cases::CaseId;
use crate::change::Change;
use crate::diagnostic::Diagnostic;
use crate::explanation::Explanation;
use crate::grade::{GradeRun, Graded, Status};
use crate::snapshot::Kind;
use crate::text::counted;

static ORPHAN: LazyLock<Explanation> =
    LazyLock::new(|| Diagnostic::new("the snapshot has no case file").into());

#[derive(Serialize)]
struct Json<'a> {
    version: u32,
    cases: Vec<JsonCase<'a>>,
    orphans: &'a [CaseId],
}

#[derive(Serialize)]
struct JsonCase<'a> {
    id: &'a CaseId,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    change: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    accepted: bool,
}

impl Results for GradeRun<'_> {
    fn report(&self) -> Report<'_> {
        let cases = self.cases.iter().map(|graded| graded.item(self.mode.accepts(graded.status)));
        let orphans = self.orphans.iter().map(|id| Item {
            submission: None,
            id: Some(id),
            file: Some(Kind::Accepted.file(id).into()),
            level: Level::Failure,
            label: "orphan".into(),
            explanation: Some(&ORPHAN),
        });
        Report::new("grade", summary(self), cases.chain(orphans).collect())
    }

    fn json(&self) -> impl Serialize {
        let cases = self.cases.iter().map(|graded| JsonCase {
            id: &graded.case.id,
            status: graded.status.name(),
            change: match graded.status {
                Status::Changed(change) => Some(change.name()),
                _ => None,
            },
            message: json::message(graded.explanation.as_deref()),
            accepted: self.mode.accepts(graded.status),
        });
        Json { version: json::VERSION, cases: cases.collect(), orphans: &self.orphans }
    }

    fn is_success(&self) -> bool {
        let is_fine =
            |graded: &Graded| graded.status == Status::Pass || self.mode.accepts(graded.status);
        self.orphans.is_empty() && self.cases.iter().all(is_fine)
    }
}

impl Graded<'_> {
    pub fn item(&self, was_accepted: bool) -> Item<'_> {
        Item {
            submission: None,
            id: Some(&self.case.id),
            file: Some(self.case.file.as_str().into()),
            level: match self.status {
                Status::Pass => Level::Pass,
                Status::Error => Level::Error,
                _ if was_accepted => Level::Notice,
                _ => Level::Failure,
            },
            label: match self.status {
                Status::Changed(change) => format!("changed ({})", change.name()).into(),
                status => status.name().into(),
            },
            explanation: self.explanation.as_deref(),
        }
    }
}

fn summary(run: &GradeRun) -> String {
    if run.cases.is_empty() && run.orphans.is_empty() {
        return EMPTY_SHARD.to_owned();
    }
    let count = |wanted: fn(Status) -> bool| run.cases.iter().filter(|c| wanted(c.status)).count();
    let statuses = tally([
        (count(|status| status == Status::Pass), "passed"),
        (count(|status| status == Status::New), "new"),
        (count(|status| matches!(status, Status::Changed(_))), "changed"),
        (count(|status| status == Status::Error), "in error"),
    ]);
    let remarks = tally([
        (count(|status| status == Status::Changed(Change::Worse)), "worse"),
        (run.cases.iter().filter(|graded| run.mode.accepts(graded.status)).count(), "accepted"),
        (run.orphans.len(), "orphaned"),
    ]);
    let separator = if statuses.is_empty() || remarks.is_empty() { "" } else { "; " };
    format!("{}: {statuses}{separator}{remarks}", counted(run.cases.len(), "case"))
}
