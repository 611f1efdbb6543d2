//! Markdown, for a step summary or a comment on a pull request.
//!
//! Users' text goes in `<code>` or `<pre>`, where GitHub makes no links and no mentions, and every
//! character that Markdown or HTML acts on becomes an entity.

use std::collections::HashMap;
use std::io::{self, Write};

use puzzle_base::text::Inert;

use crate::explain::{Explanation, Remark};
use crate::views::{Item, Report, Table};

/// A comment holds 65,536 characters and a step summary 1 MiB. The four parts share the former.
const SCORES_BYTES: usize = 20_000;
const NOTES_BYTES: usize = 2_000;
const FINDINGS_BYTES: usize = 18_000;
const DETAILS_BYTES: usize = 24_000;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = if report.is_success { "passed" } else { "failed" };
    writeln!(out, "### grader {}: {outcome}\n\n{}\n", report.command, code(&report.summary))?;
    if let Some(scores) = &report.scores {
        write_scores(scores, out)?;
    }
    if !report.notes.is_empty() {
        let notes = report.notes.iter().map(|note| format!("- {}", code(note)));
        write_within(NOTES_BYTES, "notes", notes, out)?;
    }

    let findings = report.findings();
    let mut room = FINDINGS_BYTES;
    for section in findings.chunk_by(|a, b| report.heading_of(a) == report.heading_of(b)) {
        if let Some(heading) = report.heading_of(section[0]) {
            writeln!(out, "#### {heading}\n")?;
        }
        writeln!(out, "| result | case | what it means |\n|---|---|---|")?;
        room = write_within(room, "rows", section.iter().copied().map(finding_row), out)?;
    }
    let detailed: Vec<_> = findings.into_iter().filter(|item| item.has_details()).collect();
    let mut uses = HashMap::<_, usize>::new();
    for item in &detailed {
        *uses.entry(caption(item)).or_default() += 1;
    }
    let blocks = detailed.into_iter().map(|item| details(item, uses[&caption(item)] > 1));
    write_within(DETAILS_BYTES, "diffs and pictures", blocks, out)?;
    Ok(())
}

fn write_scores(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let mut alignments = vec!["---"; table.text_columns];
    alignments.resize(table.header.len(), "---:");
    writeln!(out, "| {} |\n|{}|", table.header.join(" | "), alignments.join("|"))?;
    let rows = table.rows.iter().map(|cells| score_row(cells, table.text_columns));
    write_within(SCORES_BYTES, "submissions", rows, out)?;
    Ok(())
}

fn score_row(cells: &[Inert], text_columns: usize) -> String {
    let (texts, numbers) = cells.split_at(text_columns);
    let cells: Vec<_> =
        texts.iter().map(code).chain(numbers.iter().map(Inert::to_string)).collect();
    format!("| {} |", cells.join(" | "))
}

fn finding_row(item: &Item) -> String {
    let mut meaning = code(&item.headline());
    for Remark { label, text } in item.remarks() {
        meaning += &format!("<br>{label}: {}", code(text));
    }
    format!("| **{}** | {} | {meaning} |", item.label, code(&item.title()))
}

/// Writes as many `lines` as fit, and says how many do not. Gives the room that is left.
fn write_within(
    mut room: usize,
    noun: &str,
    lines: impl ExactSizeIterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<usize> {
    let count = lines.len();
    for (written, line) in lines.enumerate() {
        let Some(left) = room.checked_sub(line.len() + 1) else {
            writeln!(out, "\n_{} more {noun} are left out for size._\n", count - written)?;
            return Ok(room);
        };
        room = left;
        writeln!(out, "{line}")?;
    }
    writeln!(out)?;
    Ok(room)
}

fn caption(item: &Item) -> String {
    format!("{} {}", item.label, code(&item.title()))
}

/// Those that share a caption are told apart by their headlines.
fn details(item: &Item, shares_caption: bool) -> String {
    let mut blocks = String::new();
    if let Some(Explanation { diagnostic, diff, picture, .. }) = item.explanation {
        if let Some(listing) = &diagnostic.listing {
            blocks += &pre("text", listing.as_str());
        }
        if let Some(diff) = diff {
            blocks += &pre("diff", &diff.plain());
        }
        if let Some(picture) = picture {
            blocks += &pre("text", &picture.plain());
        }
    }
    let mut summary = caption(item);
    if shares_caption {
        summary += &format!(": {}", code(&item.headline()));
    }
    format!("<details><summary>{summary}</summary>\n\n{blocks}</details>\n")
}

fn pre(language: &str, text: &str) -> String {
    format!("<pre lang=\"{language}\">\n{}\n</pre>\n\n", escape(text, "&<>"))
}

fn code(text: &Inert) -> String {
    format!("<code>{}</code>", escape(text.as_str(), "&<>\\`*_[]|~$@"))
}

fn escape(text: &str, special: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            _ if !special.contains(c) => escaped.push(c),
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            _ => escaped += &format!("&#{};", c as u32),
        }
    }
    escaped
}
