//! From a hand-in to the list of its programs, and of what may hide one.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::files::start_of;
use puzzle_base::paths::has_extension;

use super::files::{Files, Source};
use super::order::rank;
use super::projects::{Entry, Slots};
use crate::copies::original_of;
use crate::failure::{BuildFailure, unread};
use crate::file_kind::FileKind;
use crate::hand_in::{HandIn, Ignored};
use crate::languages::{Languages, Project, Start, is_in_another_language};
use crate::submission::{Candidate, DataFile, Prospect, Recipe, Submission};

/// With more, the mark stays open.
const MAX_PROGRAMS: usize = 8;
/// Counting each choice of versions, and the files that are probably no programs.
const MAX_TRIES: usize = 32;

impl Submission {
    /// With `entry`, only programs that start in a file of that name.
    pub fn of(hand_in: &HandIn, languages: &Languages, entry: Option<&str>) -> Self {
        let mut submission = Self {
            name: hand_in.name.clone(),
            student: hand_in.student.clone(),
            only_file: hand_in.only_file(),
            sources: Vec::new(),
            candidates: Vec::new(),
            unread: hand_in.unread.clone(),
            ignored: hand_in.ignored.clone(),
            guesses: Vec::new(),
        };
        let mut all = Vec::new();
        for bundle in &hand_in.bundles {
            all.push(Files::read(bundle, languages, &mut submission));
        }
        let sources = all.iter().flat_map(|files| &files.sources).map(|source| &source.file);
        submission.sources.extend(sources.map(|file| (file.name.clone(), Arc::clone(&file.text))));
        // A lone file is often called after its author.
        let is_lone = all.iter().map(|it| it.sources.len() + it.others.len()).sum::<usize>() == 1;
        let wanted = entry.filter(|_| !is_lone);

        match candidates(&all, wanted) {
            Ok(candidates) => submission.candidates = candidates,
            Err(failure) => submission.unread.insert(0, failure),
        }
        submission.note_the_rest(&all, wanted);
        if submission.candidates.is_empty() {
            let failure = match submission.unread.is_empty() {
                true => no_program(&all, &submission.ignored, wanted),
                false => submission.unread.remove(0),
            };
            submission.candidates.push(Candidate::new(
                String::new(),
                Err(failure),
                Prospect::Program,
            ));
        }
        submission
    }

    fn note_the_rest(&mut self, all: &[Files], wanted: Option<&str>) {
        if self.candidates.len() > MAX_TRIES {
            self.candidates.truncate(MAX_TRIES);
            self.unread
                .push(unread(format!("its files make up programs in over {MAX_TRIES} ways")));
        }
        let recipes = self.candidates.iter().flat_map(|candidate| &candidate.recipe);
        if recipes.into_iter().any(|recipe| !matches!(recipe, Recipe::Sources { .. })) {
            return;
        }
        for files in all {
            for path in &files.others {
                let name = files.shown(path);
                if is_in_another_language(path) && wanted.is_none_or(|it| is_called(&name, it)) {
                    self.unread.push(unread(format!(
                        "{name} is in a language that is not set up; grader.toml can add one"
                    )));
                } else if !self.candidates.is_empty() {
                    self.ignored.push(Ignored { path: name, reason: "not source".to_owned() });
                }
            }
        }
    }
}

