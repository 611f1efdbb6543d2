//! Compares two answers as text, as snapshots are compared.

use puzzle_base::text::{clip, comparable};

use super::flaw::{Continuation, Flaw};

const CHARS_QUOTED: usize = 30;

/// `None` if they are the same but for line ends.
pub fn first_difference(theirs: &str, ours: &str) -> Option<Flaw> {
    let (theirs, ours) = (comparable(theirs), comparable(ours));
    if theirs == ours {
        return None;
    }
    if theirs.trim().is_empty() {
        return Some(Flaw::Empty);
    }
    let (mut their_lines, mut our_lines) = (theirs.split('\n'), ours.split('\n'));
    let mut line = 1;
    let (found, expected) = loop {
        match (their_lines.next(), our_lines.next()) {
            (Some(found), Some(expected)) if found == expected => line += 1,
            differing => break differing,
        }
    };
    let pairs = found.unwrap_or_default().chars().zip(expected.unwrap_or_default().chars());
    let same = pairs.take_while(|(a, b)| a == b).count();
    Some(Flaw::Differs {
        line,
        column: same + 1,
        expected: continuation(expected, same),
        found: continuation(found, same),
    })
}

/// What follows the first `skipped` characters of a line, if there is such a line.
fn continuation(line: Option<&str>, skipped: usize) -> Continuation {
    let Some(line) = line else { return Continuation::EndOfOutput };
    match line.char_indices().nth(skipped) {
        Some((start, _)) => Continuation::Text(clip(&line[start..], CHARS_QUOTED).into_owned()),
        None => Continuation::EndOfLine,
    }
}
