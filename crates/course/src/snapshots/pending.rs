//! Pending snapshots, checked again before they are accepted.

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::text::comparable;

use super::grade::{Compared, Mode, Status};
use super::store::{Kind, Store};
use crate::answer::ChangeClass;
use crate::{CaseId, Catalog, Entry, Selection};

/// The pending files that a selection chooses.
pub struct Pending<'a> {
    pub cases: Vec<&'a Entry>,
    /// Those whose case is gone.
    pub orphans: Vec<CaseId>,
}

impl<'a> Pending<'a> {
    pub fn select(catalog: &'a Catalog, store: &Store, selection: &Selection) -> Result<Self> {
        let mut cases = catalog.select(selection)?;
        cases.retain(|entry| store.pending.contains(&entry.id));
        let orphans =
            if selection.covers_orphans() { catalog.orphans(&store.pending) } else { Vec::new() };
        Ok(Self { cases, orphans })
    }
}

/// Why a pending file may not become the snapshot.
pub enum Unfit {
    Worse(Box<Compared>),
    /// It is not today's answer.
    Stale,
    NoCase,
    Error(Diagnostic),
}

impl From<Diagnostic> for Unfit {
    fn from(error: Diagnostic) -> Self {
        Self::Error(error)
    }
}

/// The case, the solver or the snapshot may have changed since the pending file was written.
pub fn verify(
    catalog: &Catalog,
    store: &Store,
    entry: &Entry,
) -> std::result::Result<Compared, Unfit> {
    let compared = Compared::of(catalog, store, entry, Mode::Accept)?;
    if compared.status() == Status::Changed(ChangeClass::Worse) {
        return Err(Unfit::Worse(Box::new(compared)));
    }
    match store.read(Kind::Pending, &entry.id)? {
        Some(pending) if comparable(&pending) != comparable(compared.today.text()) => {
            Err(Unfit::Stale)
        }
        // If it is gone, another run has just dealt with it.
        _ => Ok(compared),
    }
}

/// Makes a pending file the snapshot, if it is still fit to be.
pub fn accept(catalog: &Catalog, store: &Store, entry: &Entry) -> std::result::Result<(), Unfit> {
    let compared = verify(catalog, store, entry)?;
    Ok(compared.record(store, entry, Mode::Accept)?)
}
