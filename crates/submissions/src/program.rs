//! A program that is ready to run, and what the limits mean for it.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use puzzle_runner::{BadEnding, Job, Limit, Limits, NamedFiles, Outcome, Policy};
use serde::{Deserialize, Serialize};

use super::repair_names::in_authors_words;
use super::sandbox::may_be_refusal;

/// What the JVM itself takes, beside the program's heap and stack.
const JVM_BYTES: u64 = 128 << 20;
/// What Node takes, beside the objects that live long.
const NODE_BYTES: u64 = 64 << 20;

/// Without these, programs do not find their libraries, nor tools their own parts.
const SYSTEM_VARIABLES: &[&str] = match cfg!(windows) {
    true => &["PATH", "PATHEXT", "SystemRoot", "ComSpec", "USERPROFILE", "APPDATA", "LOCALAPPDATA"],
    false => &["PATH", "LD_LIBRARY_PATH"],
};

/// The cache stores how it is started.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Program {
    /// An absolute path, then the arguments.
    command: Vec<OsString>,
    /// Only those that the build has added.
    variables: Vec<(String, OsString)>,
    runtime: Runtime,
    pub(super) files: NamedFiles,
    /// As `grader.toml` names it. It is empty for a program that we did not build.
    pub language: String,
    pub(super) time_factor: f64,
    /// Where its sources are, if it was built.
    pub(super) folder: Option<PathBuf>,
    #[serde(skip)]
    pub(super) policy: Option<Policy>,
    /// Stands for all that its runs depend on, but for the test. Without one, none is cached.
    #[serde(skip)]
    pub key: Option<blake3::Hash>,
    /// Whether this only stands in for a build that the cache has put off.
    pub(super) is_put_off: bool,
    /// Whether its compiler has warned that a function can end without a `return`.
    pub(super) lacks_return: bool,
}

/// A runtime that collects garbage must be told the memory limit, or it sizes itself by the machine.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Runtime {
    #[default]
    Native,
    Jvm,
    Node,
}

impl Program {
    pub(super) fn new(command: Vec<OsString>) -> Self {
        Self { command, time_factor: 1.0, ..Self::default() }
    }

    /// Once its build folder has moved. `None` if a word is not Unicode.
    pub(super) fn moved(mut self, from: &str, to: &str) -> Option<Self> {
        let values = self.variables.iter_mut().map(|(_, value)| value);
        for word in self.command.iter_mut().chain(values) {
            *word = word.to_str()?.replace(from, to).into();
        }
        Some(self)
    }

    #[must_use]
    pub(super) fn on(self, runtime: Runtime) -> Self {
        Self { runtime, ..self }
    }

    #[must_use]
    pub(super) fn with_variable(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.variables.push((name.to_owned(), value.into()));
        self
    }

    /// A test's limits, as they hold for this program's language.
    pub fn limits(&self, of_test: Limits) -> Limits {
        let cpu = self.cpu_limit(of_test.cpu);
        // The second that a program gets for starting is never cut.
        Limits { cpu, wall: of_test.wall.mul_f64(self.time_factor.max(1.0)), ..of_test }
    }

    pub fn cpu_limit(&self, of_test: Duration) -> Duration {
        of_test.mul_f64(self.time_factor)
    }

    pub fn job(&self, mut limits: Limits) -> Job {
        let memory = limits.memory_bytes;
        // As the runner gives to a native program.
        let stack = (memory / 2).clamp(8 << 20, 1 << 30);
        let sizes = match self.runtime {
            Runtime::Native => Vec::new(),
            Runtime::Jvm => {
                // The limit is the heap's, which the JVM holds by itself, collecting as it must.
                // The runner's only has to stop memory that is taken some other way.
                limits.memory_bytes = memory + stack + JVM_BYTES;
                vec![format!("-Xmx{}m", (memory >> 20).max(8)), format!("-Xss{}k", stack >> 10)]
            }
            Runtime::Node => {
                let old_space = memory.saturating_sub(NODE_BYTES).max(memory / 2).max(8 << 20);
                vec![
                    format!("--max-old-space-size={}", old_space >> 20),
                    "--max-semi-space-size=4".to_owned(),
                    // Short of the real stack, so that Node throws before the system kills it.
                    format!("--stack-size={}", (stack - stack / 16) >> 10),
                ]
            }
        };
        // Before the course's own flags, so that those win.
        let mut command = self.command.clone();
        command.splice(1..1, sizes.into_iter().map(OsString::from));
        let env = [environment(&[]), self.variables.clone()].concat();
        let (files, policy) = (self.files.clone(), self.policy.clone());
        Job { command, env, files, limits, policy, ..Job::default() }
    }

    /// `None` if it ended well. A runtime that gives up on a full heap has met the memory limit.
    pub fn bad_ending(&self, outcome: &Outcome, limits: Limits) -> Option<BadEnding> {
        let is_heap_full = match self.runtime {
            Runtime::Native => false,
            Runtime::Jvm => outcome.stderr.contains("java.lang.OutOfMemoryError"),
            Runtime::Node => outcome.stderr.contains("JavaScript heap out of memory"),
        };
        // The test's limit, since a JVM's job has a higher one.
        let over_memory = BadEnding::Broke(Limit::Memory(limits.memory_bytes));
        Some(match outcome.bad_ending.as_ref()? {
            BadEnding::Broke(Limit::Memory(_)) => over_memory,
            ending if ending.is_crash() && is_heap_full => over_memory,
            ending => ending.clone(),
        })
    }

    /// Whether the sandbox seems to have refused it something.
    pub fn met_refusal(&self, outcome: &Outcome) -> bool {
        let complaint = match &outcome.bad_ending {
            Some(BadEnding::NotStarted(cause)) => cause,
            _ => &outcome.stderr,
        };
        self.policy.is_some() && may_be_refusal(complaint)
    }

    /// The program that is started.
    pub(super) fn executable(&self) -> PathBuf {
        self.command[0].clone().into()
    }

    /// The folder's name is random, and means nothing to the author.
    pub fn without_build_folder(&self, text: &str) -> String {
        let text = &in_authors_words(text);
        match &self.folder {
            Some(folder) => {
                let prefix = folder.join("").to_string_lossy().into_owned();
                text.replace(&format!("file://{prefix}"), "").replace(&prefix, "")
            }
            None => text.to_owned(),
        }
    }
}

/// As little of the teacher's environment as will do, and the variables named in `more`.
pub(super) fn environment(more: &[&str]) -> Vec<(String, OsString)> {
    let mut variables = vec![("LANG".to_owned(), "C.UTF-8".into())];
    for &name in SYSTEM_VARIABLES.iter().chain(more) {
        if let Some(value) = env::var_os(name) {
            variables.push((name.to_owned(), value));
        }
    }
    variables
}
