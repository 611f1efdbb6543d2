//! One self-contained page.

pub mod class;

use std::collections::HashMap;
use std::io::{self, Write};

use maud::{Markup, PreEscaped, html};
use puzzle_base::order::grouped;

use crate::explain::Explanation;
use crate::explain::picture::MAX_PICTURES;
use crate::explain::text_diff::RowKind;
use crate::formats::web::{self, Policy};
use crate::views::{Item, Level, Report, Table};

/// With no more rows than this, the page opens and filters at once.
const MAX_ROWS: usize = 12_000;
const OPEN_AT_FIRST: usize = 10;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let passes = report.items.iter().filter(|item| item.level == Level::Pass);
    let items: Vec<_> = report.findings().into_iter().chain(passes).take(MAX_ROWS).collect();

    // In a class, each submission gets its share of the pictures.
    let submissions = report.scores.as_ref().map_or(1, |scores| scores.rows.len().max(1));
    let share = MAX_PICTURES.div_ceil(submissions);
    let mut detailed = HashMap::<_, usize>::new();
    let mut rows = Vec::new();
    let mut last_heading = None;
    for (index, item) in items.iter().enumerate() {
        if let Some(heading) = report.heading_of(item)
            && last_heading.replace(heading) != Some(heading)
        {
            rows.push(html! { h2.(class(item.level)) { (heading) } });
        }
        let count = detailed.entry(item.submission).or_default();
        *count += usize::from(item.has_details());
        let details = item.explanation.filter(|_| item.has_details() && *count <= share);
        rows.push(row(item, details, index < OPEN_AT_FIRST));
    }

    let body = html! {
        h1 {
            "grader " (report.command) @if let Some(subject) = &report.subject { " " (subject) }
            @if report.is_success { span.label.pass { "passed" } } @else { span.label.failure { "failed" } }
        }
        p.summary { (report.summary) }
        @if let Some(scores) = &report.scores { (table(scores)) }
        @for note in &report.notes { p.note { (note) } }
        @if items.len() < report.items.len() {
            p.note { (report.items.len() - items.len()) " more rows are left out; the JSON report has them all." }
        }
        @if detailed.values().any(|&count| count > share) {
            p.note {
                "Diffs and pictures are left out after the first " (share)
                @if submissions > 1 { " of each submission" } "."
            }
        }
        (toolbar(&items))
        main { @for row in rows { (row) } }
        script type="module" { (PreEscaped(include_str!("page.js"))) }
    };
    let title = format!("grader {}: {}", report.command, report.summary);
    write!(out, "{}", web::page(Policy::OwnScripts, &title, include_str!("page.css"), &body))
}

fn class(level: Level) -> &'static str {
    match level {
        Level::Error => "error",
        Level::Failure => "failure",
        Level::Notice => "notice",
        Level::Pass => "pass",
    }
}

fn line_class(kind: RowKind) -> &'static str {
    match kind {
        RowKind::Old => "line old",
        RowKind::New => "line new",
        RowKind::Same | RowKind::Note => "line",
    }
}

fn toolbar(items: &[&Item]) -> Markup {
    html! {
        nav {
            input #filter type="search" placeholder="Filter by name or message" aria-label="Filter";
            @for alike in grouped(items, |item| &item.label) {
                @let (item, count) = (alike[0], alike.len());
                button.label.(class(item.level)) value=(item.label) aria-pressed="false" { (item.label) " " b { (count) } }
            }
            output #shown {}
        }
    }
}

fn table(Table { header, rows, levels, text_columns }: &Table) -> Markup {
    let is_text = |column| column < *text_columns;
    html! {
        div.scores { table {
            thead { tr { @for (column, name) in header.iter().enumerate() { th.text[is_text(column)] { (name) } } } }
            tbody { @for (index, row) in rows.iter().enumerate() { tr class=[levels.get(index).copied().map(class)] {
                @for (column, cell) in row.iter().enumerate() {
                    td.text[is_text(column)] { @if column == 0 { button.submission title="Show only its results" { (cell) } } @else { (cell) } }
                }
            } } }
        } }
    }
}

fn row(item: &Item, details: Option<&Explanation>, is_open: bool) -> Markup {
    let heading = html! {
        span.label.(class(item.level)) { (item.label) } " "
        span.name { (item.title()) } " "
        span.message { (item.headline()) }
        @for remark in item.remarks() { span.remark { b { (remark.label) ":" } " " (remark.text) } }
    };
    html! {
        @if let Some(Explanation { diagnostic, diff, picture, .. }) = details {
            details.row open[is_open] {
                summary { (heading) }
                @if let Some(listing) = &diagnostic.listing { pre { (listing) } }
                @if let Some(diff) = diff {
                    pre { @for row in &diff.rows {
                        span class=(line_class(row.kind)) {
                            (row.kind.sign()) " "
                            @for span in &row.spans { @if span.differs { mark { (span.text) } } @else { (span.text) } }
                        }
                    } }
                }
                @if let Some(picture) = picture { figure { (PreEscaped(picture.svg())) } }
            }
        } @else {
            div.row { div { (heading) } }
        }
    }
}
