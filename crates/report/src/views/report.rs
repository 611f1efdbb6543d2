//! The view that all formats for people share.

use std::borrow::Cow;
use std::time::Duration;

use puzzle_base::text::Inert;
use puzzle_course::CaseId;

use crate::explain::{Explanation, Remark};

pub const EMPTY_SHARD: &str = "0 cases: this shard is empty";

#[derive(Default)]
pub struct Report<'a> {
    pub command: &'static str,
    /// What it was run on, where that is one thing.
    pub subject: Option<Inert>,
    /// As the command's results have decided it.
    pub is_success: bool,
    pub summary: Inert,
    /// What else to know about the results, each as a sentence.
    pub notes: Vec<Inert>,
    /// For a class, or for an audit's mistakes.
    pub scores: Option<Table>,
    /// All findings at a glance, for the terminal. The other formats list them so anyway.
    pub overview: Option<Table>,
    pub items: Vec<Item<'a>>,
    /// For a page that sets the failures apart from the notices.
    pub headings: Option<Headings>,
}

#[derive(Clone, Copy)]
pub struct Headings {
    pub failures: &'static str,
    pub notices: &'static str,
}

pub struct Table {
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<Inert>>,
    /// For each row, or else none.
    pub levels: Vec<Level>,
    /// The columns after these hold numbers.
    pub text_columns: usize,
}

/// One result.
pub struct Item<'a> {
    /// Where the case alone does not say whose result it is.
    pub submission: Option<&'a str>,
    /// `None` for a build.
    pub id: Option<&'a CaseId>,
    /// The file to annotate, from the root.
    pub file: Option<Cow<'a, str>>,
    pub level: Level,
    /// The status, change or verdict.
    pub label: Cow<'static, str>,
    pub explanation: Option<&'a Explanation>,
    /// How long a program ran, by the clock. Nothing else is timed.
    pub duration: Option<Duration>,
}

/// From the most to the least alarming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// The case could not be graded.
    Error,
    Failure,
    /// Worth a look, but it does not fail the run.
    Notice,
    Pass,
}

impl<'a> Report<'a> {
    pub(super) fn new(
        command: &'static str,
        is_success: bool,
        summary: String,
        items: Vec<Item<'a>>,
    ) -> Self {
        Self { command, is_success, summary: Inert::line(summary), items, ..Self::default() }
    }

    pub(crate) fn heading_of(&self, item: &Item) -> Option<&'static str> {
        let Headings { failures, notices } = self.headings?;
        Some(if item.level <= Level::Failure { failures } else { notices })
    }

    /// All but the passes, the most alarming first.
    pub fn findings(&self) -> Vec<&Item<'a>> {
        let mut findings: Vec<_> =
            self.items.iter().filter(|item| item.level != Level::Pass).collect();
        findings.sort_by_key(|item| item.level);
        findings
    }
}

impl<'a> Item<'a> {
    /// It does not yet say whose result it is, or on what.
    pub(super) fn new(
        level: Level,
        label: impl Into<Cow<'static, str>>,
        explanation: Option<&'a Explanation>,
    ) -> Self {
        let label = label.into();
        Self { submission: None, id: None, file: None, level, label, explanation, duration: None }
    }

    #[must_use]
    pub(super) fn of_case(self, id: &'a CaseId, file: impl Into<Cow<'a, str>>) -> Self {
        Self { id: Some(id), file: Some(file.into()), ..self }
    }

    pub(crate) fn title(&self) -> Inert {
        match (self.submission, self.id) {
            (Some(submission), Some(id)) => Inert::line(format_args!("{submission} on {id}")),
            (Some(submission), None) => Inert::line(submission),
            (None, Some(id)) => Inert::line(id),
            (None, None) => Inert::default(),
        }
    }

    pub(crate) fn is_illustrated(&self) -> bool {
        self.explanation.is_some_and(|why| why.diff.is_some() || why.picture.is_some())
    }

    /// Whether there is more to show than the headline.
    pub(crate) fn has_details(&self) -> bool {
        self.is_illustrated()
            || self.explanation.is_some_and(|why| why.diagnostic.listing.is_some())
    }

    pub(crate) fn remarks(&self) -> &[Remark] {
        self.explanation.map_or(&[], |explanation| &explanation.remarks)
    }

    pub fn headline(&self) -> Inert {
        self.explanation.map(|explanation| explanation.diagnostic.headline()).unwrap_or_default()
    }
}

/// "3 passed, 1 changed": the counts that are not zero.
pub(super) fn tally<'n>(counts: impl IntoIterator<Item = (usize, &'n str)>) -> String {
    let mut parts = Vec::new();
    for (count, name) in counts {
        if count > 0 {
            parts.push(format!("{count} {name}"));
        }
    }
    parts.join(", ")
}
