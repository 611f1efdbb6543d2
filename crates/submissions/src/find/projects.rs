//! The ways in which a submission's sources make up a program.
//!
//! A file may be there in several versions: `search.py` and `search (1).py`, or one in a zip and a
//! corrected one beside it. Those share a *slot*, and a project takes one version from each slot.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::{Files, Source};
use super::order::later_first;
use crate::copies::original_of;
use crate::languages::{Language, Project, Role, SourceFile, Start};

/// The sources from which the programs of one bundle are made.
pub struct Slots {
    /// By the path that a version is built under.
    slots: BTreeMap<PathBuf, Slot>,
    /// The bundle's sources, as they are called.
    as_named: Vec<Source>,
}

struct Slot {
    versions: Vec<Source>,
    /// Whether the bundle has it, so that it may start one of the bundle's programs.
    is_own: bool,
}

/// A file in which a program may start.
pub struct Entry<'a> {
    pub source: &'a Source,
    /// It is probably a helper or a test.
    pub is_doubtful: bool,
}

impl Slots {
    /// `all` are the submission's bundles, `own` among them.
    pub fn new(own: &Files, all: &[Files]) -> Self {
        let mut slots = Self { slots: BTreeMap::new(), as_named: own.sources.clone() };
        let used = names(all.iter().flat_map(|files| &files.sources), |it| &it.outline.uses);
        for source in &own.sources {
            slots.add(under_original_name(source, &used), true);
        }

        let lacking = slots.lacking_names();
        for other in all.iter().filter(|other| !std::ptr::eq(*other, own)) {
            let sources: Vec<_> =
                other.sources.iter().map(|source| under_original_name(source, &used)).collect();
            let is_needed = sources.iter().all(|source| source.file.outline.start != Start::Yes)
                || names(&sources, |it| &it.outline.provides)
                    .iter()
                    .any(|it| lacking.contains(*it));
            for source in sources {
                let mut paths = slots.slots.iter().filter(|(_, slot)| slot.is_own).map(|it| it.0);
                match paths.find(|path| path.file_name() == source.file.path.file_name()) {
                    Some(path) if other.bundle.name.is_empty() => {
                        let file = SourceFile { path: path.clone(), ..source.file };
                        slots.add(Source { file, ..source }, true);
                    }
                    None if is_needed => slots.add(source, false),
                    _ => {}
                }
            }
        }
        slots
    }

    fn add(&mut self, source: Source, is_own: bool) {
        let empty = Slot { versions: Vec::new(), is_own };
        let slot = self.slots.entry(source.file.path.clone()).or_insert(empty);
        if slot.versions.iter().all(|version| version.file.text != source.file.text) {
            slot.versions.push(source);
        }
    }

    fn sources(&self) -> impl Iterator<Item = &Source> + Clone {
        self.slots.values().flat_map(|slot| &slot.versions)
    }

    fn lacking_names(&self) -> HashSet<String> {
        let provided = names(self.sources(), |it| &it.outline.provides);
        let used = names(self.sources(), |it| &it.outline.uses);
        used.difference(&provided).map(|&name| name.to_owned()).collect()
    }

