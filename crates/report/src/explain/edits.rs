//! What an edit has changed: cells, numbers and keys.

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::text::{clip, counted};
use puzzle_core::host::Puzzle;
use puzzle_judge::diff::{Edit, KeyChange, Versions};
use toml::Value;

use super::explanation::Explanation;
use super::picture::{MazeChange, Picture};
use super::text_diff::TextDiff;

const CELLS_NAMED: usize = 3;
/// More keys than these, or longer values, are listed below the headline.
const KEYS_IN_HEADLINE: usize = 4;
const VALUE_CHARS: usize = 48;
const LISTED_VALUE_CHARS: usize = 400;

pub fn edit(edit: &Edit) -> Explanation {
    let mut parts = Vec::new();
    for (applies, words) in [
        (edit.is_new_file, "a new file"),
        (edit.is_removed_file, "the file is gone"),
        (edit.was_broken, "it is no longer broken"),
        (edit.has_other_answer, "its given answer has changed"),
    ] {
        parts.extend(applies.then(|| words.to_owned()));
    }
    let mut picture = None;
    let mut in_puzzle = Vec::new();
    if let Some(Versions { old, new }) = &edit.puzzles {
        (in_puzzle, picture) = puzzle_changes(old, new);
    }
    if in_puzzle.is_empty() && edit.inputs.is_some() && !edit.is_new_file {
        in_puzzle.push("the input has changed".to_owned());
    }
    parts.extend(in_puzzle);

    let in_short: Vec<_> =
        edit.keys.iter().take(KEYS_IN_HEADLINE).map(|key| key_change(key, VALUE_CHARS)).collect();
    let in_full: Vec<_> = edit.keys.iter().map(|key| key_change(key, LISTED_VALUE_CHARS)).collect();
    let listing = if in_short == in_full { String::new() } else { in_full.join("\n") };
    parts.extend(in_short);
    if let more @ 1.. = edit.keys.len().saturating_sub(KEYS_IN_HEADLINE) {
        parts.push(counted(more, "more key"));
    }
    if parts.is_empty() {
        parts.push("only its comments or its layout".to_owned());
    }
    let diff = edit.inputs.as_ref().map(|Versions { old, new }| TextDiff::between(old, new));
    Explanation::new(Diagnostic::new(parts.join("; ")).with_listing(&listing), diff, picture)
}

/// Of several tests, the first whose maze has changed is described and drawn.
fn puzzle_changes(old: &Puzzle, new: &Puzzle) -> (Vec<String>, Option<Picture>) {
    let mut parts = Vec::new();
    let [old_tests, new_tests] = [old, new].map(|puzzle| puzzle.parts("").len().max(1));
    if old_tests != new_tests {
        parts.push(format!("{}, not {old_tests}", counted(new_tests, "test")));
    }
    let mut mazes = MazeChange::all(old, new);
    mazes.retain(|maze| maze.resize().is_some() || maze.cells().next().is_some());
    if let Some(maze) = mazes.first() {
        let test = maze.test.map(|number| format!("test {number}: ")).unwrap_or_default();
        parts.push(test + &maze_change(maze));
    }
    if mazes.len() > 1 {
        parts.push(format!("changes in {}", counted(mazes.len() - 1, "more test")));
    }
    let old_quantities = old.quantities();
    for new in new.quantities() {
        // The number of tests has been told, and so has the size of a changed maze.
        if let Some(old) = old_quantities.iter().find(|old| old.name == new.name)
            && old.value != new.value
            && (old_tests == new_tests || new.name != "tests")
            && (mazes.is_empty() || !["rows", "cols"].contains(&new.name))
        {
            parts.push(format!("{} {} → {}", new.name, old.value, new.value));
        }
    }
    (parts, mazes.first().map(MazeChange::picture))
}

fn maze_change(maze: &MazeChange) -> String {
    let mut parts = Vec::new();
    if let Some([[old_rows, old_cols], [rows, cols]]) = maze.resize() {
        parts.push(format!("size {old_rows}×{old_cols} → {rows}×{cols}"));
    }
    match maze.cells().count() {
        count if count > CELLS_NAMED => parts.push(format!("{count} cells changed")),
        _ => parts.extend(maze.cells().map(|cell| maze.describe(cell))),
    }
    parts.join("; ")
}

fn key_change(KeyChange { name, old, new }: &KeyChange, most_chars: usize) -> String {
    let [old, new] = [old, new].map(|value| value.as_ref().map_or("unset".to_owned(), written));
    format!("{name} {} → {}", clip(&old, most_chars), clip(&new, most_chars))
}

/// On one line, and a string always in double quotes.
fn written(value: &Value) -> String {
    match value {
        Value::String(text) => serde_json::Value::from(text.as_str()).to_string(),
        other => other.to_string(),
    }
}
