//! How `expected/` differs from a git revision.

mod git;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use puzzle_core::Claim;

pub use self::git::Revision;
use crate::cases::{
    CaseFile, CaseId, Catalog, Entry, Input, Output, Recipe, TomlFile, natural_key, toml_stem,
};
use crate::change::{self, Change};
use crate::diagnostic::{Diagnostic, Result};
use crate::explanation::Explanation;
use crate::files::{self, SizeLimit};
use crate::guard::guarded;
use crate::picture::Picture;
use crate::reference::{Assessment, Reference};
use crate::root::{EXPECTED, PROBLEMS, Root};
use crate::snapshot::{Kind, Store, format};
use crate::text::comparable;
use crate::text_diff::TextDiff;

/// From the most to the least alarming.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// The new snapshot is not a legal answer.
    Invalid,
    Changed(Change),
    Removed,
    Added,
}

impl Class {
    pub fn name(self) -> &'static str {
        match self {
            Self::Invalid => "invalid",
            Self::Changed(change) => change.name(),
            Self::Removed => "removed",
            Self::Added => "added",
        }
    }

    pub fn is_failure(self) -> bool {
        matches!(self, Self::Invalid | Self::Changed(Change::Worse))
    }
}

pub struct Difference {
    pub id: CaseId,
    /// The case file, or the snapshot if there is none.
    pub file: String,
    pub class: Class,
    pub input_changed: bool,
    pub explanation: Explanation,
}

pub struct DiffRun<'a> {
    pub base: &'a str,
    /// The worst first.
    pub differences: Vec<Difference>,
}

/// A revision and the work tree, side by side.
pub struct Comparison<'a> {
    root: &'a Root,
    catalog: &'a Catalog<'a>,
    store: &'a Store<'a>,
    base: &'a Revision,
    cases_now: HashMap<&'a str, &'a Entry>,
    /// The paths of case files, by id.
    cases_before: HashMap<&'a str, &'a str>,
}

/// What a case's input is made from, apart from line ends.
#[derive(PartialEq)]
enum Origin {
    Bytes(Vec<u8>),
    Generated(Recipe),
}

impl<'a> Comparison<'a> {
    pub fn new(root: &'a Root, catalog: &'a Catalog, store: &'a Store, base: &'a Revision) -> Self {
        let cases_now = catalog.entries().iter().map(|entry| (entry.id.as_str(), entry)).collect();
        let case_before = |path: &'a str| Some((toml_stem(visible_below(PROBLEMS, path)?)?, path));
        let cases_before = base.paths().filter_map(case_before).collect();
        Self { root, catalog, store, base, cases_now, cases_before }
    }

    /// Every id that has a snapshot on either side, in natural order.
    pub fn ids(&self) -> Vec<CaseId> {
        let before =
            self.base.paths().filter_map(|path| Kind::Accepted.id(visible_below(EXPECTED, path)?));
        let unique: HashSet<_> = before.chain(self.store.accepted.iter().cloned()).collect();
        let mut ids = Vec::from_iter(unique);
        ids.sort_by_cached_key(|id| natural_key(id.as_str()));
        ids
    }

    /// `None` if the snapshot holds the same output on both sides.
    pub fn difference(&self, id: &CaseId) -> Result<Option<Difference>> {
        let snapshot = Kind::Accepted.file(id);
        let old = self.base.read(&snapshot)?.map(|bytes| format::parse(&snapshot, bytes));
        let entry = self.cases_now.get(id.as_str()).copied();
        let (class, explanation) = match (old, self.store.read(Kind::Accepted, id)) {
            (Some(Ok(old)), Ok(Some(new))) if comparable(&old) == comparable(&new) => {
                return Ok(None);
            }
            (_, Err(damage)) => (Class::Invalid, damage.into()),
            (_, Ok(None)) => {
                let what =
                    if entry.is_some() { "the case is still there" } else { "so is its case" };
                (Class::Removed, Diagnostic::new(format!("the snapshot is gone; {what}")).into())
            }
            (old, Ok(Some(new))) => {
                let old = old.map(Result::unwrap_or_default);
                guarded(|| self.classify(entry, old.as_deref(), &new)).unwrap_or_else(|obstacle| {
                    let class =
                        if old.is_some() { Class::Changed(Change::Other) } else { Class::Added };
                    let diagnostic =
                        Diagnostic::new(format!("not checked: {}", obstacle.headline()));
                    let diff = Some(TextDiff::between(old.as_deref().unwrap_or_default(), &new));
                    (class, Explanation { diagnostic, diff, picture: None })
                })
            }
        };
        let file = entry.map_or(snapshot, |entry| entry.file.clone());
        let input_changed = self.input_changed(id, entry);
        Ok(Some(Difference { id: id.clone(), file, class, input_changed, explanation }))
    }

