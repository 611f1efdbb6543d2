//! The report for a terminal. Its colour codes are for an `anstream` to pass on or strip.

use std::collections::HashSet;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::{Item, Level, Report, Table};
use crate::change::Explanation;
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
    let findings: Vec<_> = report.items.iter().filter(|item| item.level != Level::Pass).collect();
    let has_art =
        |item: &Item| item.explanation.is_some_and(|e| e.diff.is_some() || e.picture.is_some());
    let mut with_art = 0;
    let mut errors_shown = HashSet::new();
    // A class's table stands for its failures, but not for builds and for faults of ours.
    let is_shown = |item: &&&Item| {
        report.scores.is_none()
            || item.id.is_none()
            || (item.level == Level::Error && errors_shown.insert(item.headline().to_string()))
    };
    for item in findings.iter().filter(is_shown) {
        with_art += usize::from(has_art(item));
        write_item(item, with_art <= MAX_ILLUSTRATED, out)?;
    }
    if with_art > MAX_ILLUSTRATED {
        let rest = "narrow the run with a filter, or use --report html, for the others";
        writeln!(out, "\nOnly the first {MAX_ILLUSTRATED} are shown in full; {rest}.")?;
    }
    report.scores.iter().try_for_each(|scores| write_table(scores, out))?;
    hints.iter().try_for_each(|hint| writeln!(out, "{hint}"))?;

    let failed = findings.iter().any(|item| item.level <= Level::Failure);
    let style = if failed { Level::Failure } else { Level::Pass }.style();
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

/// The first column is text, and the rest are numbers.
fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let rows = table.rows.iter().map(|row| row.iter().map(|cell| cell.as_str()).collect());
    let rows: Vec<Vec<&str>> = [table.header.clone()].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..table.header.len()).map(width).collect();
    for (number, row) in rows.iter().enumerate() {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if column == 0 { format!("{cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        let style = if number == 0 { BOLD } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", cells.collect::<String>())?;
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
