//! Turns a submission into something that runs.

mod java;
mod language;
mod sources;

use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use puzzle_runner::{Job, Limits, Runner};

use super::Verdict;
use super::trial::describe_failure;
use crate::diagnostic::{Diagnostic, Result};
use crate::explanation::Explanation;
use crate::text::{clip, decode_lossy};

const LOG_LINES: usize = 15;
/// What toolchains and version managers need, beyond what a program gets.
const TOOLCHAIN_VARIABLES: [&str; 6] =
    ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "PYENV_VERSION", "JAVA_HOME"];

pub struct Program {
    /// An absolute path, then the arguments.
    command: Vec<OsString>,
    build_folder: Option<PathBuf>,
}

pub struct BuildFailure {
    /// `CompileError`, or `Error` where the author is not to blame.
    pub verdict: Verdict,
    pub explanation: Arc<Explanation>,
}

type Built<T> = std::result::Result<T, BuildFailure>;

impl BuildFailure {
    fn theirs(cause: Diagnostic) -> Self {
        Self { verdict: Verdict::CompileError, explanation: Arc::new(cause.into()) }
    }

    fn ours(cause: Diagnostic) -> Self {
        Self { verdict: Verdict::Error, ..Self::theirs(cause) }
    }
}

fn refuse<T>(why: impl std::fmt::Display) -> Built<T> {
    Err(BuildFailure::theirs(Diagnostic::new(why)))
}

impl Program {
    /// It will run in an empty folder, so words that name a file here become absolute paths.
    pub fn from_command(program: &OsStr, args: &[OsString]) -> Result<Self> {
        let found = which::which(program).ok().and_then(|found| path::absolute(found).ok());
        let found = found.ok_or_else(|| {
            let remedy = "to build a source file, use --submission";
            Diagnostic::new(format!(
                "cannot run `{}`: no such executable; {remedy}",
                program.display()
            ))
        })?;
        let anchored = |word: &OsStr| {
            let path = Path::new(word);
            (path.is_relative() && path.exists()).then(|| path::absolute(path).ok()).flatten()
        };
        let argument = |word: &OsString| {
            let after_flag = || {
                let (flag, value) =
                    word.to_str()?.split_once('=').filter(|(flag, _)| flag.starts_with('-'))?;
                Some([flag.as_ref(), anchored(value.as_ref())?.as_os_str()].join(OsStr::new("=")))
            };
            anchored(word).map(OsString::from).or_else(after_flag).unwrap_or_else(|| word.clone())
        };
        let command = [found.into()].into_iter().chain(args.iter().map(argument)).collect();
        Ok(Self { command, build_folder: None })
    }

    pub(super) fn job(&self, limits: Limits) -> Job {
        Job {
            command: self.command.clone(),
            env: environment(&[]),
            folder: None,
            merge_stderr: false,
            limits,
        }
    }

    /// The folder's name is random, and means nothing to the author.
    pub(super) fn without_build_folder(&self, text: &str) -> String {
        match &self.build_folder {
            Some(folder) => text.replace(&*folder.join("").to_string_lossy(), ""),
            None => text.to_owned(),
        }
    }
}

fn environment(more: &[&str]) -> Vec<(String, OsString)> {
    let names = ["PATH", "LD_LIBRARY_PATH"].iter().chain(more);
    let inherited = names.filter_map(|&name| Some((name.to_owned(), env::var_os(name)?)));
    inherited.chain([("LANG".to_owned(), "C.UTF-8".into())]).collect()
}

/// Where one submission is built. Its own folder is never written to.
pub struct Workshop<'a> {
    runner: &'a Runner,
    folder: PathBuf,
    time_limit: Duration,
}

impl<'a> Workshop<'a> {
    /// `number` tells the submissions of one run apart.
    pub fn new(runner: &'a Runner, number: usize, time_limit: Duration) -> Self {
        Self { runner, folder: runner.scratch().join(format!("build-{number}")), time_limit }
    }

    pub fn build(&self, submission: &Path) -> Built<Program> {
        fs::create_dir(&self.folder)
            .map_err(|error| BuildFailure::ours(Diagnostic::io("create", &self.folder, &error)))?;
        let submission = path::absolute(submission).unwrap_or_else(|_| submission.to_owned());
        let (script, build_script) = (submission.join("run"), submission.join("build"));
        let command = if sources::is_executable(&build_script) {
            sources::copy_folder(&submission, &self.folder)?;
            self.step(vec![self.folder.join("build").into()])?;
            if !sources::is_executable(&self.folder.join("run")) {
                return refuse("after `build`, there is no executable `run`");
            }
            vec![self.folder.join("run").into()]
        } else if sources::is_executable(&script) {
            vec![script.into()]
        } else {
            match sources::gather(&submission, &self.folder)? {
                sources::Gathered::Executable(path) => vec![path.into()],
                sources::Gathered::Sources(language, files) => language.build(self, &files)?,
            }
        };
        Ok(Program { command, build_folder: Some(self.folder.clone()) })
    }

    /// Runs one command of the build, and gives what it printed.
    fn step(&self, command: Vec<OsString>) -> Built<String> {
        let (cpu, wall) = (self.time_limit, self.time_limit);
        let limits = Limits { cpu, wall, memory_bytes: 2 << 30, output_bytes: 8 << 20 };
        let (env, folder) = (environment(&TOOLCHAIN_VARIABLES), Some(self.folder.clone()));
        let outcome =
            self.runner.run(&Job { command, env, folder, merge_stderr: true, limits }, &[]);
        let outcome =
            outcome.map_err(|e| BuildFailure::ours(Diagnostic::io("run", "the build", &e)))?;
        let log = decode_lossy(&outcome.stdout);
        let Some((_, cause)) = describe_failure(&outcome.ending, limits) else {
            return Ok(log.into_owned());
        };
        let start: String =
            log.lines().take(LOG_LINES).map(|line| clip(line, 160) + "\n").collect();
        Err(BuildFailure::theirs(
            Diagnostic::new(format!("the build {cause}")).with_listing(&start),
        ))
    }
}
