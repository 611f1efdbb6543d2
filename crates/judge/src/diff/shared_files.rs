//! What has become of the files that cases share: sets, declarations and `grader.toml`.

use std::collections::BTreeSet;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::root::PROBLEMS;
use puzzle_base::text::Inert;
use puzzle_course::{CaseId, Entry, VARIANTS, toml_stem};
use puzzle_submissions::{Languages, SETTINGS_FILE, Settings};
use rayon::prelude::*;

use super::changes::visible_below;
use super::finding::{Edit, Fact, Finding, Subject};
use super::keys::{KeyChange, Keys};
use super::side::Side;
use super::sides::Diff;

impl Diff<'_> {
    /// The shared file in which a case's `error` lies, if it lies in one.
    pub fn shared_file_with(&self, error: &Diagnostic) -> Option<Subject> {
        let file = &error.location.as_ref()?.file;
        self.now.shared_files().find(|path| Inert::line(path) == *file).map(subject)
    }

    /// `broken` has the errors that cases have met in shared files, each with its case. One fault
    /// is one finding, however many cases it breaks.
    pub fn review_shared_files(&self, broken: Vec<(CaseId, Diagnostic)>) -> Vec<Finding> {
        let mut paths: BTreeSet<_> = self.before.shared_files().collect();
        paths.extend(self.now.shared_files().chain([SETTINGS_FILE]));
        paths.retain(|path| self.changes.has(path));

        let (mut faults, mut findings) = (Vec::new(), Vec::new());
        for path in paths {
            match check(self.now, path) {
                Ok(()) => findings.push(self.shared_edit(path)),
                Err(error) => {
                    let subject = self.shared_file_with(&error).unwrap_or_else(|| subject(path));
                    note_fault(&mut faults, subject, error);
                }
            }
        }
        for (id, error) in broken {
            if let Some(subject) = self.shared_file_with(&error) {
                note_fault(&mut faults, subject, error).cases.push(id);
            }
        }
        for (subject, error) in faults {
            findings.push(Finding { subject, fact: Fact::Broken(error) });
        }
        findings
    }

    fn shared_edit(&self, path: &str) -> Finding {
        let exists = |side: &Side| side.catalog.root.join(path).exists();
        let (old, new) = (self.before.own_keys(path), self.now.own_keys(path));
        let mut keys = keys(self.before, path).changes_to(&keys(self.now, path));
        keys.retain(|key| old.differs_in(&new, &key.name));
        let edit = Edit {
            is_new_file: !exists(self.before),
            is_removed_file: !exists(self.now),
            was_broken: check(self.before, path).is_err(),
            keys,
            ..Edit::default()
        };
        let mut subject = subject(path);
        if !edit.keys.is_empty() {
            let entries = self.now.catalog.entries().par_iter();
            let affected = entries.filter(|entry| self.is_affected(entry, path, &edit.keys));
            subject.cases = affected.map(|entry| entry.id.clone()).collect();
        }
        Finding { subject, fact: Fact::Edited(Box::new(edit)) }
    }

    /// Whether the `changes` in the file at `path` get through to a case.
    fn is_affected(&self, entry: &Entry, path: &str, changes: &[KeyChange]) -> bool {
        if !self.reached.contains(&entry.id) {
            return false;
        }
        if let Some(name) = visible_below(VARIANTS, path).and_then(toml_stem) {
            return self.now.keys_of(entry).variant() == Some(name);
        }
        let Some(set) = visible_below(PROBLEMS, path).map(CaseId::new) else { return false };
        if !entry.id.is_in(set.folder()) {
            return false;
        }
        let own = self.now.own_keys(&entry.file);
        let [old, new] =
            [self.before, self.now].map(|side| side.inherited_keys(&entry.id).under(&own));
        changes.iter().any(|key| old.differs_in(&new, &key.name))
    }
}

pub(super) fn subject(path: &str) -> Subject {
    Subject::of_file(visible_below(PROBLEMS, path).unwrap_or(path), path)
}

/// For a set, with what it inherits, so that a key that is taken out shows what holds instead.
fn keys(side: &Side, path: &str) -> Keys {
    match visible_below(PROBLEMS, path) {
        Some(set) => side.inherited_keys(&CaseId::new(set)),
        None => side.own_keys(path),
    }
}

/// A file that is not there is sound.
fn check(side: &Side, path: &str) -> Result<()> {
    let catalog = side.catalog;
    if let Some(set) = catalog.set_files().iter().find(|set| set.file == path) {
        catalog.check_set(set)?;
    }
    if let Some(declared) = catalog.registry.declarations().iter().find(|one| one.path == path) {
        declared.variant()?;
    }
    if path == SETTINGS_FILE {
        Languages::new(&Settings::read(Some(catalog.root))?)?;
    }
    Ok(())
}

/// Gives the subject of the fault, which may be known already.
fn note_fault(
    faults: &mut Vec<(Subject, Diagnostic)>,
    subject: Subject,
    error: Diagnostic,
) -> &mut Subject {
    let known = faults.iter().position(|(_, known)| *known == error);
    let index = known.unwrap_or(faults.len());
    if known.is_none() {
        faults.push((subject, error));
    }
    &mut faults[index].0
}
