//! `sample`, which must be an input of the declared problem.

use std::ops::Range;
use std::sync::Arc;

use puzzle_core::{Place, Problem, Source};

use super::fault::Fault;
use super::shapes::At;
use crate::problem::Declared;
use crate::read;
use crate::rules::Rules;

pub fn check(file: &str, sample: &At<String>, rules: &Arc<Rules>) -> Result<(), Fault> {
    let mut source = Source::from_bytes(sample.as_bytes());
    let input = read::input(&mut source, rules).map_err(|error| Fault {
        span: locate(file, sample.span(), error.place())
            .filter(|it| !it.is_empty())
            .unwrap_or(sample.span()),
        message: format!("in the sample: {}", error.message()),
    })?;
    let refuse = |cause: String| Fault::at(sample, format!("in the sample: {cause}"));
    if let Some(breach) = rules.bounds.breach::<Declared>(&input) {
        return Err(refuse(breach.message));
    }
    Declared::solve(&input).map_err(|error| refuse(error.to_string()))?;
    Ok(())
}

/// Where `place` is in the file, given the `string` that it is in. `None` if escapes hide it.
fn locate(file: &str, string: Range<usize>, place: &Place) -> Option<Range<usize>> {
    let written = file.get(string.clone())?;
    let quotes = if written.starts_with("\"\"\"") || written.starts_with("'''") { 3 } else { 1 };
    let end = string.end - quotes;
    let mut rest = file.get(string.start + quotes..end)?;
    // TOML drops a line end that comes right after the opening quotes.
    rest = rest.strip_prefix('\n').or(rest.strip_prefix("\r\n")).unwrap_or(rest);
    let has_escapes = written.starts_with('"') && rest.contains('\\');
    if has_escapes && rest.replace("\\n", "").contains(['\\', '\n']) {
        return None;
    }
    for _ in 1..place.line {
        let line_end = if has_escapes { "\\n" } else { "\n" };
        rest = rest.split_once(line_end).map_or("", |(_, later)| later);
    }
    let bytes_of = |text: &str, count| text.chars().take(count).map(char::len_utf8).sum::<usize>();
    rest = &rest[bytes_of(rest, place.column.saturating_sub(1))..];
    let start = end - rest.len();
    Some(start..start + bytes_of(rest, place.marked.chars().count()))
}
