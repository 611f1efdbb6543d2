//! A difference between two outputs, cut down to a screenful.
//!
//! Equality decides whether outputs differ; this only shows how. The diff algorithm sees a bounded
//! window, so its time does not depend on the size of the outputs.

use puzzle_base::text::{Inert, comparable};
use similar::{Algorithm, DiffTag, capture_diff_slices, group_diff_ops};
use unicode_width::UnicodeWidthStr;

const MAX_LINES_COMPARED: usize = 200;
const MAX_ROWS: usize = 24;
const CONTEXT_LINES: usize = 2;
/// Bytes of a long line that are shown, and how many of them come before the first difference.
const WIDTH: usize = 90;
const LEAD: usize = 28;

#[derive(Debug, Default)]
pub struct TextDiff {
    pub rows: Vec<Row>,
}

#[derive(Debug)]
pub struct Row {
    pub kind: RowKind,
    /// Together, they are [`Inert`] text.
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RowKind {
    Same,
    Old,
    New,
    /// Our own words: what was left out, or a mark under the first difference.
    Note,
}

#[derive(Debug)]
pub struct Span {
    pub text: String,
    /// Whether the other side lacks these steps.
    pub differs: bool,
}

impl RowKind {
    pub(crate) fn sign(self) -> char {
        match self {
            Self::Old => '-',
            Self::New => '+',
            Self::Same | Self::Note => ' ',
        }
    }
}

impl Row {
    fn whole(kind: RowKind, text: &str) -> Self {
        Self { kind, spans: vec![Span { text: window(text, 0).to_string(), differs: false }] }
    }

    fn plain(&self) -> String {
        let text: String = self.spans.iter().map(|span| span.text.as_str()).collect();
        format!("{} {text}", self.kind.sign())
    }
}

impl TextDiff {
    pub(crate) fn between(old: &str, new: &str) -> Self {
        let (old, new) = (comparable(old), comparable(new));
        let same = lines(&old).zip(lines(&new)).take_while(|(old, new)| old == new).count();
        let skipped = same.saturating_sub(CONTEXT_LINES);
        let old_lines: Vec<_> = lines(&old).skip(skipped).take(MAX_LINES_COMPARED).collect();
        let new_lines: Vec<_> = lines(&new).skip(skipped).take(MAX_LINES_COMPARED).collect();

        let mut diff = Self::default();
        let ops = capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines);
        for group in group_diff_ops(ops, CONTEXT_LINES) {
            let first_line = skipped + group.first().map_or(0, |op| op.old_range().start) + 1;
            if first_line > 1 {
                diff.rows.push(Row::whole(RowKind::Note, &format!("from line {first_line}:")));
            }
            for op in group {
                let (tag, old_range, new_range) = op.as_tag_tuple();
                diff.push_lines(tag, &old_lines[old_range], &new_lines[new_range]);
            }
        }

        let (before, after) = (lines(&old).count(), lines(&new).count());
        if diff.rows.len() > MAX_ROWS || before.max(after) > skipped + MAX_LINES_COMPARED {
            diff.rows.truncate(MAX_ROWS);
            let note = format!("… the rest is not shown ({before} lines before, {after} now)");
            diff.rows.push(Row::whole(RowKind::Note, &note));
        }
        diff
    }

    /// Says what the two sides are, where they are not simply old and new.
    #[must_use]
    pub(crate) fn of_sides(mut self, old: &str, new: &str) -> Self {
        self.rows.insert(0, Row::whole(RowKind::Note, &format!("{old} (-) and {new} (+):")));
        self
    }

    /// For formats without emphasis.
    pub fn plain(&self) -> String {
        self.rows.iter().map(Row::plain).collect::<Vec<_>>().join("\n")
    }

    fn push_lines(&mut self, tag: DiffTag, old: &[&str], new: &[&str]) {
        if tag == DiffTag::Equal {
            self.push_whole_lines(RowKind::Same, old);
            return;
        }
        // Lines that replace each other are compared; the rest were only dropped or added.
        let pairs = old.len().min(new.len());
        for (old, new) in old.iter().zip(new).take(MAX_ROWS) {
            self.push_changed_line(old, new);
        }
        self.push_whole_lines(RowKind::Old, &old[pairs..]);
        self.push_whole_lines(RowKind::New, &new[pairs..]);
    }

    fn push_whole_lines(&mut self, kind: RowKind, lines: &[&str]) {
        for line in lines {
            self.rows.push(Row::whole(kind, line));
        }
    }

