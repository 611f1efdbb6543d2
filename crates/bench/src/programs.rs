//! The programs under test, and a scratch folder to run them in.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use puzzle_core::Variant;
use puzzle_runner::{Job, Limits, Runner, Usage};

use crate::Result;

const NO_LIMITS: Limits = Limits {
    cpu: Duration::MAX,
    wall: Duration::MAX,
    memory_bytes: u64::MAX,
    output_bytes: u64::MAX,
};

pub struct Programs {
    runner: Runner,
    grader: PathBuf,
    /// The C++ rival.
    pub contest: PathBuf,
}

impl Programs {
    pub fn prepare() -> Result<Self> {
        let runner = Runner::start()?;
        let contest = runner.scratch().join("contest");
        compile("contest.cpp", &contest)?;
        Ok(Self { runner, grader: env::current_exe()?.with_file_name("grader"), contest })
    }

    /// A path in the scratch folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.runner.scratch().join(name)
    }

    /// Runs a line of shell in the scratch folder. `$1` is the grader and `$2` the C++ rival.
    pub fn run(&self, line: &str) -> Result<Usage> {
        // With `exec`, no shell stays behind to be measured with the program.
        let shell = ["/bin/sh", "-c", &format!("exec {line}"), "sh"];
        let mut command = Vec::from(shell.map(OsString::from));
        command.push(self.grader.clone().into());
        command.push(self.contest.clone().into());
        let mut variables = Vec::new();
        if let Some(path) = env::var_os("PATH") {
            variables.push(("PATH".to_owned(), path));
        }
        let job = Job {
            command,
            env: variables,
            folder: Some(self.path("")),
            limits: NO_LIMITS,
            ..Job::default()
        };
        let outcome = self.runner.run(&job, &[])?;
        match outcome.bad_ending {
            None => Ok(outcome.usage),
            Some(ending) => Err(format!("`{line}`: {ending:?}\n{}", outcome.stderr).into()),
        }
    }

    /// Like [`Self::run`], with the output thrown away.
    pub fn run_silently(&self, line: &str) -> Result<Usage> {
        self.run(&format!("{line} > /dev/null"))
    }
}

/// Builds one of the C++ rivals.
pub fn compile(source: &str, program: &Path) -> Result<()> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(source);
    let mut compile = Command::new("g++");
    compile.args(["-O2", "-o"]).arg(program).arg(&source);
    // Or loading its libraries would outweigh a small case, and hide what `judge` adds.
    if cfg!(target_os = "linux") {
        compile.arg("-static");
    }
    if !compile.status().map_err(|error| format!("cannot run g++: {error}"))?.success() {
        return Err(format!("{} does not compile", source.display()).into());
    }
    Ok(())
}

/// Runs `command` with its output thrown away, and requires that it succeeds.
pub fn succeed(command: &mut Command) -> Result<()> {
    if command.stdout(Stdio::null()).status()?.success() {
        Ok(())
    } else {
        Err(format!("{command:?} failed").into())
    }
}

pub fn variant(name: &str) -> Result<Variant> {
    for variant in puzzle_registry::variants() {
        if variant.plugin().info().name == name {
            return Ok(variant);
        }
    }
    Err(format!("{name} is not registered").into())
}
