//! A revision and the work tree, side by side.

use std::collections::{HashMap, HashSet};

use puzzle_base::diagnostic::Result;
use puzzle_base::order::natural_key;
use puzzle_course::CaseId;
use puzzle_course::snapshots::{Digest, Kind, Store, Stored, parse_stored, renames};

use super::changes::Changes;
use super::checkout::Checkout;
use super::side::Side;
use crate::JudgeCase;

pub struct Diff<'a> {
    pub(super) changes: &'a Changes<'a>,
    pub(super) store: &'a Store<'a>,
    /// It has only the cases in `reached`.
    pub(super) before: &'a Side<'a>,
    pub(super) now: &'a Side<'a>,
    pub(super) reached: &'a HashSet<CaseId>,
    /// For each renamed case, the id that it had.
    pub(super) former_ids: HashMap<CaseId, CaseId>,
    /// The same, the other way round.
    pub(super) new_ids: HashMap<CaseId, CaseId>,
}

impl<'a> Diff<'a> {
    pub fn new(
        changes: &'a Changes<'a>,
        checkout: &'a Checkout,
        before: &'a Side<'a>,
        now: &'a Side<'a>,
        store: &'a Store<'a>,
    ) -> Self {
        let reached = &checkout.reached;
        let gone = reached.iter().filter(|id| now.entry(id).is_none()).collect();
        let come = reached.iter().filter(|id| before.entry(id).is_none()).collect();
        let former_ids =
            renames::pair_up(gone, |id| digest(before, id), come, |id| digest(now, id));
        let new_ids = former_ids.iter().map(|(new, old)| (old.clone(), new.clone())).collect();
        Self { changes, store, before, now, reached, former_ids, new_ids }
    }

    /// Every id whose case or snapshot may have changed, in natural order.
    pub fn ids(&self) -> Vec<CaseId> {
        let mut unique = self.changes.snapshots(self.store);
        unique.extend(self.reached.iter().cloned());
        let mut ids = Vec::from_iter(unique);
        ids.sort_by_cached_key(|id| natural_key(id.as_str()));
        ids
    }

    /// The case that had this id at the base.
    pub(super) fn old_case(&self, id: &CaseId) -> Option<JudgeCase<'a>> {
        if self.reached.contains(id) { self.before.load(id) } else { self.now.load(id) }
    }

    /// One that was damaged counts as an empty one.
    pub(super) fn old_snapshot(&self, id: &CaseId) -> Result<Option<Stored>> {
        let file = Kind::Accepted.file(id);
        Ok(self.changes.before(&file)?.map(|bytes| parse_stored(&file, &bytes).unwrap_or_default()))
    }
}

fn digest(side: &Side, id: &CaseId) -> Option<Digest> {
    Digest::if_sound(side.catalog, side.entry(id)?)
}
