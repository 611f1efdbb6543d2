//! Shows results. Grading and judging return plain data, and the reporters here only read it.

mod diff;
mod github;
mod grade;
mod html;
pub mod human;
mod json;
mod judge;
mod junit;
mod markdown;
mod marks;
mod plain;

use std::borrow::Cow;
use std::io::{self, Write};

use crate::cases::CaseId;
use crate::explanation::Explanation;
use crate::root::Root;
use crate::text::Inert;

const EMPTY_SHARD: &str = "0 cases: this shard is empty";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Kind {
    Json,
    Junit,
    Markdown,
    Html,
    Github,
    Csv,
    Gradescope,
}

/// The results of one command.
pub trait Results {
    /// The view that all formats for people share.
    fn report(&self) -> Report<'_>;

    /// The fields are a promise to other programs: add, but never change.
    fn json(&self) -> impl serde::Serialize;

    fn is_success(&self) -> bool;

    /// Only `judge` has marks.
    fn write_csv(&self, _: &mut dyn Write) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn write_gradescope(&self, _: &mut dyn Write) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn write(&self, kind: Kind, root: &Root, out: &mut dyn Write) -> io::Result<()> {
        match kind {
            Kind::Json => json::write(&self.json(), out),
            Kind::Junit => junit::write(&self.report(), out),
            Kind::Markdown => markdown::write(&self.report(), out),
            Kind::Html => html::write(&self.report(), out),
            Kind::Github => github::write(&self.report(), root, out),
            Kind::Csv => self.write_csv(out),
            Kind::Gradescope => self.write_gradescope(out),
        }
    }
}

pub struct Report<'a> {
    pub command: &'static str,
    pub summary: Inert,
    /// For a class.
    pub scores: Option<Table>,
    /// All findings at a glance, for the terminal. The other formats list them so anyway.
    pub overview: Option<Table>,
    pub items: Vec<Item<'a>>,
}

pub struct Table {
    pub header: Vec<&'static str>,
    pub rows: Vec<Vec<Inert>>,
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
    fn new(command: &'static str, summary: String, items: Vec<Item<'a>>) -> Self {
        Self { command, summary: Inert::line(summary), scores: None, overview: None, items }
    }

    fn has_failures(&self) -> bool {
        self.items.iter().any(|item| item.level <= Level::Failure)
    }

    /// All but the passes, the most alarming first.
    fn findings(&self) -> Vec<&Item<'a>> {
        let mut findings: Vec<_> =
            self.items.iter().filter(|item| item.level != Level::Pass).collect();
        findings.sort_by_key(|item| item.level);
        findings
    }
}

impl Item<'_> {
    fn title(&self) -> Inert {
        let parts = [self.submission, self.id.map(CaseId::as_str)];
        Inert::line(parts.into_iter().flatten().collect::<Vec<_>>().join(" on "))
    }

    fn is_illustrated(&self) -> bool {
        self.explanation.is_some_and(|why| why.diff.is_some() || why.picture.is_some())
    }

    /// Whether there is more to show than the headline.
    fn has_details(&self) -> bool {
        self.is_illustrated()
            || self.explanation.is_some_and(|why| why.diagnostic.listing.is_some())
    }

    fn headline(&self) -> Inert {
        self.explanation.map(|explanation| explanation.diagnostic.headline()).unwrap_or_default()
    }
}

/// "3 passed, 1 changed": the counts that are not zero.
fn tally<'n>(counts: impl IntoIterator<Item = (usize, &'n str)>) -> String {
    let present = counts.into_iter().filter(|&(count, _)| count > 0);
    present.map(|(count, name)| format!("{count} {name}")).collect::<Vec<_>>().join(", ")
}
