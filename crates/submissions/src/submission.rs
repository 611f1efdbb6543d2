//! One student's programs, each with the recipe that builds it.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::failure::{BuildFailure, Built};
use super::hand_in::Ignored;
use super::languages::{Language, Project};
use super::program::Program;
use super::student::Student;

#[derive(Default)]
pub struct Submission {
    pub name: String,
    pub student: Option<Student>,
    /// What its author calls it, if it is one file or one archive.
    pub only_file: Option<String>,
    /// Every source file that was handed in, by its name there.
    pub sources: Vec<(String, Arc<str>)>,
    /// In the order in which to try them. Where there is no program, one has a recipe that says so.
    pub candidates: Vec<Candidate>,
    /// What may hold a better program than the candidates.
    pub unread: Vec<BuildFailure>,
    pub ignored: Vec<Ignored>,
    /// What had to be guessed to read the sources, each as a clause.
    pub guesses: Vec<String>,
}

/// A program that may be the one that counts. It is built when it is first needed.
pub struct Candidate {
    /// Such as `old.zip/maze.py`.
    pub name: String,
    /// The names under which the same program was handed in again, or before.
    pub(super) twins: Vec<String>,
    pub recipe: Built<Recipe>,
    pub prospect: Prospect,
    pub(super) built: OnceLock<Built<Program>>,
    /// For a build that the cache has put off.
    pub(super) built_late: OnceLock<Built<Program>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prospect {
    Program,
    /// Probably a helper, a test or a mismatch of versions. Reports name it only if it counts.
    Doubtful,
    /// The candidate before it again, to be tried if a function of that one lacks its `return`.
    Unoptimised,
}

pub enum Recipe {
    /// The user's own: an absolute path, then the arguments.
    Command(Vec<OsString>),
    /// A folder with the author's own `run`, or a `build` that makes it.
    Scripts {
        folder: PathBuf,
        has_build: bool,
    },
    /// It runs in place, and may read `home`.
    Executable {
        path: PathBuf,
        home: PathBuf,
    },
    Sources {
        language: Arc<Language>,
        project: Project,
        data: Arc<[DataFile]>,
    },
}

/// A file beside the sources, which the program may open.
pub struct DataFile {
    pub from: PathBuf,
    /// Within the build folder.
    pub to: PathBuf,
}

impl Candidate {
    pub(super) fn new(name: String, recipe: Built<Recipe>, prospect: Prospect) -> Self {
        Self {
            name,
            twins: Vec::new(),
            recipe,
            prospect,
            built: OnceLock::new(),
            built_late: OnceLock::new(),
        }
    }

    /// `None` until a builder has been asked for it.
    pub fn program(&self) -> Option<&Built<Program>> {
        self.built.get()
    }

    /// The file in which it starts, as `--entry` takes it.
    pub fn entry(&self) -> &str {
        match &self.recipe {
            Ok(Recipe::Sources { project, .. }) => &project.entry().name,
            _ => &self.name,
        }
    }
}

impl Submission {
    /// The same for all whose sources differ only in white space and file names. `None` without any.
    pub fn fingerprint(&self) -> Option<BTreeSet<[u8; 32]>> {
        let texts = self.sources.iter().map(|(_, text)| text.replace(char::is_whitespace, ""));
        let hashes = texts.filter(|it| !it.is_empty()).map(|it| blake3::hash(it.as_bytes()).into());
        Some(BTreeSet::from_iter(hashes)).filter(|hashes| !hashes.is_empty())
    }

    /// The index of the candidate to try after that at `index`, which has been built.
    pub fn next_after(&self, index: usize) -> Option<usize> {
        let lacks_return =
            matches!(self.candidates[index].program(), Some(Ok(it)) if it.lacks_return);
        (index + 1..self.candidates.len()).find(|&next| {
            self.candidates[next].prospect != Prospect::Unoptimised
                || (lacks_return && next == index + 1)
        })
    }

    /// The names of its programs other than `candidate`.
    pub fn others_than(&self, candidate: &Candidate) -> Vec<&str> {
        let others = self
            .candidates
            .iter()
            .filter(|other| other.prospect == Prospect::Program && other.name != candidate.name);
        others.map(|other| other.name.as_str()).collect()
    }
}
