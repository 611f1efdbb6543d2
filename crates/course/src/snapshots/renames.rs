//! Finds the cases that were renamed or moved, by the digests in the snapshots they left behind.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::digest::Digest;
use super::store::{Kind, Store};
use crate::{CaseId, Catalog};

/// Tells the store of each rename, and gives the snapshots that have no case, those included.
///
/// It looks at all cases, so that no filter and no shard can make a guess seem certain.
pub fn follow(catalog: &Catalog, store: &mut Store) -> Vec<CaseId> {
    let orphans = catalog.orphans(&store.accepted);
    if orphans.is_empty() {
        return orphans;
    }
    let accepted: HashSet<_> = store.accepted.iter().collect();
    let mut entries = HashMap::new();
    for entry in catalog.entries() {
        if !accepted.contains(&entry.id) {
            entries.insert(&entry.id, entry);
        }
    }
    store.former_ids = pair_up(
        orphans.iter().collect(),
        |id| store.read_stored(Kind::Accepted, id).ok()??.digest,
        entries.keys().copied().collect(),
        |id| Digest::if_sound(catalog, entries[id]),
    );
    orphans
}

/// The former id of each of `come` that alone has the digest of exactly one of `gone`.
pub fn pair_up(
    gone: Vec<&CaseId>,
    old_digest: impl Fn(&CaseId) -> Option<Digest> + Sync,
    come: Vec<&CaseId>,
    new_digest: impl Fn(&CaseId) -> Option<Digest> + Sync,
) -> HashMap<CaseId, CaseId> {
    let mut pairs = HashMap::new();
    let left_behind = by_digest(gone, old_digest);
    if left_behind.is_empty() {
        return pairs;
    }
    let newcomers = by_digest(come, new_digest);
    for (digest, former_ids) in &left_behind {
        if let [former] = former_ids[..]
            && let Some([new]) = newcomers.get(digest).map(Vec::as_slice)
        {
            pairs.insert(CaseId::clone(new), former.clone());
        }
    }
    pairs
}

fn by_digest(
    ids: Vec<&CaseId>,
    digest_of: impl Fn(&CaseId) -> Option<Digest> + Sync,
) -> HashMap<Digest, Vec<&CaseId>> {
    let known: Vec<_> = ids.into_par_iter().filter_map(|id| Some((digest_of(id)?, id))).collect();
    let mut groups: HashMap<_, Vec<_>> = HashMap::new();
    for (digest, id) in known {
        groups.entry(digest).or_default().push(id);
    }
    groups
}
