//! Markdown, for a step summary or a comment on a pull request.
//!
//! Users' text goes in `<code>` or `<pre>`, where GitHub makes no links and no mentions, and every
//! character that Markdown or HTML acts on becomes an entity.

use std::io::{self, Write};

use super::{Item, Report, Table};
use crate::text::Inert;

/// A comment holds 65,536 characters and a step summary 1 MiB. The three parts share the former.
const SCORES_BYTES: usize = 20_000;
const FINDINGS_BYTES: usize = 18_000;
const DETAILS_BYTES: usize = 24_000;

pub fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let outcome = if report.has_failures() { "failed" } else { "passed" };
    writeln!(out, "### grader {}: {outcome}\n\n{}\n", report.command, code(&report.summary))?;
    if let Some(Table { header, rows, text_columns }) = &report.scores {
        let alignment = (0..header.len()).map(|at| if at < *text_columns { "---" } else { "---:" });
        writeln!(out, "| {} |\n|{}|", header.join(" | "), alignment.collect::<Vec<_>>().join("|"))?;
        let row = |cells: &Vec<Inert>| {
            let cell = |(at, cell)| if at < *text_columns { code(cell) } else { cell.to_string() };
            format!("| {} |", cells.iter().enumerate().map(cell).collect::<Vec<_>>().join(" | "))
        };
        write_within(SCORES_BYTES, "submissions", rows.iter().map(row), out)?;
    }

    let findings = report.findings();
    if !findings.is_empty() {
        writeln!(out, "| result | case | what it means |\n|---|---|---|")?;
        let row = |item: &&Item| {
            format!("| **{}** | {} | {} |", item.label, code(&item.title()), code(&item.headline()))
        };
        write_within(FINDINGS_BYTES, "rows", findings.iter().map(row), out)?;
    }
    let detailed: Vec<_> = findings.into_iter().filter(|item| item.has_details()).collect();
    write_within(DETAILS_BYTES, "diffs and pictures", detailed.into_iter().map(details), out)
}

/// Writes as many `lines` as fit, and says how many do not.
fn write_within(
    mut room: usize,
    noun: &str,
    lines: impl ExactSizeIterator<Item = String>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let count = lines.len();
    for (written, line) in lines.enumerate() {
        let Some(left) = room.checked_sub(line.len() + 1) else {
            return writeln!(out, "\n_{} more {noun} are left out for size._\n", count - written);
        };
        room = left;
        writeln!(out, "{line}")?;
    }
    writeln!(out)
}

fn details(item: &Item) -> String {
    let blocks = item.explanation.into_iter().flat_map(|why| {
        [
            why.diagnostic.listing.as_ref().map(|listing| ("text", listing.to_string())),
            why.diff.as_ref().map(|diff| ("diff", diff.plain())),
            why.picture.as_ref().map(|picture| ("text", picture.plain())),
        ]
    });
    let pre = |(language, text): (&str, String)| {
        format!("<pre lang=\"{language}\">\n{}\n</pre>\n\n", escape(&text, "&<>"))
    };
    let blocks: String = blocks.flatten().map(pre).collect();
    format!(
        "<details><summary>{} {}</summary>\n\n{blocks}</details>\n",
        item.label,
        code(&item.title())
    )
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
