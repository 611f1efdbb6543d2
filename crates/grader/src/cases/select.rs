//! Which cases a command works on.

use std::collections::HashSet;
use std::path::Path;
use std::str::FromStr;

use puzzle_core::host;
use rayon::prelude::*;
use serde::Deserialize;

use super::{CaseId, Catalog, Entry, toml_stem};
use crate::diagnostic::{Diagnostic, Result};
use crate::root::{PROBLEMS, slashed};

#[derive(Debug, Default, clap::Args)]
pub struct Selection {
    /// A case id, a folder of ids, or the path of a case file or folder [default: all cases]
    #[arg(value_name = "FILTER")]
    pub filters: Vec<String>,
    /// Only cases of this variant
    #[arg(long, value_name = "NAME")]
    pub variant: Option<String>,
    /// Only cases with this tag; repeat it to ask for several at once
    #[arg(long = "tag", value_name = "TAG")]
    pub tags: Vec<String>,
    /// Only share I of N, counted from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, Debug)]
pub struct Shard {
    index: u64,
    count: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            _ => Err("expected I/N with I from 1 to N, such as 2/4"),
        }
    }
}

impl Shard {
    /// By FNV-1a, mixed once more so that ids like `1` and `2` scatter. It must never change, as
    /// machines on different releases have to agree.
    fn holds(self, id: &CaseId) -> bool {
        let hash = id.as_str().bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        });
        let mixed = (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        mixed % self.count == self.index - 1
    }
}

impl Selection {
    /// Whether this run is the one that looks after files with no case.
    pub fn covers_orphans(&self) -> bool {
        self.filters.is_empty() && !self.has_labels() && self.shard.is_none_or(|s| s.index == 1)
    }

    /// The arguments that make this selection.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let flag = |name: &str, value: String| [name.to_owned(), value];
        let variant = self.variant.iter().map(move |name| flag("--variant", name.clone()));
        let tags = self.tags.iter().map(move |tag| flag("--tag", tag.clone()));
        let shard =
            self.shard.map(|Shard { index, count }| flag("--shard", format!("{index}/{count}")));
        self.filters.iter().cloned().chain(variant.chain(tags).chain(shard).flatten())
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
        if self.entries.is_empty() {
            let folder = self.root.join(PROBLEMS);
            return Err(Diagnostic::new(format!("there are no cases in {}", folder.display())));
        }
        let mut chosen = self.named_by(&selection.filters)?;
        if selection.has_labels() {
            selection.variant.iter().try_for_each(|name| self.registry.get(name).map(drop))?;
            chosen =
                chosen.into_par_iter().filter(|entry| self.may_match(entry, selection)).collect();
            if chosen.is_empty() {
                return Err(Diagnostic::new("no case matches --variant and --tag"));
            }
        }
        chosen.retain(|entry| selection.shard.is_none_or(|shard| shard.holds(&entry.id)));
        Ok(chosen)
    }

    fn named_by(&self, filters: &[String]) -> Result<Vec<&Entry>> {
        if filters.is_empty() {
            return Ok(self.entries.iter().collect());
        }
        let all_names = || self.entries.iter().flat_map(|entry| entry.id.names());
        let known: HashSet<_> = all_names().collect();
        let resolve = |filter: &String| {
            let as_id = Some(filter.trim_end_matches('/')).filter(|id| !id.is_empty());
            let as_path = || known.get(&*self.name_of_path(Path::new(filter))?);
            as_id.and_then(|id| known.get(id)).or_else(as_path).copied().ok_or_else(|| {
                let hint = host::nearest(filter, all_names())
                    .map(|name| format!("; did you mean `{name}`?"));
                Diagnostic::new(format!("no case matches `{filter}`{}", hint.unwrap_or_default()))
            })
        };
        let wanted: HashSet<_> = filters.iter().map(resolve).collect::<Result<_>>()?;
        let is_wanted = |entry: &&Entry| entry.id.names().any(|name| wanted.contains(name));
        Ok(self.entries.iter().filter(is_wanted).collect())
    }

    /// The id or folder of ids at a path, which is tried from the current folder, then from the
    /// root.
    fn name_of_path(&self, path: &Path) -> Option<String> {
        // An empty filter is more likely an unset variable than a wish for all cases.
        path.components().next()?;
        let base = self.root.join(PROBLEMS).canonicalize().ok()?;
        [Path::new(".").join(path), self.root.join(path)].into_iter().find_map(|path| {
            let real = match (path.is_dir(), path.parent(), path.file_name()) {
                // A case file may be a link, and its id comes from where the link is.
                (false, Some(folder), Some(name)) => folder.canonicalize().ok()?.join(name),
                _ => path.canonicalize().ok()?,
            };
            if real == self.root.path() {
                return Some(String::new());
            }
            let name = slashed(real.strip_prefix(&base).ok()?);
            Some(toml_stem(&name).filter(|_| !real.is_dir()).unwrap_or(&name).to_owned())
        })
    }

    /// A case whose labels cannot be read stays in, so that its error is not hidden.
    fn may_match(&self, entry: &Entry, selection: &Selection) -> bool {
        let labels = entry.open(self.root).and_then(|file| file.parse::<Labels>());
        let (Ok(labels), Ok(set)) = (labels, self.defaults_for(&entry.id)) else { return true };
        let variant = labels.variant.or_else(|| Some(set?.variant.as_ref()?.value.clone()));
        let variant = variant.filter(|name| self.registry.get(name).is_ok());
        let tags = labels.tags.as_ref().or(set.map(|set| &set.tags));
        selection.variant.as_ref().zip(variant).is_none_or(|(wanted, name)| *wanted == name)
            && selection.tags.iter().all(|tag| tags.is_some_and(|tags| tags.contains(tag)))
    }
}
