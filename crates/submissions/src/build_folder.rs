//! Where one submission is built. Its own folder is never written to.
//!
//! ```text
//! build-7/
//!     submission/    a copy of what was handed in; compilers run here
//!     a.out          and whatever else we add, where no file of the author's can be in the way
//! ```

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::encoding::decode_lossy;
use puzzle_base::paths::find_executable;
use puzzle_base::text::clip;
use puzzle_runner::{BadEnding, Job, Limits, Policy, Runner};

use super::failure::{BuildFailure, Built, ours, refuse};
use super::hindrance::Hindrance;
use super::languages::{Precompiled, how_to_install};
use super::program::environment;
use super::sandbox::{Purpose, Sandbox, may_be_refusal};

pub const SOURCES: &str = "submission";
pub const BINARY: &str = if cfg!(windows) { "a.exe" } else { "a.out" };
/// What tools keep for themselves during a confined build.
pub const TOOL_CACHE: &str = "cache";
const LOG_LINES: usize = 15;
/// What toolchains and version managers need, beyond what a program gets.
const TOOLCHAIN_VARIABLES: [&str; 6] =
    ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "PYENV_VERSION", "JAVA_HOME"];
/// Where tools write, by default in the home folder, which a confined build cannot.
const CACHE_VARIABLES: [&str; 3] = ["XDG_CACHE_HOME", "CARGO_HOME", "CCACHE_DIR"];

/// One command of a build.
#[derive(Clone)]
pub struct BuildCommand {
    /// An absolute path, then the arguments.
    words: Vec<OsString>,
    /// Makes an installed tool do nothing, successfully.
    version_flag: Option<&'static str>,
}

impl BuildCommand {
    pub fn new(executable: PathBuf) -> Self {
        Self { words: vec![executable.into()], version_flag: None }
    }

    /// The first of `tools` that is installed.
    pub(crate) fn of_installed(language: &str, tools: &[&str]) -> Built<Self> {
        match tools.iter().find_map(find_executable) {
            Some(found) => Ok(Self::new(found)),
            None => {
                let message = format!("{language} needs `{}`, which is not installed", tools[0]);
                Err(BuildFailure::Ours(
                    Diagnostic::new(message).with_listing(&how_to_install(tools[0])),
                ))
            }
        }
    }

    /// Like [`Self::of_installed`], for tools that can be asked whether they work at all.
    pub(crate) fn of_tool(
        language: &str,
        tools: &[&str],
        version_flag: &'static str,
    ) -> Built<Self> {
        Ok(Self { version_flag: Some(version_flag), ..Self::of_installed(language, tools)? })
    }

    #[must_use]
    pub fn arg(mut self, word: impl AsRef<OsStr>) -> Self {
        self.words.push(word.as_ref().to_owned());
        self
    }

    #[must_use]
    pub fn args(mut self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    pub(crate) fn into_words(self) -> Vec<OsString> {
        self.words
    }
}

/// A command, and whether it is confined: a tool may work only outside the sandbox.
type Question = (Vec<OsString>, bool);

/// What all the builds of a run share.
pub struct BuildContext<'a> {
    pub runner: &'a Runner,
    pub sandbox: Option<Sandbox>,
    pub time_limit: Duration,
    /// What tools have answered about themselves, by the command that asked.
    pub answers: Mutex<HashMap<Question, Built<String>>>,
    pub precompiled: Precompiled,
}