    fn classify(
        &self,
        entry: Option<&Entry>,
        old: Option<&str>,
        new: &str,
    ) -> Result<(Class, Explanation)> {
        let entry = entry.ok_or_else(|| Diagnostic::new("the snapshot has no case file"))?;
        let today = self.catalog.load(entry)?.output_unconfirmed()?;
        let puzzle = today.reference().map(Reference::puzzle);
        let (class, mut explanation) = match old {
            Some(old) => {
                let (change, explanation) = change::explain(puzzle, old, new);
                (Class::Changed(change), explanation)
            }
            None => (Class::Added, Explanation::of_new("a new snapshot", puzzle, new)),
        };
        if class.is_failure() {
            return Ok((class, explanation));
        }

        let fault = match &today {
            Output::Refusal(text) if comparable(text) == comparable(new) => None,
            Output::Refusal(text) => Some(format!("the input is {}", text.trim_end())),
            Output::Answer(reference) => {
                match (reference.puzzle().check(new), reference.assess(new)) {
                    (Some(Ok(Claim::Route(_))), Assessment::Wrong(dearer)) => {
                        let sentence = &explanation.diagnostic.message;
                        explanation.diagnostic =
                            Diagnostic::new(format!("{sentence}; it is {dearer}"));
                        None
                    }
                    (Some(_), Assessment::Wrong(rejection)) => {
                        explanation.picture =
                            Picture::of_mistake(reference.puzzle(), new, reference.text());
                        Some(rejection.to_string())
                    }
                    _ => None,
                }
            }
        };
        Ok(match fault {
            Some(fault) => {
                let diagnostic =
                    Diagnostic::new(format!("the snapshot is no legal answer: {fault}"));
                (Class::Invalid, Explanation { diagnostic, ..explanation })
            }
            None => (class, explanation),
        })
    }

    fn input_changed(&self, id: &CaseId, entry: Option<&Entry>) -> bool {
        let read_before = |path: &Path| self.base.read(path).ok().flatten();
        let read_now = |path: &Path| {
            files::read(&self.root.join(self.root.confine(path).ok()?), SizeLimit::INPUT).ok()
        };
        let before = self.cases_before.get(id.as_str()).and_then(|path| origin(path, read_before));
        before != entry.and_then(|entry| origin(&entry.file, read_now))
    }
}

/// `None` if the case cannot be read.
fn origin(case_file: &str, read: impl Fn(&Path) -> Option<Vec<u8>>) -> Option<Origin> {
    let file = TomlFile::decode(case_file, read(Path::new(case_file))?).ok()?;
    let mut bytes = match Input::take_from(&file, &mut file.parse::<CaseFile>().ok()?).ok()? {
        Input::Inline(text) => text.value.into_bytes(),
        Input::File(path) => read(&path.beside_case())?,
        Input::Generated(recipe) => return Some(Origin::Generated(recipe.value)),
    };
    if let Ok(text) = str::from_utf8(&bytes) {
        bytes = text.replace("\r\n", "\n").into_bytes();
    }
    Some(Origin::Bytes(bytes))
}

/// The rest of `path`, if it is in `folder` and no part of it is hidden.
fn visible_below<'p>(folder: &str, path: &'p str) -> Option<&'p str> {
    path.strip_prefix(folder)?.strip_prefix('/').filter(|_| !path.contains("/."))
}
