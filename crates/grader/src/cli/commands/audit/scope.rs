//! The cases under audit.

use std::collections::{BTreeMap, HashSet};

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_course::{Case, Catalog, Selection, common_bounds};
use puzzle_judge::JudgeCase;

pub struct Scope {
    pub selection: Selection,
    /// The folder of ids that `--complete` adds to.
    pub set: Option<String>,
}

impl Scope {
    /// `set` is as the user typed it.
    pub fn new(catalog: &Catalog, selection: Selection, set: Option<&str>) -> Result<Self> {
        let Some(name) = set else { return Ok(Self { selection, set: None }) };
        let cases = JudgeCase::of_any_variant(catalog, &selection)?;
        // With no case that loads there is nothing to go by, and the audit will say why.
        let set = match cases.iter().find_map(JudgeCase::variant) {
            Some(variant) => Some(catalog.new_set(name, Some(variant))?.folder),
            None => None,
        };
        Ok(Self { selection, set })
    }

    /// The chosen cases, and those of their variants in the set that is being completed: wherever
    /// it lies, what one run has added must count in the next.
    pub fn cases<'a>(&self, catalog: &'a Catalog<'a>) -> Result<Vec<JudgeCase<'a>>> {
        let mut cases = JudgeCase::of_any_variant(catalog, &self.selection)?;
        let Some(set) = &self.set else { return Ok(cases) };
        let chosen: HashSet<_> = cases.iter().map(|case| &case.entry.id).collect();
        let mut others = Vec::new();
        for entry in catalog.entries() {
            if !chosen.contains(&entry.id) && entry.id.is_in(set) {
                others.push(entry);
            }
        }
        let mut others = JudgeCase::load(catalog, others);
        others.retain_mut(|other| admit(other, &cases));
        cases.extend(others);
        Ok(cases)
    }
}

/// Whether `other` can join the `chosen`. It takes on their bounds, since with wider ones of its own
/// it would bring in mistakes that only unpromised inputs show. A broken one joins, to be reported.
fn admit<'a>(other: &mut JudgeCase<'a>, chosen: &[JudgeCase<'a>]) -> bool {
    let Ok(case) = &mut other.case else { return true };
    let mut peers = JudgeCase::loaded(chosen);
    peers.retain(|peer| peer.setup.name() == case.setup.name());
    if peers.is_empty() {
        return false;
    }
    let Ok(puzzle) = guarded(|| case.puzzle()) else { return true };
    peers.push(case);
    match common_bounds(&peers) {
        Ok(bounds) if puzzle.breach(&bounds).is_none() => {
            case.bounds = bounds;
            true
        }
        _ => false,
    }
}

/// Leaves out the cases that cannot be loaded, since they have no variant.
pub fn by_variant<'c, 'a>(cases: &'c [JudgeCase<'a>]) -> BTreeMap<&'a str, Vec<&'c Case<'a>>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for case in JudgeCase::loaded(cases) {
        groups.entry(case.setup.name()).or_default().push(case);
    }
    groups
}