/// The likeliest first.
fn candidates(all: &[Files], wanted: Option<&str>) -> Result<Vec<Candidate>, BuildFailure> {
    let is_wanted = |name: &str| wanted.is_none_or(|wanted| is_called(name, wanted));
    let slots: Vec<_> = all.iter().map(|files| Slots::new(files, all)).collect();
    let mut entries = Vec::new();
    for (files, slots) in all.iter().zip(&slots) {
        let found = slots.entries().into_iter().filter(|it| is_wanted(&it.source.file.name));
        entries.extend(found.map(|entry| (files, slots, entry)));
    }
    let mut own_ways: Vec<_> = all.iter().flat_map(scripts).collect();
    if entries.is_empty() && own_ways.is_empty() {
        own_ways.extend(all.iter().flat_map(executables));
    }
    own_ways.retain(|candidate| is_wanted(&candidate.name));

    // An author who gives a script has said what the program is.
    let are_all_doubtful = !own_ways.is_empty();
    let sure = entries.iter().filter(|(.., entry)| !entry.is_doubtful && !are_all_doubtful);
    let texts: HashSet<_> = sure.map(|(.., entry)| &entry.source.file.text).collect();
    let count = texts.len() + own_ways.len();
    if count > MAX_PROGRAMS {
        return Err(unread(format!(
            "it holds {count} programs, and at most {MAX_PROGRAMS} are judged; name one with --entry"
        )));
    }

    entries.sort_by_key(|(.., entry)| entry.is_doubtful);
    let (mut seen, mut ranked) = (HashMap::new(), Vec::new());
    for (files, slots, Entry { source, is_doubtful }) in entries {
        if ranked.len() > MAX_TRIES {
            break;
        }
        let prospect =
            if is_doubtful || are_all_doubtful { Prospect::Doubtful } else { Prospect::Program };
        let mut projects = Vec::new();
        for (project, chosen) in slots.projects(source, MAX_TRIES + 1) {
            projects.push((project, chosen, prospect));
        }
        projects
            .extend(slots.project_as_named(source).map(|it| (it, Vec::new(), Prospect::Doubtful)));
        for (number, (project, chosen, prospect)) in projects.into_iter().enumerate() {
            let first = *seen.entry(fingerprint(&project)).or_insert(ranked.len());
            if first == ranked.len() {
                let order = (prospect, number, rank(&project));
                ranked.push((order, of_project(source, files, project, &chosen, prospect)));
            } else {
                ranked[first].1.iter_mut().for_each(|it| it.twins.push(source.file.name.clone()));
            }
        }
    }
    ranked.sort_by(|(first, _), (second, _)| first.cmp(second));
    Ok(own_ways.into_iter().chain(ranked.into_iter().flat_map(|(_, found)| found)).collect())
}

/// `wanted` may be the name alone, the end of its path, or the name of which it is a copy.
fn is_called(name: &str, wanted: &str) -> bool {
    let (name, wanted) = (PathBuf::from(name.to_lowercase()), wanted.to_lowercase());
    let wanted = wanted.trim_start_matches("./");
    name.ends_with(wanted) || original_of(&name).is_some_and(|original| original.ends_with(wanted))
}

/// Two projects with the same fingerprint are one program.
fn fingerprint(project: &Project) -> Vec<(PathBuf, Arc<str>)> {
    let entry = project.entry();
    let used: HashSet<_> = project.used().into_iter().map(|source| &source.path).collect();
    let extension = entry.path.extension().unwrap_or_default();
    let mut fingerprint = vec![(extension.into(), Arc::clone(&entry.text))];
    for source in &project.sources[1..] {
        if used.contains(&source.path) || source.outline.start == Start::No {
            let path = source.path.strip_prefix(entry.folder()).unwrap_or(&source.path);
            fingerprint.push((path.to_owned(), Arc::clone(&source.text)));
        }
    }
    fingerprint[1..].sort();
    fingerprint
}

/// One for each place in the entry where a program starts, each followed by its second build.
fn of_project(
    Source { language, file }: &Source,
    files: &Files,
    project: Project,
    chosen: &[String],
    prospect: Prospect,
) -> Vec<Candidate> {
    let mut name = file.name.clone();
    if !chosen.is_empty() {
        name += &format!(" with {}", chosen.join(" and "));
    }
    let data = files
        .others
        .iter()
        .map(|path| DataFile { from: files.folder.join(path), to: path.clone() });
    let data: Arc<[_]> = data.collect();
    let candidate = |name: &str, project, prospect| {
        let (language, data) = (Arc::clone(language), Arc::clone(&data));
        Candidate::new(name.to_owned(), Ok(Recipe::Sources { language, project, data }), prospect)
    };

    let mut candidates = Vec::new();
    let classes = language.toolchain.main_classes(file);
    if classes.len() > 1 {
        for class in classes {
            let name = format!("{name} ({class})");
            candidates.push(candidate(
                &name,
                Project { main_class: Some(class), ..project.clone() },
                prospect,
            ));
        }
        return candidates;
    }
    candidates.push(candidate(&name, project.clone(), prospect));
    if language.is_c_or_cpp() {
        candidates.push(candidate(
            &name,
            Project { is_optimised: false, ..project },
            Prospect::Unoptimised,
        ));
    }
    candidates
}