    pub fn entries(&self) -> Vec<Entry<'_>> {
        let programs = self.sources().filter(|source| {
            source.file.outline.start == Start::Yes && source.file.outline.role == Role::Ordinary
        });
        let used_by_programs = names(programs, |it| &it.outline.uses);
        let used = names(self.sources(), |it| &it.outline.uses);
        let mut entries = Vec::new();
        for source in self.slots.values().filter(|slot| slot.is_own).flat_map(|it| &it.versions) {
            let outline = &source.file.outline;
            let is_helper = outline.provides.iter().any(|name| {
                used_by_programs.contains(name.as_str()) && !outline.uses.contains(name)
            });
            // Python runs any file, so one that nothing imports is there to be run.
            let may_start = outline.start != Start::No
                || (source.language.is_python()
                    && !source.file.path.ends_with("__init__.py")
                    && !outline.provides.iter().any(|name| used.contains(name.as_str())));
            if may_start && outline.role != Role::Header {
                let is_doubtful =
                    is_helper || outline.start != Start::Yes || outline.role == Role::UnitTest;
                entries.push(Entry { source, is_doubtful });
            }
        }
        entries
    }

    /// Up to `most` projects that start in `entry`, each with the names of the versions that it has
    /// chosen. The first takes those that are marked as `entry` is, or else the latest.
    pub fn projects(&self, entry: &Source, most: usize) -> Vec<(Project, Vec<String>)> {
        let is_kin = |source: &&Source| source.language.links_with(&entry.language);
        let kin: Vec<_> = self.sources().filter(is_kin).map(|source| &source.file).collect();
        let reached: HashSet<_> =
            entry.file.with_all_it_uses(&kin).iter().map(|it| &it.path).collect();

        let mut choices = vec![(vec![entry.file.clone()], Vec::new())];
        for (path, slot) in self.slots.iter().filter(|(path, _)| **path != entry.file.path) {
            let mut versions: Vec<_> =
                slot.versions.iter().filter(is_kin).map(|it| &it.file).collect();
            versions.sort_by_key(|it| (mark(it) != mark(&entry.file), later_first(&it.name)));
            // A linker may want what no source names, but never another program.
            if !reached.contains(path) && versions.iter().all(|it| it.outline.start != Start::No) {
                versions.truncate(1);
            }
            match versions[..] {
                [] => {}
                [only] => choices.iter_mut().for_each(|(sources, _)| sources.push(only.clone())),
                _ => choices = with_each(&choices, &versions, most),
            }
        }
        choices.into_iter().map(|(sources, chosen)| (Project::new(sources), chosen)).collect()
    }

    /// What looks like the mark of a copy may be the author's own, as in `part-1.c` and `part-2.c`.
    pub fn project_as_named(&self, entry: &Source) -> Option<Project> {
        let mut kin: Vec<_> = self.as_named.iter().collect();
        kin.retain(|source| source.language.links_with(&entry.language));
        let first = kin.iter().position(|source| source.file.name == entry.file.name)?;
        kin.swap(0, first);
        let mut taken = HashSet::new();
        let sources =
            kin.into_iter().map(|source| for_compiler(&source.language, source.file.clone()));
        Some(Project::new(sources.filter(|source| taken.insert(source.path.clone())).collect()))
    }
}

type Choice = (Vec<SourceFile>, Vec<String>);

fn with_each(choices: &[Choice], versions: &[&SourceFile], most: usize) -> Vec<Choice> {
    let mut longer = Vec::new();
    for &version in versions {
        for (mut sources, mut chosen) in choices.iter().take(most - longer.len()).cloned() {
            sources.push(version.clone());
            chosen.push(version.name.clone());
            longer.push((sources, chosen));
        }
    }
    longer
}

fn names<'a>(
    sources: impl IntoIterator<Item = &'a Source>,
    of: impl Fn(&'a SourceFile) -> &'a Vec<String>,
) -> HashSet<&'a str> {
    sources.into_iter().flat_map(|source| of(&source.file)).map(String::as_str).collect()
}

/// Without the mark of a copy, unless another source asks for it with that.
fn under_original_name(source: &Source, used: &HashSet<&str>) -> Source {
    let Source { language, file } = source;
    let mut renamed = file.clone();
    if let Some(path) = original_of(&file.path) {
        let outline = language.toolchain.outline(&path, &file.text);
        let is_asked_for =
            |name: &String| used.contains(&**name) && !outline.provides.contains(name);
        if !file.outline.provides.iter().any(is_asked_for) {
            renamed = SourceFile { path, outline, ..renamed };
        }
    }
    Source { language: Arc::clone(language), file: for_compiler(language, renamed) }
}

/// Under the name that its compiler needs. Compilers know an extension only in lower case.
fn for_compiler(language: &Language, file: SourceFile) -> SourceFile {
    let path = match (language.toolchain.file_name(&file), file.path.extension()) {
        (Some(name), _) => file.path.with_file_name(name),
        (None, Some(extension)) if extension != "C" && file.outline.role != Role::Header => {
            file.path.with_extension(extension.to_ascii_lowercase())
        }
        (None, _) => return file,
    };
    SourceFile { path, ..file }
}

/// Its folder, and what its name has beyond the original's, such as ` (1)`.
fn mark(file: &SourceFile) -> (Option<&Path>, &str) {
    let name = Path::new(&file.name);
    let stem = name.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    let original = original_of(name).and_then(|it| Some(it.file_stem()?.len()));
    (name.parent(), &stem[original.unwrap_or(stem.len())..])
}
