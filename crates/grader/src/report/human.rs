//! The report for a terminal. Its colour codes are for an `anstream` to pass on or strip.

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Item, Level, Report, Table};
use crate::explanation::Explanation;
use crate::text_diff::{RowKind, TextDiff};

/// Findings shown with diff and picture. The rest get their message alone.
const MAX_ILLUSTRATED: usize = 10;
const INDENT: &str = "    ";

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();

impl Level {
    pub fn style(self) -> Style {
        match self {
            Self::Error | Self::Failure => RED.bold(),
            Self::Notice => AnsiColor::Yellow.on_default().bold(),
            Self::Pass => GREEN.bold(),
        }
    }
}

/// `hints` are next steps, each a sentence.
pub fn write(report: &Report, hints: &[String], out: &mut dyn Write) -> io::Result<()> {
    report.overview.iter().try_for_each(|overview| write_table(overview, out))?;
    let mut errors_shown = HashSet::new();
    let mut illustrated = 0;
    for item in report.items.iter().filter(|item| item.level != Level::Pass) {
        // A class's table stands for its failures, but not for builds and for faults of ours.
        let mut is_fresh_error =
            || item.level == Level::Error && errors_shown.insert(item.headline());
        if report.scores.is_some() && item.id.is_some() && !is_fresh_error() {
            continue;
        }
        illustrated += usize::from(item.is_illustrated());
        let in_full = illustrated <= MAX_ILLUSTRATED;
        if report.overview.is_none() || (in_full && item.has_details()) {
            write_item(item, in_full, out)?;
        }
    }
    if illustrated > MAX_ILLUSTRATED {
        writeln!(
            out,
            "Diffs and pictures stop after {MAX_ILLUSTRATED}; `--report html=FILE` has more."
        )?;
    }
    report.scores.iter().try_for_each(|scores| write_table(scores, out))?;
    hints.iter().try_for_each(|hint| writeln!(out, "{hint}"))?;

    let style = if report.has_failures() { Level::Failure } else { Level::Pass }.style();
    writeln!(out, "{style}{}{style:#}", report.summary)
}

pub fn write_item(item: &Item, in_full: bool, out: &mut dyn Write) -> io::Result<()> {
    let (style, label) = (item.level.style(), &item.label);
    writeln!(out, "{style}{label}{style:#} {BOLD}{}{BOLD:#}: {}", item.title(), item.headline())?;
    item.explanation.map_or(Ok(()), |explanation| write_details(explanation, in_full, out))
}

/// All of an explanation but its headline.
pub fn write_details(
    explanation: &Explanation,
    in_full: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let listing = explanation.diagnostic.listing.as_ref();
    let blocks = [
        listing.map(|listing| listing.as_str().lines().map(str::to_owned).collect()),
        explanation.diff.as_ref().filter(|_| in_full).map(diff_lines),
        explanation.picture.as_ref().filter(|_| in_full).map(|picture| picture.styled_lines()),
    ];
    for block in blocks.iter().flatten() {
        block.iter().try_for_each(|line| writeln!(out, "{INDENT}{line}"))?;
        writeln!(out)?;
    }
    Ok(())
}

fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| cell.as_str()).collect());
    let rows: Vec<Vec<&str>> = [table.header.clone()].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table.header.len()).map(width).collect();
    for (number, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column < table.text_columns {
                format!("{cell}{padding}  ")
            } else {
                format!("{padding}{cell}  ")
            }
        });
        let style = if number == 0 { BOLD } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", cells.collect::<String>().trim_end())?;
    }
    writeln!(out)
}

fn diff_lines(diff: &TextDiff) -> Vec<String> {
    let lines = diff.rows.iter().map(|row| {
        let style = match row.kind {
            RowKind::Old => RED,
            RowKind::New => GREEN,
            RowKind::Same => Style::new(),
            RowKind::Note => FAINT,
        };
        let spans = row.spans.iter().map(|span| {
            let style = if span.differs { style.bold().underline() } else { style };
            format!("{style}{}{style:#}", span.text)
        });
        format!("{style}{} {style:#}{}", row.kind.sign(), spans.collect::<String>())
    });
    lines.collect()
}
