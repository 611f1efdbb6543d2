//! Which cases a command works on.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::slashed;
use puzzle_base::root::PROBLEMS;
use puzzle_core::host;
use rayon::prelude::*;
use serde::Deserialize;

use super::catalog::Catalog;
use super::id::CaseId;
use super::walk::{Entry, toml_stem};

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Case ids, folders of ids, or paths of case files or folders. None stands for all cases.
    pub filters: Vec<String>,
    pub variant: Option<String>,
    /// A case needs all of them.
    pub tags: Vec<String>,
    pub shard: Option<Shard>,
}

/// Share `index` of `count`, counted from 1.
#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        if let Some((index, count)) = text.split_once('/')
            && let (Ok(index), Ok(count)) = (index.parse(), count.parse())
            && (1..=count).contains(&index)
        {
            return Ok(Self { index, count });
        }
        Err("expected I/N with I from 1 to N, such as 2/4")
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl Shard {
    /// By FNV-1a, mixed once more so that ids like `1` and `2` scatter. It must never change, as
    /// machines on different releases have to agree.
    fn holds(self, id: &CaseId) -> bool {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        for byte in id.as_str().bytes() {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        let mixed = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        mixed % self.count == self.index - 1
    }
}

impl Selection {
    /// Whether this run is the one that looks after files with no case.
    pub fn covers_orphans(&self) -> bool {
        let is_first_shard = self.shard.is_none_or(|shard| shard.index == 1);
        self.filters.is_empty() && !self.has_labels() && is_first_shard
    }

    fn has_labels(&self) -> bool {
        self.variant.is_some() || !self.tags.is_empty()
    }
}

/// All that selection needs from a case file, so that a fault elsewhere in it does not matter.
#[derive(Deserialize)]
struct Labels {
    variant: Option<String>,
    tags: Option<Vec<String>>,
}

impl Catalog<'_> {
    /// The chosen cases. Choosing none is an error, unless only the shard is empty.
    pub fn select(&self, selection: &Selection) -> Result<Vec<&Entry>> {
        if self.entries().is_empty() {
            let folder = self.root.join(PROBLEMS);
            return Err(Diagnostic::new(format!("there are no cases in {}", folder.display())));
        }
        let mut chosen = self.named_by(&selection.filters)?;
        if let Some(name) = &selection.variant {
            // A misspelt name gets a suggestion, which says more than "no case matches".
            self.registry.get(name)?;
        }
        if selection.has_labels() {
            chosen =
                chosen.into_par_iter().filter(|entry| self.may_match(entry, selection)).collect();
            if chosen.is_empty() {
                return Err(Diagnostic::new("no case matches --variant and --tag"));
            }
        }
        if let Some(shard) = selection.shard {
            chosen.retain(|entry| shard.holds(&entry.id));
        }
        Ok(chosen)
    }

    /// The one case that `filter` names. A case wins over a folder of the same name.
    pub fn select_one(&self, filter: &str) -> Result<&Entry> {
        let selection = Selection { filters: vec![filter.to_owned()], ..Selection::default() };
        let chosen = self.select(&selection)?;
        if let Some(exact) = chosen.iter().find(|entry| entry.id.as_str() == filter) {
            return Ok(exact);
        }
        match chosen[..] {
            [only] => Ok(only),
            _ => Err(Diagnostic::new(format!(
                "`{filter}` holds {} cases; name one, such as `{}`",
                chosen.len(),
                chosen[0].id
            ))),
        }
    }

    fn named_by(&self, filters: &[String]) -> Result<Vec<&Entry>> {
        let mut named: Vec<_> = self.entries().iter().collect();
        if filters.is_empty() {
            return Ok(named);
        }
        let known: HashSet<_> = self.names().collect();
        let mut wanted = HashSet::new();
        for filter in filters {
            wanted.insert(self.resolve(filter, &known)?);
        }
        named.retain(|entry| entry.id.names().any(|name| wanted.contains(name)));
        Ok(named)
    }

    /// Every id and folder of ids.
    fn names(&self) -> impl Iterator<Item = &str> {
        self.entries().iter().flat_map(|entry| entry.id.names())
    }

    /// The one of the `known` names that a filter means: as an id if it can be, else as a path.
    fn resolve<'n>(&self, filter: &str, known: &HashSet<&'n str>) -> Result<&'n str> {
        let id = filter.trim_end_matches('/');
        // An empty filter is more likely an unset variable than a wish for all cases.
        if !id.is_empty()
            && let Some(name) = known.get(id)
        {
            return Ok(name);
        }
        if !filter.is_empty()
            && let Some(name) = self.name_of_path(Path::new(filter))
            && let Some(name) = known.get(name.as_str())
        {
            return Ok(name);
        }
        Err(Diagnostic::new(match host::nearest(filter, self.names()) {
            Some(name) => format!("no case matches `{filter}`; did you mean `{name}`?"),
            None => format!("no case matches `{filter}`"),
        }))
    }

    /// The id or folder of ids at a path, which is tried from the current folder, then from the
    /// root.
    pub(super) fn name_of_path(&self, path: &Path) -> Option<String> {
        let problems = self.root.join(PROBLEMS).canonicalize().ok()?;
        for candidate in [Path::new(".").join(path), self.root.join(path)] {
            let Some(real) = real_place(&candidate) else { continue };
            if real == self.root.path() {
                return Some(String::new());
            }
            let Ok(relative) = real.strip_prefix(&problems) else { continue };
            let name = slashed(relative);
            return Some(match toml_stem(&name) {
                Some(stem) if !real.is_dir() => stem.to_owned(),
                _ => name,
            });
        }
        None
    }

    /// A case whose labels cannot be read stays in, so that its error is not hidden.
    fn may_match(&self, entry: &Entry, selection: &Selection) -> bool {
        let Ok(labels) = self.labels(entry) else { return true };
        if let (Some(wanted), Some(variant)) = (&selection.variant, &labels.variant)
            && wanted != variant
            && self.registry.names().contains(&variant.as_str())
        {
            return false;
        }
        let tags = labels.tags.unwrap_or_default();
        selection.tags.iter().all(|tag| tags.contains(tag))
    }

    /// A case's own labels, else its set's.
    fn labels(&self, entry: &Entry) -> Result<Labels> {
        let mut labels: Labels = entry.open(self.root)?.parse()?;
        if let Some(set) = self.defaults_for(&entry.id)? {
            if let Some(variant) = &set.variant {
                labels.variant.get_or_insert_with(|| variant.value.clone());
            }
            labels.tags.get_or_insert_with(|| set.tags.clone());
        }
        Ok(labels)
    }
}

/// A case file may be a link, and its id comes from where the link is, so only its folder is
/// resolved.
fn real_place(path: &Path) -> Option<PathBuf> {
    match (path.is_dir(), path.parent(), path.file_name()) {
        (false, Some(folder), Some(name)) => Some(folder.canonicalize().ok()?.join(name)),
        _ => path.canonicalize().ok(),
    }
}

/// The fewest filters that choose all of `wanted` and, where a filter can, none of `unwanted`.
pub fn shortest_filters<'i>(wanted: &[&'i CaseId], unwanted: &[&CaseId]) -> Vec<&'i str> {
    let mut too_wide: HashSet<_> = unwanted.iter().flat_map(|id| id.names()).collect();
    too_wide.insert("");
    let mut seen = HashSet::new();
    let mut filters = Vec::new();
    for id in wanted {
        let widest = id.names().take_while(|name| !too_wide.contains(name)).last();
        let filter = widest.unwrap_or(id.as_str());
        if seen.insert(filter) {
            filters.push(filter);
        }
    }
    filters
}