impl BuildContext<'_> {
    /// What an installed tool says to `--version`.
    pub fn version(&self, tool: &Path) -> Built<String> {
        self.ask(tool.as_os_str(), &["--version"], None)
    }

    /// Gives what the command printed.
    fn execute(
        &self,
        command: Vec<OsString>,
        folder: Option<PathBuf>,
        policy: Option<Policy>,
    ) -> Built<String> {
        let (cpu, wall) = (self.time_limit, self.time_limit);
        let limits = Limits { cpu, wall, memory_bytes: 2 << 30, output_bytes: 8 << 20 };
        let mut env = environment(&TOOLCHAIN_VARIABLES);
        if let Some(own) = policy.as_ref().and_then(|policy| policy.writable.as_ref()) {
            env.extend(CACHE_VARIABLES.map(|name| (name.to_owned(), own.join(TOOL_CACHE).into())));
        }
        let job =
            Job { command, env, folder, merge_stderr: true, limits, policy, ..Job::default() };
        let outcome = self.runner.run(&job, &[]).map_err(|e| ours("run", "the build", &e))?;
        let log = decode_lossy(&outcome.stdout);
        let Some(ending) = outcome.bad_ending.clone() else {
            return Ok(log.into_owned());
        };
        let hindrance = match self.runner.scratch_is_full() {
            true => Some(Hindrance::Room),
            false => Hindrance::of(&outcome, &job, &log),
        };
        let complaint = match &ending {
            BadEnding::NotStarted(cause) => cause.as_str(),
            _ => &log,
        };
        let met_refusal = job.policy.is_some() && may_be_refusal(complaint);
        if let Some(hindrance) = hindrance {
            let why = Diagnostic::new(format!("the build failed {hindrance}"));
            return Err(BuildFailure::Ours(why.with_listing(&first_errors(&log))));
        }
        let log = log.into_owned();
        Err(BuildFailure::Command { ending, log, met_refusal })
    }

    /// Asks a tool about itself, once for the whole class. A failure is never a student's.
    fn ask(&self, tool: &OsStr, question: &[&str], policy: Option<Policy>) -> Built<String> {
        let command = BuildCommand::new(tool.into()).args(question).into_words();
        let remedy = match policy {
            Some(_) => " in the sandbox; if it works outside, open what it needs with --allow-read",
            None => "",
        };
        let mut answers = self.answers.lock().unwrap_or_else(PoisonError::into_inner);
        let asked = (command.clone(), policy.is_some());
        if let Some(answer) = answers.get(&asked) {
            return answer.clone();
        }
        let answer = match self.execute(command, None, policy) {
            Err(BuildFailure::Command { log, .. }) => {
                let broken = Diagnostic::new(format!("{} does not work{remedy}", tool.display()));
                Err(BuildFailure::Ours(broken.with_listing(&first_errors(&log))))
            }
            other => other,
        };
        answers.insert(asked, answer.clone());
        answer
    }
}

pub struct BuildFolder<'a> {
    path: PathBuf,
    pub(crate) context: &'a BuildContext<'a>,
    /// The installed programs that the build has used, and that the sandbox therefore opens.
    tools: RefCell<Vec<PathBuf>>,
}

