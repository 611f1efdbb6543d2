//! Which sets have lost cases, and so may no longer catch a mistake.

use std::collections::{BTreeMap, HashMap, HashSet};

use puzzle_base::diagnostic::Result;
use puzzle_base::root::PROBLEMS;
use puzzle_course::{Case, CaseId};
use rayon::prelude::*;

use super::finding::{Fact, Finding, Subject};
use super::question::Question;
use super::side::Side;
use super::sides::Diff;
use crate::JudgeCase;
use crate::audit::{SetChange, paying};

/// The cases of one variant, in and below one folder.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Set<'a> {
    folder: &'a str,
    variant: &'a str,
}

impl<'a> Diff<'a> {
    /// A set may be removed as a whole, but `grade` refuses a root without a case.
    pub fn lost_all_cases(&self) -> Option<Finding> {
        let deleted = self.before.catalog.entries().len();
        if deleted == 0 || !self.now.catalog.entries().is_empty() {
            return None;
        }
        let subject = Subject::of_file(PROBLEMS, PROBLEMS);
        Some(Finding { subject, fact: Fact::NoCases { deleted } })
    }

    /// The `broken` cases are refused as it is, and count as if they still caught what they did.
    pub fn lost_coverage(&self, broken: &HashSet<CaseId>) -> Result<Vec<Finding>> {
        let old_entries = self.before.catalog.entries().iter().collect();
        let old_cases = JudgeCase::load(self.before.catalog, old_entries);
        let old_cases = paying(&JudgeCase::loaded(&old_cases));
        let mut old_sets = BTreeMap::<_, Vec<_>>::new();
        for &old in old_cases.iter().filter(|old| !broken.contains(&old.id)) {
            let set = Set { folder: self.before.set_of(&old.id), variant: old.setup.name() };
            old_sets.entry(set).or_default().push(old);
        }

        let mut findings = Vec::new();
        for (old_set, cases) in old_sets {
            let Some(folder) = self.successor(old_set.folder) else { continue };
            let is_kept =
                |old: &Case, pays: &(dyn Fn(&Case) -> bool + Sync)| self.is_kept(old, folder, pays);
            // Only its set tells whether a case of no points is in a group that has some.
            let mut lost: Vec<_> = cases
                .into_par_iter()
                .filter(|old| !is_kept(old, &|new| new.points.get() > 0.0))
                .collect();
            if lost.is_empty() {
                continue;
            }
            let mut entries: Vec<_> = self.now.catalog.entries().iter().collect();
            entries.retain(|entry| entry.id.is_in(folder));
            let new_cases = JudgeCase::load(self.now.catalog, entries);
            let new_cases = paying(&JudgeCase::loaded(&new_cases));
            lost.retain(|old| !is_kept(old, &|new| new_cases.iter().any(|it| it.id == new.id)));
            let mut set = Set { folder, ..old_set };
            if set.among(&new_cases).next().is_none() {
                set.variant = new_variant(&lost, &new_cases).unwrap_or(set.variant);
            }
            let (mut come, untouched): (Vec<_>, _) =
                set.among(&new_cases).partition(|new| self.reached.contains(&new.id));
            let gone: Vec<_> = old_set.among(&old_cases).collect();
            come.extend(gone.iter().filter(|old| broken.contains(&old.id)));
            for loss in (SetChange { lost, gone, come, untouched }).losses()? {
                let subject = self.subject_of(&loss.was_caught_by[0]);
                let (set, variant) = (set.folder.to_owned(), set.variant.to_owned());
                findings.push(Finding { subject, fact: Fact::Uncaught { set, variant, loss } });
            }
        }
        Ok(findings)
    }

    /// Whether a case is in the set of `folder`, asks what it asked in no more time, and still
    /// `pays`.
    fn is_kept(&self, old: &Case, folder: &str, pays: &dyn Fn(&Case) -> bool) -> bool {
        let id = self.new_ids.get(&old.id).unwrap_or(&old.id);
        let Some(Ok(new)) = self.now.load(id).map(|new| new.case) else { return false };
        id.is_in(folder)
            && pays(&new)
            && new.limits.cpu_time() <= old.limits.cpu_time()
            && Question::between(old, &new) == Question::Same
    }

    /// Where the set of the folder `old` is now. `None` if it was removed as a whole.
    fn successor(&'a self, old: &'a str) -> Option<&'a str> {
        let has_cases = self.now.catalog.entries().iter().any(|new| new.id.is_in(old));
        if has_cases || old.is_empty() || self.now.has_set_file(old) {
            return Some(old);
        }
        let moved = self.new_ids.iter().filter(|(former, _)| former.is_in(old));
        moved.map(|(_, id)| self.now.set_of(id)).min()
    }

    /// A case of the base.
    fn subject_of(&self, id: &CaseId) -> Subject {
        let file = |side: &Side| Some(side.entry(id)?.file.clone());
        let file = file(self.now).or(file(self.before)).unwrap_or_default();
        let description = self.before.load(id).and_then(|old| old.case.ok()?.description);
        Subject { description, ..Subject::of_file(id.as_str(), &file) }
    }
}

impl Set<'_> {
    fn among<'c, 'a>(self, cases: &[&'c Case<'a>]) -> impl Iterator<Item = &'c Case<'a>> {
        let cases = cases.iter().copied();
        cases.filter(move |case| case.setup.name() == self.variant && case.id.is_in(self.folder))
    }
}

/// The variant that has taken over the input of a `lost` case, as when a declaration is renamed.
fn new_variant<'c>(lost: &[&Case], new_cases: &[&Case<'c>]) -> Option<&'c str> {
    let lost: HashMap<_, _> = lost.iter().map(|old| (&old.id, old)).collect();
    for new in new_cases {
        if let Some(old) = lost.get(&new.id)
            && Question::between(old, new) == Question::OtherRules
        {
            return Some(new.setup.name());
        }
    }
    None
}
