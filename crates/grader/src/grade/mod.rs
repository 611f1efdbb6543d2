//! Solves a case, compares it with its snapshot, and records the result.

pub mod pending;

use crate::cases::{CaseId, Catalog, Entry, Output};
use crate::change::{self, Change};
use crate::diagnostic::Result;
use crate::explanation::Explanation;
use crate::guard::guarded;
use crate::reference::Reference;
use crate::snapshot::{Kind, Store};
use crate::text::comparable;

/// What a run writes for a new or changed answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Check,
    WritePending,
    Accept,
}

impl Mode {
    pub fn accepts(self, status: Status) -> bool {
        self == Self::Accept && status.is_acceptable()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Pass,
    New,
    Changed(Change),
    Error,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::New => "new",
            Self::Changed(_) => "changed",
            Self::Error => "error",
        }
    }

    /// Whether the answer may become a snapshot.
    pub fn is_acceptable(self) -> bool {
        !matches!(self, Self::Pass | Self::Error | Self::Changed(Change::Worse))
    }
}

pub struct Graded<'a> {
    pub case: &'a Entry,
    pub status: Status,
    /// For every status but `Pass`.
    pub explanation: Option<Box<Explanation>>,
}

pub struct GradeRun<'a> {
    pub mode: Mode,
    pub cases: Vec<Graded<'a>>,
    pub orphans: Vec<CaseId>,
}

pub fn grade<'a>(catalog: &Catalog, store: &Store, case: &'a Entry, mode: Mode) -> Graded<'a> {
    let compared = compare(catalog, store, case);
    let acceptable = compared.as_ref().ok().filter(|compared| compared.status.is_acceptable());
    let recorded = match (mode, acceptable.map(|compared| compared.output.text())) {
        (Mode::Check, _) => Ok(()),
        (_, None) => store.drop_pending(&case.id),
        (Mode::WritePending, Some(output)) => store.write(Kind::Pending, case, output),
        (Mode::Accept, Some(output)) => {
            store.write(Kind::Accepted, case, output).and_then(|()| store.drop_pending(&case.id))
        }
    };
    match compared.and_then(|compared| recorded.map(|()| compared)) {
        Ok(Compared { status, explanation, .. }) => Graded { case, status, explanation },
        Err(error) => {
            Graded { case, status: Status::Error, explanation: Some(Box::new(error.into())) }
        }
    }
}

/// Today's output of a sound case, against its snapshot.
struct Compared {
    output: Output,
    status: Status,
    explanation: Option<Box<Explanation>>,
}

fn compare(catalog: &Catalog, store: &Store, case: &Entry) -> Result<Compared> {
    guarded(|| {
        let output = catalog.load(case)?.output()?;
        let (new, puzzle) = (output.text(), output.reference().map(Reference::puzzle));
        let (status, explanation) = match store.read(Kind::Accepted, &case.id)? {
            Some(old) if comparable(&old) == comparable(new) => (Status::Pass, None),
            Some(old) => {
                let (change, explanation) = change::explain(puzzle, &old, new);
                (Status::Changed(change), Some(explanation))
            }
            None => {
                (Status::New, Some(Explanation::of_new("no snapshot to compare with", puzzle, new)))
            }
        };
        Ok(Compared { status, explanation: explanation.map(Box::new), output })
    })
}

#[cfg(test)]
mod tests;
