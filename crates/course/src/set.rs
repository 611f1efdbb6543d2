//! A folder of cases, as a command's `SET` names it.

use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::root::PROBLEMS;
use puzzle_core::Bounds;
use puzzle_core::host::{self, Puzzle};

use super::catalog::Catalog;
use super::defaults::Defaults;
use super::id::CaseId;
use super::limits::LimitChoices;
use super::marking::Marking;
use super::setup::Setup;
use super::walk::Entry;

/// Enough to show the kinds of input in a set, without reading all of a large one.
const MAX_EXAMPLES: usize = 50;

/// What a new case in a folder would inherit.
pub struct Set<'a> {
    /// Of ids, with no slash at its end. Empty for `problems/` itself.
    pub folder: String,
    pub setup: Setup<'a>,
    pub bounds: Bounds,
    pub limits: LimitChoices,
    pub marking: Marking,
}

impl<'a> Catalog<'a> {
    /// `name` is a folder of ids, or a path. `variant` serves if no `set.toml` names one.
    pub fn set(&self, name: &str, variant: Option<&str>) -> Result<Set<'a>> {
        self.set_in(self.folder_of_set(name)?, variant)
    }

    /// The folder of ids that `name` means.
    pub fn folder_of_set(&self, name: &str) -> Result<String> {
        self.existing_folder(Path::new(name)).ok_or_else(|| {
            let folders = self.entries().iter().flat_map(|entry| entry.id.folders());
            let hint = match host::nearest(name, folders.chain(self.set_folders())) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => format!("a set is a folder in {PROBLEMS}/"),
            };
            Diagnostic::new(format!("there is no set `{name}`; {hint}"))
        })
    }

    /// As [`Self::set`], but the folder need not exist yet.
    pub fn new_set(&self, name: &str, variant: Option<&str>) -> Result<Set<'a>> {
        match self.future_folder(Path::new(name)) {
            Some(folder) if !name.is_empty() => self.set_in(folder, variant),
            _ => Err(Diagnostic::new(format!(
                "`{name}` cannot be a set, which is a visible folder in {PROBLEMS}/"
            ))),
        }
    }

    /// Fails if a `set.toml` is broken, as far as that shows without a case.
    pub fn check_set(&self, file: &Entry) -> Result<()> {
        if self.defaults_for(&file.id)?.is_some_and(|defaults| defaults.variant.is_some()) {
            self.set_in(file.id.folder().to_owned(), None)?;
        }
        Ok(())
    }

    /// The puzzles of some sound cases, from all over `set`.
    pub fn examples(&self, set: &Set) -> Vec<Puzzle> {
        let mut entries: Vec<_> = self.entries().iter().collect();
        entries.retain(|entry| entry.id.is_in(&set.folder));
        let mut examples = Vec::new();
        for entry in entries.iter().step_by(entries.len().div_ceil(MAX_EXAMPLES).max(1)) {
            if let Ok(case) = self.load(entry)
                && case.setup.name() == set.setup.name()
                && let Ok(puzzle) = case.puzzle()
                && puzzle.breach(&set.bounds).is_none()
            {
                examples.push(puzzle);
            }
        }
        examples
    }

    /// The folder of ids that `name` means: as an id if it can be, else as a path.
    fn existing_folder(&self, name: &Path) -> Option<String> {
        // An empty name is more likely an unset variable than a wish for `problems/`.
        if name.as_os_str().is_empty() {
            return None;
        }
        let problems = self.root.join(PROBLEMS);
        let as_id = problems.join(name);
        let is_id = !name.starts_with(".") && !name.starts_with("..") && as_id.is_dir();
        let folder = self.name_of_path(if is_id { &as_id } else { name })?;
        let is_hidden = folder.split('/').any(|part| part.starts_with('.'));
        (!is_hidden && problems.join(&folder).is_dir()).then_some(folder)
    }

    fn future_folder(&self, name: &Path) -> Option<String> {
        if name.as_os_str().is_empty() {
            return Some(String::new());
        }
        if let Some(folder) = self.existing_folder(name) {
            return Some(folder);
        }
        let last = name.file_name()?.to_str()?;
        let folder = below(&self.future_folder(name.parent()?)?, last);
        let is_taken = self.root.join(PROBLEMS).join(&folder).symlink_metadata().is_ok();
        (!is_taken && !last.starts_with('.')).then_some(folder)
    }

    pub(super) fn set_in(&self, folder: String, variant: Option<&str>) -> Result<Set<'a>> {
        let nothing = Defaults::default();
        let defaults = self.defaults_for(&CaseId::new(below(&folder, "new")))?.unwrap_or(&nothing);
        let setup = match (&defaults.variant, variant) {
            (Some(named), Some(wanted)) if named.value != wanted => {
                self.registry.get(wanted)?;
                return Err(named.error(format!("the set is for {}, not {wanted}", named.value)));
            }
            (Some(named), _) => defaults.configure(self.registry, named)?,
            (None, Some(wanted)) => {
                let variant = self.registry.get(wanted)?;
                Setup::new(variant, defaults.option_values()).map_err(|error| {
                    defaults.blame_option(&error).unwrap_or(Diagnostic::new(error))
                })?
            }
            (None, None) => {
                let file = below(&folder, "set.toml");
                return Err(Diagnostic::new(format!(
                    "expected a `variant` in {PROBLEMS}/{file} or a set.toml above it"
                )));
            }
        };
        let bounds = defaults.bounds.check(setup.variant.info())?;
        Ok(Set {
            folder,
            setup,
            bounds,
            limits: defaults.limits,
            marking: defaults.marking.clone(),
        })
    }
}

pub(super) fn below(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
