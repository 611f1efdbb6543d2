//! Solves a case, compares it with its snapshot, and records the result.

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_base::text::comparable;

use super::digest::Digest;
use super::store::{Kind, Store};
use crate::answer::{Change, ChangeClass, OldInput, Output};
use crate::{CaseId, Catalog, Entry};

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

    /// Whether a case with this status lets the run succeed.
    pub fn passes(self, status: Status) -> bool {
        status == Status::Pass || self.accepts(status)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Pass,
    New,
    /// The answer is the snapshot that the case left under its former id.
    Renamed,
    Changed(ChangeClass),
    Error,
}

impl Status {
    pub fn of(outcome: &Result<Compared>) -> Self {
        match outcome {
            Ok(compared) => compared.status(),
            Err(_) => Self::Error,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            // Released reports know four statuses, and there is no snapshot by this id.
            Self::New | Self::Renamed => "new",
            Self::Changed(_) => "changed",
            Self::Error => "error",
        }
    }

    /// Whether the answer may become a snapshot.
    pub fn is_acceptable(self) -> bool {
        !matches!(self, Self::Pass | Self::Error | Self::Changed(ChangeClass::Worse))
    }
}

/// Today's output of a sound case, against its snapshot. It can be large, so a run keeps only the
/// [`Status`].
pub struct Compared {
    pub today: Output,
    pub snapshot: Snapshot,
    pub renamed_from: Option<CaseId>,
    /// Today's. `None` if the snapshot is to stay as it is.
    digest: Option<Digest>,
}

pub enum Snapshot {
    Same,
    Missing,
    Differs { old: String, change: Change },
}

impl Compared {
    pub fn of(catalog: &Catalog, store: &Store, entry: &Entry, mode: Mode) -> Result<Self> {
        guarded(|| {
            let case = catalog.load(entry)?;
            let today = Output::of(&case)?;
            let renamed_from = store.renamed_from(&entry.id).cloned();
            let (snapshot, digest) = match store.snapshot_of(&entry.id)? {
                None => (Snapshot::Missing, Some(Digest::of(&case)?)),
                Some(old) if comparable(&old.output) != comparable(today.text()) => {
                    let digest = Digest::of(&case)?;
                    let input = match old.digest {
                        Some(old) if old == digest => OldInput::Same,
                        Some(_) => OldInput::Other,
                        None => OldInput::Unknown,
                    };
                    let change = Change::between(today.puzzle(), &old.output, today.text(), input);
                    (Snapshot::Differs { old: old.output, change }, Some(digest))
                }
                Some(_) if renamed_from.is_some() => (Snapshot::Same, Some(Digest::of(&case)?)),
                // The input may have been edited in a way that leaves the answer as it is.
                Some(old) if mode == Mode::Accept && old.digest.is_some() => {
                    let digest = Some(Digest::of(&case)?);
                    (Snapshot::Same, digest.filter(|_| digest != old.digest))
                }
                // Most cases end here, and pay for no digest.
                Some(_) => (Snapshot::Same, None),
            };
            Ok(Self { today, snapshot, renamed_from, digest })
        })
    }

    /// Writes what `mode` asks for. A worse answer is never written.
    pub(super) fn record(&self, store: &Store, entry: &Entry, mode: Mode) -> Result<()> {
        let digest = self.digest.filter(|_| self.status() != Status::Changed(ChangeClass::Worse));
        match (mode, digest) {
            (Mode::Check, _) => Ok(()),
            (Mode::WritePending, Some(digest)) => {
                store.write(Kind::Pending, entry, digest, self.today.text())
            }
            (Mode::Accept, Some(digest)) => store.accept(entry, digest, self.today.text()),
            // A pending file from an earlier run no longer applies.
            (_, None) => store.drop_pending(&entry.id),
        }
    }

    pub fn status(&self) -> Status {
        match &self.snapshot {
            Snapshot::Same if self.renamed_from.is_some() => Status::Renamed,
            Snapshot::Same => Status::Pass,
            Snapshot::Missing => Status::New,
            Snapshot::Differs { change, .. } => Status::Changed(change.class()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Graded<'a> {
    pub entry: &'a Entry,
    pub status: Status,
    pub renamed_from: Option<&'a CaseId>,
}

impl<'a> Graded<'a> {
    pub fn new(store: &'a Store, entry: &'a Entry, status: Status) -> Self {
        Self { entry, status, renamed_from: store.renamed_from(&entry.id) }
    }
}

pub struct GradeResults<'a> {
    pub mode: Mode,
    pub cases: Vec<Graded<'a>>,
    /// Snapshots that have no case, by their id or by a new one.
    pub orphans: Vec<CaseId>,
}

impl GradeResults<'_> {
    pub fn is_success(&self) -> bool {
        self.orphans.is_empty() && self.cases.iter().all(|graded| self.mode.passes(graded.status))
    }

    pub fn count(&self, is_wanted: impl Fn(Status) -> bool) -> usize {
        self.cases.iter().filter(|graded| is_wanted(graded.status)).count()
    }
}

/// Compares one case with its snapshot, and writes what `mode` asks for.
pub fn grade(catalog: &Catalog, store: &Store, entry: &Entry, mode: Mode) -> Result<Compared> {
    let outcome = Compared::of(catalog, store, entry, mode);
    match &outcome {
        Ok(compared) => compared.record(store, entry, mode)?,
        // The case's own error says more than a failure to tidy up after it.
        Err(_) if mode != Mode::Check => drop(store.drop_pending(&entry.id)),
        Err(_) => {}
    }
    outcome
}
