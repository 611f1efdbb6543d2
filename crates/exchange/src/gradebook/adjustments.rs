//! The teacher's changes to marks: a sheet with the columns `id`, `change` and `reason`.

use std::collections::HashMap;
use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files::{self, SizeLimit};
use puzzle_judge::decisions::{Adjustment, Change};
use puzzle_submissions::Submission;

use super::changes::change;
use super::fill::Gradebook;
use super::layout::{column_called, without_zero_fraction};
use super::sheet::{Sheet, Unfit};

#[derive(Default)]
pub struct Adjustments(HashMap<Whose, Vec<Adjustment>>);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Whose {
    /// An index into the class.
    Submission(usize),
    /// An index into a gradebook's students, of one who has no submission all to themselves.
    Listed(usize),
}

impl Adjustments {
    pub fn read(
        path: &Path,
        class: &[Submission],
        gradebook: Option<&Gradebook>,
        full_marks: f64,
    ) -> Result<Self> {
        let placed = |Unfit { line, message }| {
            Diagnostic::new(format!("{}:{line}: {message}", path.display()))
        };
        let sheet = Sheet::read(files::read_named(path, SizeLimit::SHEET)?).map_err(placed)?;
        let mut rows = sheet.rows.iter().filter(|row| row.cells().any(|cell| !cell.is_empty()));
        // A title may stand above it.
        let header = rows.find(|row| column_called(row, "change").is_some());
        let [id, amount, reason] = ["id", "change", "reason"].map(|it| column_called(header?, it));
        let (Some(header), Some(id), Some(amount)) = (header, id, amount) else {
            let message = "expected the columns `id`, `change` and `reason`".to_owned();
            return Err(placed(Unfit { line: header.map_or(1, |row| row.line), message }));
        };

        let (mut all, width) = (Self::default(), header.cells().count());
        for row in rows {
            let refuse = |message| placed(Unfit { line: row.line, message });
            // A comma in a number would otherwise cut it short unseen.
            if row.cells().skip(width).any(|cell| !cell.is_empty()) {
                return Err(refuse(
                    "it has more cells than the header; put a text with commas in quotes".into(),
                ));
            }
            let whose =
                whose(without_zero_fraction(row.cell(id)), class, gradebook).map_err(refuse)?;
            let change = change(row.cell(amount)).map_err(refuse)?;
            if let Change::Set(amount) | Change::Add(amount) | Change::Subtract(amount) = change
                && amount.of(full_marks) > full_marks
            {
                return Err(refuse(format!(
                    "{amount} is more than full marks, which are the set's {full_marks} points; for the \
                     gradebook's scale, write a percentage"
                )));
            }
            let reason = reason.map_or("", |reason| row.cell(reason)).to_owned();
            all.0.entry(whose).or_default().push(Adjustment { change, reason });
        }
        Ok(all)
    }

    pub fn of_submission(&self, index: usize) -> &[Adjustment] {
        self.0.get(&Whose::Submission(index)).map_or(&[], Vec::as_slice)
    }

    pub(super) fn of_listed(&self, index: usize) -> &[Adjustment] {
        self.0.get(&Whose::Listed(index)).map_or(&[], Vec::as_slice)
    }
}

fn whose(
    id: &str,
    class: &[Submission],
    gradebook: Option<&Gradebook>,
) -> std::result::Result<Whose, String> {
    let mut found = Vec::new();
    for (index, submission) in class.iter().enumerate() {
        if is_called(submission, id) {
            found.push(Whose::Submission(index));
        }
    }
    for (listed, own_submission) in gradebook.iter().flat_map(|it| it.students_called(id)) {
        let whose = own_submission.map_or(Whose::Listed(listed), Whose::Submission);
        if !found.contains(&whose) {
            found.push(whose);
        }
    }
    match found[..] {
        _ if id.is_empty() => Err("expected an id".to_owned()),
        [only] => Ok(only),
        [] if gradebook.is_some() => {
            Err(format!("the id `{id}` is in neither the class nor the gradebook"))
        }
        [] => Err(format!(
            "the id `{id}` is not in the class; for one who handed nothing in, give --gradebook"
        )),
        _ => Err(format!(
            "`{id}` is the id of several; write the submission's name, or the gradebook's whole identifier"
        )),
    }
}

fn is_called(submission: &Submission, id: &str) -> bool {
    let is_it = |known: &str| known.to_lowercase() == id.to_lowercase();
    match &submission.student {
        _ if submission.name == id => true,
        Some(student) => is_it(&student.id),
        None => Path::new(&submission.name).file_stem().is_some_and(|stem| stem == id),
    }
}
