//! Puts a class's marks into a gradebook, where that overrides no decision of the teacher's.

use std::collections::HashSet;
use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_submissions::Submission;

use super::layout::{Layout, Listed, number};
use super::matching::{Matches, matches};
use super::sheet::{Change, Sheet, Unfit};

pub struct Gradebook<'a> {
    class: &'a [Submission],
    sheet: Sheet,
    layout: Layout,
    matches: Matches,
    pub replaces_marks: bool,
}

/// Students are named as their gradebook or their submission names them.
#[derive(Default)]
pub struct Filled {
    pub file: Vec<u8>,
    pub column: String,
    pub marks: usize,
    /// Each with its old mark and its new one.
    pub replaced: Vec<String>,
    pub only_in_class: Vec<String>,
    // The cells of the rest are as they were.
    pub only_in_gradebook: Vec<String>,
    pub open: Vec<String>,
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

    /// `shares` has each submission's share of full marks, or `None` where its mark is open.
    pub fn fill(&self, shares: &[Option<f64>]) -> Filled {
        let Layout { column, students, .. } = &self.layout;
        let mut filled =
            Filled { column: self.sheet.rows[0].cell(*column).to_owned(), ..Filled::default() };
        let mut changes = Vec::new();
        for (listed, theirs) in students.iter().zip(&self.matches) {
            let named = format!("{} ({})", listed.name, listed.id);
            match theirs[..] {
                [] => filled.only_in_gradebook.push(named),
                [only] if let Some(share) = shares[only] => {
                    changes.extend(self.change(listed, named, share, &mut filled));
                }
                [_] => filled.open.push(named),
                _ => filled.ambiguous.push(named),
            }
        }
        let matched: HashSet<_> = self.matches.iter().flatten().collect();
        for (index, submission) in self.class.iter().enumerate() {
            if !matched.contains(&index) {
                filled.only_in_class.push(submission.name.clone());
            }
        }
        Filled { file: self.sheet.changed(&changes), ..filled }
    }

    /// Notes in `filled` what becomes of one student's cell.
    fn change(
        &self,
        listed: &Listed,
        named: String,
        share: f64,
        filled: &mut Filled,
    ) -> Option<Change> {
        let (row, column) = (listed.row, self.layout.column);
        let mut text = format!("{:.2}", share * listed.maximum);
        if self.layout.has_decimal_comma {
            text = text.replace('.', ",");
        }
        let old = self.sheet.rows[row].cell(column);
        let is_empty = matches!(old, "" | "-");
        let both = format!(
            "{named} has {}, and was judged {text}",
            if is_empty { "nothing" } else { old }
        );
        if number(old).is_some() && number(old) == number(&text) {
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