    /// A route is one long line, so it is compared by step, around the first difference.
    fn push_changed_line(&mut self, old: &str, new: &str) {
        let same = old.bytes().zip(new.bytes()).take_while(|(old, new)| old == new).count();
        let mut start = old.floor_char_boundary(same.saturating_sub(LEAD));
        if old.len().max(new.len()) <= WIDTH {
            start = 0;
        } else if start > 0 {
            // Begin with a whole step.
            start += old[start..old.floor_char_boundary(same)].find(['(', '[']).unwrap_or(0);
        }
        let (old, new) = (window(old, start), window(new, start));
        let (old_steps, new_steps) = (steps(old.as_str()), steps(new.as_str()));

        let mut old_row = Row { kind: RowKind::Old, spans: Vec::new() };
        let mut new_row = Row { kind: RowKind::New, spans: Vec::new() };
        for op in capture_diff_slices(Algorithm::Myers, &old_steps, &new_steps) {
            let (tag, old_range, new_range) = op.as_tag_tuple();
            let differs = tag != DiffTag::Equal;
            old_row.spans.push(Span { text: old_steps[old_range].concat(), differs });
            new_row.spans.push(Span { text: new_steps[new_range].concat(), differs });
        }
        self.rows.extend([old_row, new_row]);

        let shared = old_steps.iter().zip(&new_steps).take_while(|(old, new)| old == new);
        let indent: usize = shared.map(|(step, _)| step.width()).sum();
        if indent > 2 {
            let mark = Span { text: format!("{:indent$}^", ""), differs: false };
            self.rows.push(Row { kind: RowKind::Note, spans: vec![mark] });
        }
    }
}

/// Unlike `str::lines`, it keeps a last empty line, which is a difference too.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').filter(move |_| !text.is_empty())
}

/// The part of `line` that is shown from byte `start`, ending with a whole step if it is cut.
fn window(line: &str, start: usize) -> Inert {
    let rest = &line[start..];
    let mut shown = &rest[..rest.floor_char_boundary(WIDTH)];
    if shown.len() < rest.len()
        && let Some(close) = shown.rfind([')', ']']).filter(|&close| close > 2 * LEAD)
    {
        shown = &shown[..=close];
    }
    let opening = if start > 0 { "…" } else { "" };
    let closing = if shown.len() < rest.len() { "…" } else { "" };
    Inert::line(format_args!("{opening}{shown}{closing}"))
}

/// Splits a line into cells like `(2,9)` and `[1, 0]`, and otherwise into characters.
fn steps(mut line: &str) -> Vec<&str> {
    let mut steps = Vec::new();
    while let Some(first) = line.chars().next() {
        let (step, rest) = line.split_at(cell_length(line).unwrap_or(first.len_utf8()));
        steps.push(step);
        line = rest;
    }
    steps
}

/// The length of the cell that `line` begins with: a pair of brackets with none inside.
fn cell_length(line: &str) -> Option<usize> {
    let inside = line.strip_prefix(['(', '['])?;
    let next_bracket = inside.find(['(', '[', ')', ']'])?;
    inside[next_bracket..].starts_with([')', ']']).then_some(next_bracket + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(old: &str, new: &str) -> Vec<String> {
        TextDiff::between(old, new).rows.iter().map(Row::plain).collect()
    }

    /// Straight down a column, but for one row.
    fn route(odd_row: usize) -> String {
        let cells = (0..1000).map(|row| format!("({row},{})", usize::from(row == odd_row)));
        cells.collect::<Vec<_>>().join("->")
    }

    #[test]
    fn a_long_route_is_shown_around_its_first_different_step() {
        let diff = TextDiff::between(&route(500), &route(2000));
        assert!(diff.rows[0].plain().starts_with("- …(498,0)->(499,0)->(500,1)->(501,0)"));
        assert_eq!(diff.rows[2].plain().trim_start(), "^");
        assert_eq!(diff.rows[2].plain().len(), "- .(498,0)->(499,0)->^".len());
        let differing = diff.rows[1].spans.iter().filter(|span| span.differs);
        assert_eq!(differing.map(|span| span.text.as_str()).collect::<Vec<_>>(), ["(500,0)"]);
    }

    #[test]
    fn many_lines_are_cut_to_a_screenful_that_starts_at_the_difference() {
        let same = "same\n".repeat(100_000);
        let rows = shown(&(same.clone() + &"a\nb\n".repeat(50_000)), &(same + &"c\n".repeat(9)));
        assert_eq!(rows[..5], ["  from line 99999:", "  same", "  same", "- a", "+ c"]);
        assert_eq!(rows.len(), MAX_ROWS + 1);
        assert!(rows[MAX_ROWS].contains("200000 lines before, 100009 now"));
    }

    #[test]
    fn a_line_is_never_cut_inside_a_character() {
        for lead in 0..4 {
            let (lead, padding) = ("a".repeat(lead), "迷".repeat(200_000));
            let rows = shown(
                &format!("{lead}{padding}宫{padding}"),
                &format!("{lead}{padding}宣{padding}"),
            );
            assert!(rows[0].contains("迷宫迷") && rows[1].contains("迷宣迷"), "{rows:?}");
            assert!(rows.iter().all(|row| row.len() < 2 * WIDTH));
        }
    }
}
