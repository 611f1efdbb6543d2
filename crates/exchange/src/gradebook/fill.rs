//! Puts a class's marks into a gradebook, where that overrides no decision of the teacher's.

use std::collections::HashSet;
use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_base::text::Inert;
use puzzle_base::time::Deadline;
use puzzle_core::host::MistakeInfo;
use puzzle_judge::SubmissionResults;
use puzzle_judge::decisions::{self, Decisions, Mark};
use puzzle_judge::lateness::Timing;
use puzzle_submissions::Submission;

use super::adjustments::Adjustments;
use super::layout::{Layout, Listed, Platform, number};
use super::matching::{Matches, matches};
use super::sheet::{Change, Sheet, Unfit};

pub struct Gradebook<'a> {
    class: &'a [Submission],
    sheet: Sheet,
    layout: Layout,
    matches: Matches,
    pub replaces_marks: bool,
}

/// What a gradebook takes of one submission's results.
#[derive(Default)]
pub struct Marked {
    /// `None` where it is open.
    pub judged: Option<f64>,
    pub decisions: Decisions,
    pub likely: Option<MistakeInfo>,
}

impl From<&SubmissionResults<'_>> for Marked {
    fn from(it: &SubmissionResults) -> Self {
        Self {
            judged: it.judged_mark(),
            decisions: it.decisions.clone(),
            likely: it.likely.clone(),
        }
    }
}

/// Students are named as their gradebook or their submission names them.
#[derive(Default)]
pub struct Filled {
    pub file: Vec<u8>,
    pub column: String,
    pub marks: usize,
    /// Each with its old mark and its new one.
    pub replaced: Vec<String>,
    /// Each with an adjustment that no submission shows, as for one member of a group.
    pub adjusted: Vec<String>,
    pub only_in_class: Vec<String>,
    // The cells of the rest are as they were.
    pub only_in_gradebook: Vec<String>,
    pub open: Vec<String>,
    /// Moodle's worksheet has no way to say it.
    pub excused: Vec<String>,
    /// Several submissions may be theirs, or theirs may be another's.
    pub ambiguous: Vec<String>,
    /// Each with the mark that it has, and ours.
    pub differing: Vec<String>,
    /// Excused, or locked. Each with what it has, and our mark.
    pub fixed: Vec<String>,
}

impl<'a> Gradebook<'a> {
    /// Refuses now what could not be filled after the judging.
    pub fn read(path: &Path, column: Option<&str>, class: &'a [Submission]) -> Result<Self> {
        let name = path.display();
        let placed = |Unfit { line, message }| Diagnostic::new(format!("{name}:{line}: {message}"));
        let sheet = Sheet::read(files::read_named(path, SizeLimit::SHEET)?).map_err(placed)?;
        let layout = Layout::find(&sheet, column).map_err(placed)?;
        let students: Vec<_> = class.iter().map(|one| one.student.as_ref()).collect();
        let matches = matches(&sheet, &layout, &students)
            .map_err(|why| Diagnostic::new(format!("cannot fill {name}: {why}")))?;
        Ok(Self { class, sheet, layout, matches, replaces_marks: false })
    }

    /// Each by its index, with that of the submission that is theirs alone.
    pub(super) fn students_called(&self, id: &str) -> Vec<(usize, Option<usize>)> {
        let mut found = Vec::new();
        for (index, listed) in self.layout.students.iter().enumerate() {
            let mut ids = [&listed.id, &listed.identifier].into_iter().chain(&listed.school_ids);
            if ids.any(|known| known.eq_ignore_ascii_case(id)) {
                let is_alone =
                    |own| self.matches.iter().flatten().filter(|&it| it == own).count() == 1;
                found.push((
                    index,
                    match &self.matches[index][..] {
                        [only] if is_alone(only) => Some(*only),
                        _ => None,
                    },
                ));
            }
        }
        found
    }

    /// What it says of when the submission at `index` was handed in.
    pub fn timing(&self, index: usize) -> Option<Timing> {
        let mut rows = self.layout.students.iter().zip(&self.matches);
        rows.find(|(_, theirs)| theirs[..] == [index])?.0.timing.clone()
    }