impl<'a> BuildFolder<'a> {
    /// `name` tells the folders of one run apart.
    pub fn create(context: &'a BuildContext, name: &str) -> Built<Self> {
        let path = context.runner.scratch().join(name);
        let folder = Self { path, context, tools: RefCell::default() };
        folder.create_beside(SOURCES)?;
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn tools(&self) -> Vec<PathBuf> {
        self.tools.borrow().clone()
    }

    pub(crate) fn sources(&self) -> PathBuf {
        self.beside(SOURCES)
    }

    pub fn beside(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(crate) fn create_beside(&self, name: &str) -> Built<PathBuf> {
        let folder = self.beside(name);
        fs::create_dir_all(&folder).map_err(|error| ours("create", &folder, &error))?;
        Ok(folder)
    }

    pub(crate) fn write_beside(&self, name: &str, text: &str) -> Built<PathBuf> {
        let file = self.beside(name);
        fs::write(&file, text).map_err(|error| ours("write", &file, &error))?;
        Ok(file)
    }

    /// Writes a file among the sources.
    pub fn write(&self, path: &Path, contents: &[u8]) -> Built<()> {
        let file = self.place(path)?;
        fs::write(&file, contents).map_err(|error| ours("write", &file, &error))
    }

    /// The full path for a file among the sources, whose folder then exists.
    pub fn place(&self, path: &Path) -> Built<PathBuf> {
        let file = self.sources().join(path);
        if let Some(folder) = file.parent() {
            fs::create_dir_all(folder).map_err(|error| ours("create", folder, &error))?;
        }
        Ok(file)
    }

    /// The tool that a version manager's shim stands for. `question` makes it print its own path.
    pub(crate) fn real_tool(&self, tool: BuildCommand, question: &[&str]) -> Built<BuildCommand> {
        // Unconfined, since a shim may look anywhere. Nothing of a student's is involved.
        let answer = self.context.ask(&tool.words[0], question, None)?;
        Ok(match answer.lines().last().map(Path::new) {
            Some(real) if real.is_absolute() => BuildCommand { words: vec![real.into()], ..tool },
            _ => tool,
        })
    }

    /// Lets the build and its program use an installed `tool`.
    pub(crate) fn allow_tool(&self, tool: PathBuf) {
        let mut tools = self.tools.borrow_mut();
        // What is in here is the student's, and must not decide what the sandbox opens.
        if !tool.starts_with(&self.path) && !tools.contains(&tool) {
            tools.push(tool);
        }
    }

    /// For the program. It may read the build, and `places`.
    pub(crate) fn policy_for_running(&self, mut places: Vec<PathBuf>) -> Option<Policy> {
        places.push(self.path.clone());
        self.policy(Purpose::Run(&places))
    }

    fn policy(&self, purpose: Purpose) -> Option<Policy> {
        Some(self.context.sandbox.as_ref()?.policy(purpose, &self.tools.borrow()))
    }

    /// Gives what it printed.
    pub fn run(&self, command: &BuildCommand) -> Built<String> {
        self.first_that_works(std::slice::from_ref(command))
    }

    /// A failure has its whole log.
    fn attempt(&self, command: &BuildCommand) -> Built<String> {
        self.allow_tool(command.words[0].clone().into());
        let policy = self.policy(Purpose::Build {
            own: &self.path,
            shared: &self.context.precompiled.folders(),
        });
        let built =
            self.context.execute(command.words.clone(), Some(self.sources()), policy.clone());
        // We go on working in there, unconfined, so it must not have become a way out.
        if !self.sources().symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return refuse("the build has removed its own folder");
        }
        let Err(failure) = built else { return built };
        // A tool that is only a shim for one that is missing fails on any source.
        if let Some(flag) = command.version_flag {
            self.context.ask(&command.words[0], &[flag], policy)?;
        }
        Err(failure)
    }

    /// Fails, through no fault of the author's, if `tool` cannot run programs at all.
    pub(crate) fn try_out(&self, tool: &BuildCommand) -> Built<()> {
        self.allow_tool(tool.words[0].clone().into());
        if let Some(flag) = tool.version_flag {
            self.context.ask(&tool.words[0], &[flag], self.policy_for_running(Vec::new()))?;
        }
        Ok(())
    }

    /// Tries the first of `attempts` with the arguments of a `shortcut` before all. Only its success
    /// counts, so that a failure reads the same in a class as alone.
    pub(crate) fn with_shortcut(
        &self,
        shortcut: Option<Vec<PathBuf>>,
        attempts: &[BuildCommand],
    ) -> Built<String> {
        let quick = shortcut.and_then(|more| self.run(&attempts.first()?.clone().args(more)).ok());
        quick.map_or_else(|| self.first_that_works(attempts), Ok)
    }

    /// If none works, the failure is that with the fewest errors, which are most likely the author's.
    pub(crate) fn first_that_works(&self, attempts: &[BuildCommand]) -> Built<String> {
        let mut failures = Vec::new();
        for attempt in attempts {
            match self.attempt(attempt) {
                Err(BuildFailure::Command { ending, log, met_refusal }) => {
                    let is_limit = !matches!(ending, BadEnding::Exited(_));
                    failures.push((ending, log, met_refusal));
                    // A build that breaks a limit would break it again.
                    if is_limit {
                        break;
                    }
                }
                other => return other,
            }
        }
        let fewest_errors = failures.into_iter().min_by_key(|(_, log, _)| {
            let errors = log.lines().filter(|line| is_error(line)).count();
            // A log that names no error tells the author least.
            (errors == 0, errors)
        });
        let Some((ending, log, met_refusal)) = fewest_errors else { return Ok(String::new()) };
        Err(BuildFailure::Command { ending, log: first_errors(&log), met_refusal })
    }
}

fn is_error(line: &str) -> bool {
    line.starts_with("error") || line.contains(" error: ") || line.contains(" Error: ")
}

/// The first errors are the real ones; the rest mostly follow from them. Warnings may come before.
fn first_errors(log: &str) -> String {
    let lines: Vec<_> = log.lines().collect();
    let mut start = 0;
    if let Some(error) = lines.iter().position(|line| is_error(line))
        && lines[..error].iter().any(|line| line.contains(" warning: "))
    {
        start = error;
    }
    lines[start..].iter().take(LOG_LINES).map(|line| clip(line, 160).into_owned() + "\n").collect()
}
