//! Pending snapshots, checked again before they are accepted.

use super::{Graded, Status, compare};
use crate::cases::{Catalog, Entry};
use crate::diagnostic::{Diagnostic, Result};
use crate::snapshot::{Kind, Store};
use crate::text::comparable;

/// A pending file that holds today's answer, which may become the snapshot.
pub struct Verified<'a> {
    pub graded: Graded<'a>,
    output: String,
}

/// The case, the solver or the snapshot may have changed since the pending file was written.
pub fn verify<'a>(catalog: &Catalog, store: &Store, case: &'a Entry) -> Result<Verified<'a>> {
    let today = compare(catalog, store, case)?;
    if let (Status::Changed(change), Some(explanation)) = (today.status, &today.explanation)
        && !today.status.is_acceptable()
    {
        return Err(Diagnostic::new(format!("{}: {}", change.name(), explanation.diagnostic)));
    }
    let output = today.output.text().to_owned();
    // If it is gone, another run has just dealt with it.
    let pending = store.read(Kind::Pending, &case.id)?;
    if pending.is_some_and(|pending| comparable(&pending) != comparable(&output)) {
        return Err(Diagnostic::new(
            "the pending file is not today's answer; grade the case again",
        ));
    }
    let graded = Graded { case, status: today.status, explanation: today.explanation };
    Ok(Verified { graded, output })
}

impl Verified<'_> {
    pub fn accept(&self, store: &Store) -> Result<()> {
        store.write(Kind::Accepted, self.graded.case, &self.output)?;
        store.drop_pending(&self.graded.case.id)
    }
}
