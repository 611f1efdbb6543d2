//! The report for a terminal. Its colour codes are for an `anstream` to pass on or strip.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use puzzle_base::text::{Inert, clip};
use unicode_width::UnicodeWidthStr;

use crate::explain::text_diff::{Row, RowKind};
use crate::explain::{Explanation, Remark};
use crate::views::{Item, Level, Report, Table};

/// Findings shown with diff and picture. The rest get their message alone.
const MAX_ILLUSTRATED: usize = 10;
const LINES_SHOWN: usize = 70;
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
    if let Some(overview) = &report.overview {
        write_table(overview, out)?;
    }
    write_findings(report, out)?;
    if let Some(scores) = &report.scores {
        write_table(scores, out)?;
    }
    for note in &report.notes {
        writeln!(out, "{note}")?;
    }
    for hint in hints {
        writeln!(out, "{hint}")?;
    }
    let style = if report.is_success { Level::Pass } else { Level::Failure }.style();
    writeln!(out, "{style}{}{style:#}", report.summary)
}

fn write_findings(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let mut errors_shown = HashSet::new();
    let mut illustrated = 0;
    for item in report.items.iter().filter(|item| item.level != Level::Pass) {
        // A class's table stands for its failures, but not for builds and for faults of ours.
        if report.scores.is_some() && item.id.is_some() {
            let is_fresh_error = item.level == Level::Error && errors_shown.insert(item.headline());
            if !is_fresh_error {
                continue;
            }
        }
        illustrated += usize::from(item.is_illustrated());
        let in_full = illustrated <= MAX_ILLUSTRATED;
        // An overview has given every headline already.
        let has_more = !item.remarks().is_empty() || (in_full && item.has_details());
        if report.overview.is_none() || has_more {
            write_item(item, in_full, out)?;
        }
    }
    if illustrated > MAX_ILLUSTRATED {
        writeln!(
            out,
            "Diffs and pictures stop after {MAX_ILLUSTRATED}; `--report html=FILE` has more."
        )?;
    }
    Ok(())
}

pub fn write_item(item: &Item, in_full: bool, out: &mut dyn Write) -> io::Result<()> {
    let (style, label) = (item.level.style(), &item.label);
    writeln!(out, "{style}{label}{style:#} {BOLD}{}{BOLD:#}: {}", item.title(), item.headline())?;
    match item.explanation {
        Some(explanation) => write_details(explanation, in_full, out),
        None => Ok(()),
    }
}

/// All of an explanation but its headline.
pub fn write_details(
    explanation: &Explanation,
    in_full: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    if !explanation.remarks.is_empty() {
        write_block(explanation.remarks.iter().map(remark_line), out)?;
    }
    if let Some(listing) = &explanation.diagnostic.listing {
        write_block(listing.as_str().lines(), out)?;
    }
    if in_full && let Some(diff) = &explanation.diff {
        write_block(diff.rows.iter().map(diff_line), out)?;
    }
    if in_full && let Some(picture) = &explanation.picture {
        write_block(picture.styled_lines(), out)?;
    }
    Ok(())
}

/// The start of an input or an output, under a heading.
pub fn write_text(heading: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\n{BOLD}{heading}{BOLD:#}")?;
    for line in text.lines().take(LINES_SHOWN) {
        writeln!(out, "{INDENT}{}", Inert::line(clip(line, 600)))?;
    }
    match text.lines().count() {
        0 => writeln!(out, "{INDENT}(nothing)"),
        1..=LINES_SHOWN => Ok(()),
        count => writeln!(out, "{INDENT}(and {} more lines)", count - LINES_SHOWN),
    }
}

pub(super) fn write_block(
    lines: impl IntoIterator<Item: Display>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for line in lines {
        writeln!(out, "{INDENT}{line}")?;
    }
    writeln!(out)
}

pub(crate) fn write_table(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut rows = vec![table.header.clone()];
    for row in &table.rows {
        rows.push(row.iter().map(Inert::as_str).collect());
    }
    // In terminal columns, which `format!` does not count: 学 takes two.
    let mut widths = vec![0; table.header.len()];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    for (number, row) in rows.iter().enumerate() {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - cell.width());
            if column < table.text_columns {
                line += &format!("{cell}{padding}  ");
            } else {
                line += &format!("{padding}{cell}  ");
            }
        }
        let style = if number == 0 { BOLD } else { Style::new() };
        writeln!(out, "{style}{}{style:#}", line.trim_end())?;
    }
    writeln!(out)
}

fn remark_line(Remark { label, text }: &Remark) -> String {
    format!("{FAINT}{label}:{FAINT:#} {text}")
}

fn diff_line(row: &Row) -> String {
    let style = match row.kind {
        RowKind::Old => RED,
        RowKind::New => GREEN,
        RowKind::Same => Style::new(),
        RowKind::Note => FAINT,
    };
    let mut line = format!("{style}{} {style:#}", row.kind.sign());
    for span in &row.spans {
        let style = if span.differs { style.bold().underline() } else { style };
        line += &format!("{style}{}{style:#}", span.text);
    }
    line
}
