//! Builds each candidate once, when it is first needed, through the cache if there is one.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use puzzle_base::paths::find_executable;
use puzzle_runner::{NamedFiles, Runner};

use super::build_folder::{BuildCommand, BuildContext, BuildFolder};
use super::cache::BuildCache;
use super::command::path_named_by;
use super::copy;
use super::failure::{Built, refuse};
use super::languages::{Languages, Precompiled};
use super::program::Program;
use super::sandbox::Sandbox;
use super::submission::{Candidate, Recipe, Submission};

pub struct Builder<'a> {
    pub(crate) context: BuildContext<'a>,
    pub cache: Option<BuildCache>,
    /// For every program.
    pub files: NamedFiles,
    /// The installed programs of every language.
    all_tools: Vec<String>,
    tool_paths: Mutex<HashMap<String, Option<PathBuf>>>,
    folder_count: AtomicUsize,
}

impl<'a> Builder<'a> {
    pub fn new(
        runner: &'a Runner,
        languages: &Languages,
        sandbox: Option<Sandbox>,
        time_limit: Duration,
        cache: Option<BuildCache>,
    ) -> Self {
        Self {
            context: BuildContext {
                runner,
                sandbox,
                time_limit,
                answers: Mutex::default(),
                precompiled: Precompiled::default(),
            },
            cache,
            files: NamedFiles::default(),
            all_tools: languages.tools().into_iter().map(str::to_owned).collect(),
            tool_paths: Mutex::default(),
            folder_count: AtomicUsize::new(0),
        }
    }

    pub fn runner(&self) -> &'a Runner {
        self.context.runner
    }

    /// Lets it share work between those that it is about to build.
    pub fn expect(&mut self, class: &[Submission]) {
        let recipes = class.iter().flat_map(|submission| &submission.candidates[0].recipe);
        let projects = recipes.filter_map(|recipe| match recipe {
            Recipe::Sources { project, .. } => Some(project),
            _ => None,
        });
        self.context.precompiled =
            Precompiled::for_class(&Vec::from_iter(projects), self.cache.is_some());
    }

    /// Builds it, once. With a cache the program may be a stand-in, which [`Self::ready`] makes run.
    pub fn build<'c>(&self, candidate: &'c Candidate) -> &'c Built<Program> {
        candidate.built.get_or_init(|| {
            let recipe = candidate.recipe.as_ref().map_err(Clone::clone)?;
            match &self.cache {
                Some(cache) => cache.build(self, recipe),
                None => self.follow(recipe, &self.new_folder()?),
            }
        })
    }

    /// The program that can be run for `candidate`.
    pub fn ready<'c>(&self, candidate: &'c Candidate) -> &'c Built<Program> {
        match (self.build(candidate), &self.cache, &candidate.recipe) {
            (Ok(Program { key: Some(key), is_put_off: true, .. }), Some(cache), Ok(recipe)) => {
                candidate.built_late.get_or_init(|| cache.build_late(self, recipe, *key))
            }
            (built, ..) => built,
        }
    }

    pub(crate) fn new_folder(&self) -> Built<BuildFolder<'_>> {
        let number = self.folder_count.fetch_add(1, Ordering::Relaxed);
        BuildFolder::create(&self.context, &format!("build-{number}"))
    }

    /// The installed programs that `recipe` may use. The `PATH` is searched once for a whole class.
    pub(crate) fn tools(&self, recipe: &Recipe) -> Vec<PathBuf> {
        let names = match recipe {
            Recipe::Command(words) => return vec![words[0].clone().into()],
            Recipe::Sources { language, .. } => language.toolchain.tools(),
            // A script may be in any language.
            Recipe::Executable { .. } | Recipe::Scripts { .. } => {
                self.all_tools.iter().map(String::as_str).collect()
            }
        };
        let mut paths = self.tool_paths.lock().unwrap_or_else(PoisonError::into_inner);
        let mut find = |name: &str| {
            paths.entry(name.to_owned()).or_insert_with(|| find_executable(name)).clone()
        };
        names.into_iter().filter_map(&mut find).collect()
    }

    pub(crate) fn follow(&self, recipe: &Recipe, folder: &BuildFolder) -> Built<Program> {
        for tool in self.tools(recipe) {
            folder.allow_tool(tool);
        }
        let mut readable = Vec::new();
        let mut program = match recipe {
            Recipe::Command(words) => {
                readable.extend(words.iter().filter_map(|word| path_named_by(word)));
                Program::new(words.clone())
            }
            Recipe::Executable { path, home } => {
                readable.push(home.clone());
                Program::new(vec![path.into()])
            }
            Recipe::Scripts { folder: from, has_build } => scripts(from, *has_build, folder)?,
            Recipe::Sources { language, project, data } => {
                copy::data(data, folder)?;
                for source in &project.sources {
                    folder.write(&source.path, source.text.as_bytes())?;
                }
                let mut program = language.toolchain.build(project, folder, &language.flags)?;
                folder.allow_tool(program.executable());
                (program.language, program.time_factor) =
                    (language.name.clone(), language.time_factor);
                // For the languages that have no preprocessor to define it in.
                program.with_variable("ONLINE_JUDGE", "1")
            }
        };
        program.files = self.files.clone();
        program.folder = Some(folder.sources());
        program.policy = folder.policy_for_running(readable);
        Ok(program)
    }
}

fn scripts(submission: &Path, has_build: bool, folder: &BuildFolder) -> Built<Program> {
    copy::everything(submission, folder)?;
    let (build, run) = (folder.sources().join("build"), folder.sources().join("run"));
    if has_build {
        copy::mend_script(&build)?;
        folder.run(&BuildCommand::new(build))?;
    }
    copy::mend_script(&run)?;
    if which::which(&run).is_err() {
        return refuse("after `build`, there is no executable `run`");
    }
    Ok(Program::new(vec![run.into()]))
}
