//! Workflow commands that annotate case files in a pull request.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use puzzle_base::paths::slashed;
use puzzle_base::root::Root;
use puzzle_base::text::Inert;

use super::plain;
use crate::views::{Item, Level, Report};

/// GitHub shows this many of each level in a step, and this much of each.
const MAX_PER_LEVEL: usize = 10;
const MAX_MESSAGE_BYTES: usize = 4096;

pub fn write(report: &Report, root: &Root, out: &mut dyn Write) -> io::Result<()> {
    let prefix = path_in_repository(root).unwrap_or_default();
    let (errors, notices): (Vec<_>, Vec<_>) =
        report.findings().into_iter().partition(|item| item.level <= Level::Failure);
    let mut left_out = 0;
    for (command, items) in [("error", errors), ("notice", notices)] {
        left_out += items.len().saturating_sub(MAX_PER_LEVEL);
        for item in items.into_iter().take(MAX_PER_LEVEL) {
            writeln!(out, "::{command} {}::{}", properties(item, &prefix), message(item))?;
        }
    }
    if left_out > 0 {
        writeln!(
            out,
            "{left_out} more are left out: GitHub shows {MAX_PER_LEVEL} annotations of a level."
        )?;
    }
    for note in &report.notes {
        writeln!(out, "{note}")?;
    }
    writeln!(out, "{}", report.summary)
}

/// Annotations name files from the top of the checkout, which need not be the root.
fn path_in_repository(root: &Root) -> Option<PathBuf> {
    let top = match root.path().ancestors().find(|folder| folder.join(".git").exists()) {
        Some(checkout) => checkout.to_owned(),
        None => PathBuf::from(std::env::var_os("GITHUB_WORKSPACE")?).canonicalize().ok()?,
    };
    Some(root.path().strip_prefix(top).ok()?.to_owned())
}

fn properties(item: &Item, prefix: &Path) -> String {
    let title = format!("title={}", property(&format!("{} {}", item.label, item.title())));
    let Some(file) = item.file.as_deref() else { return title };
    let location = item.explanation.and_then(|why| why.diagnostic.location.as_deref());
    let position = match location.filter(|location| location.file == Inert::line(file)) {
        Some(location) => format!("line={},col={}", location.line, location.column),
        None => "line=1".to_owned(),
    };
    let path = Inert::line(slashed(&prefix.join(file)));
    format!("file={},{position},{title}", property(path.as_str()))
}

fn message(item: &Item) -> String {
    const CUT: &str = "%0A… the rest is left out";
    let mut text = escape(&item.explanation.map(plain::without_picture).unwrap_or_default());
    if text.len() > MAX_MESSAGE_BYTES {
        let kept = &text[..text.floor_char_boundary(MAX_MESSAGE_BYTES - CUT.len())];
        // Cut before the last escape, so as not to leave half of one.
        text = format!("{}{CUT}", kept.rsplit_once('%').map_or(kept, |(whole, _)| whole));
    }
    text
}

/// In a property, `:` and `,` are syntax too.
fn property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}
