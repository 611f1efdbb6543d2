//! What a language must offer: an outline of each file, and a build.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build_folder::BuildFolder;
use crate::failure::Built;
use crate::program::Program;

pub trait Toolchain: Send + Sync {
    fn outline(&self, path: &Path, text: &str) -> Outline;

    /// The name of a file's copy, where the compiler will not take its own.
    fn file_name(&self, _source: &SourceFile) -> Option<String> {
        None
    }

    /// Where a file can hold several programs, the name of each.
    fn main_classes(&self, _source: &SourceFile) -> Vec<String> {
        Vec::new()
    }

    /// The names of its installed programs, which an author's own script may call too.
    fn tools(&self) -> Vec<&str>;

    /// The sources are in the folder already. `flags` come from `grader.toml`.
    fn build(&self, project: &Project, folder: &BuildFolder, flags: &[String]) -> Built<Program>;
}

/// What a person would see at a glance. It is read from tokens, not parsed, so it can be wrong.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    pub start: Start,
    pub role: Role,
    pub reads_input: bool,
    /// Names by which it refers to other files: modules, classes, headers.
    pub uses: Vec<String>,
    /// Names by which other files refer to it.
    pub provides: Vec<String>,
}

/// Whether a program can start in a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Start {
    /// Surely not: it has no `main`, or only defines things.
    #[default]
    No,
    /// Probably not, but only a run can tell.
    Doubtful,
    Yes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Role {
    #[default]
    Ordinary,
    /// It is there to be included, and is never compiled alone.
    Header,
    /// It needs a test framework.
    UnitTest,
    /// It draws, or serves a build tool or a web page.
    Accessory,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As it was handed in, such as `old.zip/maze (1).py`.
    pub name: String,
    /// Within the build folder.
    pub path: PathBuf,
    pub text: Arc<str>,
    pub outline: Outline,
}

/// The sources of one program, all in its language.
#[derive(Clone)]
pub struct Project {
    /// The entry comes first.
    pub sources: Vec<SourceFile>,
    /// Which of the entry's programs it is, if that has several.
    pub main_class: Option<String>,
    pub is_optimised: bool,
}

impl Project {
    pub fn new(sources: Vec<SourceFile>) -> Self {
        Self { sources, main_class: None, is_optimised: true }
    }

    pub fn entry(&self) -> &SourceFile {
        &self.sources[0]
    }

    /// The entry and all that it refers to, directly or not.
    pub fn used(&self) -> Vec<&SourceFile> {
        let all: Vec<_> = self.sources.iter().collect();
        self.entry().with_all_it_uses(&all)
    }
}

impl SourceFile {
    pub fn uses(&self, other: &Self) -> bool {
        self.path != other.path
            && other.outline.provides.iter().any(|name| self.outline.uses.contains(name))
    }

    /// This file first, then those of `others` that it refers to, directly or not.
    pub(crate) fn with_all_it_uses<'a>(&'a self, others: &[&'a Self]) -> Vec<&'a Self> {
        let mut unreached = others.to_vec();
        unreached.retain(|other| other.path != self.path);
        let mut reached = vec![self];
        let mut next = 0;
        while let Some(&user) = reached.get(next) {
            reached.extend(unreached.extract_if(.., |other| user.uses(other)));
            next += 1;
        }
        reached
    }

    /// For a compiler in the build folder. With `./`, no name is taken for a flag.
    pub(crate) fn argument(&self) -> OsString {
        Path::new(".").join(&self.path).into()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }
}

/// A file's name without its extension, in lower case.
pub fn lower_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}