/// Each folder with the author's own `run`, or with a `build` that makes one.
fn scripts(files: &Files) -> Vec<Candidate> {
    let called = |name: &'static str| {
        let is_it =
            move |path: &&PathBuf| original_of(path).as_ref().unwrap_or(path).ends_with(name);
        let paths = files.others.iter().filter(is_it).filter(|_| files.bundle.path.is_dir());
        // Uploads and Windows's zips lose the run bit.
        paths.filter(|path| {
            is_executable(&files.folder.join(path)) || is_script(&files.folder.join(path))
        })
    };
    let mut folders = HashSet::new();
    let mut candidates = Vec::new();
    for script in called("run").chain(called("build")) {
        if folders.insert(script.parent()) {
            let has_build = called("build").any(|build| build.parent() == script.parent());
            let folder = files.folder.join(script.parent().unwrap_or(Path::new("")));
            let recipe = Ok(Recipe::Scripts { folder, has_build });
            candidates.push(Candidate::new(files.shown(script), recipe, Prospect::Program));
        }
    }
    candidates
}

fn executables(files: &Files) -> Vec<Candidate> {
    let mut candidates = Vec::new();
    for name in &files.others {
        let path = files.folder.join(name);
        // On a disk from Windows, every file has its run bit.
        if is_executable(&path) && (is_script(&path) || is_native(&path)) {
            let recipe = Ok(Recipe::Executable { path, home: files.bundle.path.clone() });
            candidates.push(Candidate::new(files.shown(name), recipe, Prospect::Program));
        }
    }
    candidates
}

/// A zero only if there is nothing but documents, and sources in which no program starts.
fn no_program(all: &[Files], ignored: &[Ignored], wanted: Option<&str>) -> BuildFailure {
    if let Some(wanted) = wanted.filter(|_| !all.is_empty()) {
        return unread(format!("no program starts in a file called {wanted}"));
    }
    let (mut sources, mut documents) = (Vec::new(), Vec::new());
    for files in all {
        sources.extend(files.sources.iter().map(|source| source.file.name.clone()));
        for path in &files.others {
            let name = files.shown(path);
            let path = files.folder.join(path);
            // Some platforms take no other extension.
            let may_be_source = has_extension(&path, "txt") && !start_of(&path, 1).is_empty();
            if may_be_source || FileKind::of(&path) != FileKind::Document {
                return unread(format!(
                    "no program found, and {name} is not source in a language that is set up; \
                     hand in the source, or add its language in grader.toml"
                ));
            }
            documents.push(name);
        }
    }
    let why = match (&sources[..], &documents[..]) {
        ([], []) => {
            let others = ignored.iter().map(|it| format!("; `{}` is {}", it.path, it.reason));
            format!("no file was handed in{}", String::from_iter(others))
        }
        ([], _) => format!(
            "no program found: it has only {}; hand in the source file itself",
            documents.join(", ")
        ),
        _ => format!("no program starts in {}: a `main` is missing", sources.join(" or ")),
    };
    BuildFailure::Refused(Diagnostic::new(why))
}

fn is_executable(path: &Path) -> bool {
    which::which(path).is_ok()
}

fn is_script(path: &Path) -> bool {
    start_of(path, 2) == b"#!"
}

/// Whether it is in the format of this system's programs.
fn is_native(path: &Path) -> bool {
    let magic: &[&[u8]] = match std::env::consts::OS {
        "windows" => &[b"MZ"],
        "macos" => &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"],
        _ => &[b"\x7fELF"],
    };
    let start = start_of(path, 4);
    magic.iter().any(|magic| start.starts_with(magic))
}