    pub fn fill(
        &self,
        class: &[Marked],
        full_marks: f64,
        due: Option<Deadline>,
        adjustments: &Adjustments,
    ) -> Filled {
        let Layout { column, students, .. } = &self.layout;
        let mut filled =
            Filled { column: self.sheet.rows[0].cell(*column).to_owned(), ..Filled::default() };
        let mut changes = Vec::new();
        for (index, (listed, theirs)) in students.iter().zip(&self.matches).enumerate() {
            let (named, own) =
                (format!("{} ({})", listed.name, listed.id), adjustments.of_listed(index));
            let judged = if let [only] = theirs[..] { Some(&class[only]) } else { None };
            let mut decisions = judged.map(|it| it.decisions.clone()).unwrap_or_default();
            decisions.adjustments.extend_from_slice(own);
            // One member of a group may have an extension that the others lack.
            if let Some(timing) = listed.timing.clone() {
                decisions.lateness = timing.lateness(due);
            }
            let is_marked = own.iter().any(|it| it.change != decisions::Change::OnTime);
            let so_far = match judged {
                Some(marked) => marked.judged,
                None => (theirs.is_empty() && is_marked).then_some(0.0),
            };
            let mark = decisions.mark(so_far, full_marks);
            if !own.is_empty() {
                filled.adjusted.push(format!("{named}, {}", decisions.reasons().join(", ")));
            }
            let text = match (mark, theirs.len()) {
                (Mark::Points(points), _) => self.in_figures(points / full_marks * listed.maximum),
                (Mark::Excused, _) if self.layout.platform == Platform::Canvas => "EX".to_owned(),
                (unwritten, count) => {
                    match (unwritten, count) {
                        (Mark::Excused, _) => &mut filled.excused,
                        (_, 0) => &mut filled.only_in_gradebook,
                        (_, 1) => &mut filled.open,
                        _ => &mut filled.ambiguous,
                    }
                    .push(named);
                    continue;
                }
            };
            let marks_before = filled.marks;
            changes.extend(self.change(listed, named, text.clone(), &mut filled));
            // A comment must not speak of a mark that the student does not have.
            if filled.marks > marks_before && !listed.is_locked {
                changes.extend(self.comment(listed, &text, &decisions, judged));
            }
        }
        changes.sort_by_key(|change| (change.row, change.column));
        let matched: HashSet<_> = self.matches.iter().flatten().collect();
        for (index, submission) in self.class.iter().enumerate() {
            if !matched.contains(&index) {
                filled.only_in_class.push(submission.name.clone());
            }
        }
        Filled { file: self.sheet.changed(&changes), ..filled }
    }

    fn in_figures(&self, mark: f64) -> String {
        let text = format!("{mark:.2}");
        if self.layout.has_decimal_comma { text.replace('.', ",") } else { text }
    }

    /// For Moodle's comments, which it reads as HTML: in an empty cell, or in place of our earlier line,
    /// which its brackets tell from what the teacher has added.
    fn comment(
        &self,
        listed: &Listed,
        mark: &str,
        decisions: &Decisions,
        judged: Option<&Marked>,
    ) -> Option<Change> {
        let row = listed.row;
        let column = self.layout.comment_column?;
        let teachers = match self.sheet.rows[row].cell(column) {
            "" => "",
            comment => comment.strip_prefix("[Mark: ")?.split_once(']')?.1,
        };
        let mut text = format!("Mark: {mark} of {}", self.in_figures(listed.maximum));
        text.extend(decisions.reasons().iter().map(|reason| format!("; {reason}")));
        text.push('.');
        if let Some(mistake) = judged.and_then(|it| it.likely.as_ref()) {
            text += &format!(" Likely mistake: {}. {}", mistake.name, mistake.hint);
        }
        let text = Inert::line(text).as_str().replace('&', "&amp;").replace('<', "&lt;");
        Some(Change { row, column, text: format!("[{}]{teachers}", text.replace(']', "&#93;")) })
    }

    /// Notes in `filled` what becomes of one student's cell.
    fn change(
        &self,
        listed: &Listed,
        named: String,
        text: String,
        filled: &mut Filled,
    ) -> Option<Change> {
        let (row, column) = (listed.row, self.layout.column);
        let old = self.sheet.rows[row].cell(column);
        let is_empty = matches!(old, "" | "-");
        let both = format!(
            "{named} has {}, and was judged {text}",
            if is_empty { "nothing" } else { old }
        );
        if old == text || (number(old).is_some() && number(old) == number(&text)) {
            filled.marks += 1;
            return None;
        }
        if listed.is_locked || !(is_empty || number(old).is_some()) {
            filled.fixed.push(both);
            return None;
        }
        if !is_empty && !self.replaces_marks {
            filled.differing.push(both);
            return None;
        }
        if !is_empty {
            filled.replaced.push(format!("{named} had {old}, and has {text}"));
        }
        filled.marks += 1;
        Some(Change { row, column, text })
    }
}
