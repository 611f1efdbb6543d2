//! `diff` for people: what to refuse, and then what else has changed.

use std::collections::{HashMap, HashSet};

use puzzle_base::order::grouped;
use puzzle_base::text::{Inert, counted};
use puzzle_course::CaseId;
use puzzle_judge::diff::{Class, FindingKind, FindingRow, Question, Review, SnapshotRow};
use serde::Serialize;

use super::json::Json;
use crate::explain::Explanation;
use crate::views::report::{Headings, Item, Level, Report, Table, tally};
use crate::views::view::View;

const HEADINGS: Headings = Headings { failures: "Reasons to refuse", notices: "Other changes" };
const NOT_STRICT: &str = "A mistake that gets through changes the exit status only with --strict.";

pub struct DiffView<'a> {
    pub base: &'a str,
    pub is_strict: bool,
    pub review: &'a Review<Explanation>,
}

/// A row of either sort, as people see it.
struct Line<'a> {
    name: &'static str,
    id: &'a CaseId,
    file: &'a str,
    question: Option<Question>,
    /// Whether the name means something only with what has become of the question.
    is_comparison: bool,
    level: Level,
    explanation: &'a Explanation,
}

impl DiffView<'_> {
    /// A renamed case has one, not two.
    fn snapshots(&self) -> impl Iterator<Item = &SnapshotRow<Explanation>> {
        let rows = self.review.snapshots.iter();
        rows.filter(|row| !(row.difference.has_moved && row.difference.class == Class::Removed))
    }

    fn lines(&self) -> Vec<Line<'_>> {
        let (failed, others): (Vec<_>, Vec<_>) =
            self.snapshots().partition(|row| row.difference.class.is_failure());
        let (edits, faults): (Vec<_>, Vec<_>) =
            self.review.findings.iter().partition(|row| row.kind.is_harmless());

        // Beside "not-best", a row that calls the same snapshot "added" would only mislead.
        let about_snapshots = faults.iter().filter(|row| row.kind != FindingKind::Uncaught);
        let refused: HashSet<_> = about_snapshots.map(|row| &row.subject.id).collect();
        let mut by_id = HashMap::new();
        for row in others.iter().filter(|row| !refused.contains(&row.difference.subject.id)) {
            by_id.insert(&row.difference.subject.id, *row);
        }

        let mut lines: Vec<_> = failed.into_iter().map(Line::of_snapshot).collect();
        lines.extend(faults.into_iter().map(Line::of_finding));
        // An edit is followed by what it did to the snapshot.
        for edit in edits {
            lines.push(Line::of_finding(edit));
            lines.extend(by_id.remove(&edit.subject.id).map(Line::of_snapshot));
        }
        let rest = others.into_iter().filter(|row| by_id.contains_key(&row.difference.subject.id));
        lines.extend(rest.map(Line::of_snapshot));
        lines
    }

    fn summary(&self, lines: &[Line]) -> String {
        let mut parts = Vec::new();
        let refusals: Vec<_> = lines.iter().filter(|line| line.level == Level::Failure).collect();
        if self.review.findings.iter().any(|row| !row.kind.is_harmless()) {
            let counts = count_by_name(refusals.iter().map(|line| line.name));
            parts.push(format!("{} to refuse: {counts}", counted(refusals.len(), "reason")));
        }
        if let edits @ 1.. =
            self.review.findings.iter().filter(|row| row.kind.is_harmless()).count()
        {
            parts.push(counted(edits, "edit"));
        }
        let base = self.base;
        parts.push(match self.snapshots().count() {
            0 => format!("no snapshot differs from {base}"),
            count => {
                let counts = count_by_name(self.snapshots().map(|row| Line::of_snapshot(row).name));
                format!("{} changed since {base}: {counts}", counted(count, "snapshot"))
            }
        });
        parts.join("; ")
    }
}

impl View for DiffView<'_> {
    fn report(&self) -> Report<'_> {
        let lines = self.lines();
        let is_green = lines.iter().all(|line| line.level != Level::Failure);
        let items = lines.iter().map(Line::item).collect();
        let mut report = Report::new("diff", is_green, self.summary(&lines), items);
        report.overview = (!lines.is_empty()).then(|| overview(&lines));
        if !is_green {
            report.headings = Some(HEADINGS);
            report
                .notes
                .extend(self.review.is_success(self.is_strict).then(|| Inert::line(NOT_STRICT)));
        }
        report
    }

    fn json(&self) -> impl Serialize {
        Json::new(self.review)
    }
}

impl<'a> Line<'a> {
    fn of_snapshot(SnapshotRow { difference, explanation }: &'a SnapshotRow<Explanation>) -> Self {
        let class = difference.class;
        let is_renamed = class == Class::Added && difference.subject.renamed_from.is_some();
        Self {
            name: if is_renamed { "renamed" } else { class.name() },
            id: &difference.subject.id,
            file: &difference.subject.file,
            question: difference.subject.question,
            is_comparison: matches!(class, Class::Changed(_) | Class::Invalid),
            level: if class.is_failure() { Level::Failure } else { Level::Notice },
            explanation,
        }
    }

    fn of_finding(
        FindingRow { subject, kind, explanation, .. }: &'a FindingRow<Explanation>,
    ) -> Self {
        Self {
            name: kind.name(),
            id: &subject.id,
            file: &subject.file,
            // What a broken case asks is not known.
            question: subject.question.filter(|_| *kind != FindingKind::Broken),
            is_comparison: false,
            level: if kind.is_harmless() { Level::Notice } else { Level::Failure },
            explanation,
        }
    }

    fn item(&self) -> Item<'a> {
        let changed = match self.question.filter(|_| self.is_comparison) {
            Some(Question::OtherInput) => " (input changed)",
            Some(Question::OtherRules) => " (rules changed)",
            Some(Question::OtherOptions) => " (options changed)",
            Some(Question::Same) | None => "",
        };
        let label = format!("{}{changed}", self.name);
        Item::new(self.level, label, Some(self.explanation)).of_case(self.id, self.file)
    }
}

fn overview(lines: &[Line]) -> Table {
    let mut rows = Vec::new();
    for line in lines {
        let input = match line.question {
            Some(Question::Same) => "same",
            Some(Question::OtherInput) => "changed",
            Some(Question::OtherRules) => "new rules",
            Some(Question::OtherOptions) => "new options",
            None => "",
        };
        let headline = line.explanation.diagnostic.headline();
        rows.push(vec![Inert::line(line.name), Inert::line(line.id), Inert::line(input), headline]);
    }
    let header = vec!["change", "case", "input", "what it means"];
    Table { text_columns: header.len(), header, rows, levels: Vec::new() }
}

/// "2 stale, 1 broken", in the order in which the names first come.
fn count_by_name<'n>(names: impl Iterator<Item = &'n str>) -> String {
    tally(grouped(names, |&name| name).iter().map(|alike| (alike.len(), alike[0])))
}
