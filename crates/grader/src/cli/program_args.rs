//! `PROGRAM`: whose program `judge` and `stress` run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use puzzle_runner::Runner;
use walkdir::WalkDir;

use super::progress::in_parallel;
use crate::cases::{Seconds, natural_key};
use crate::diagnostic::{Diagnostic, Result};
use crate::judge::Submission;
use crate::judge::build::{Program, Workshop};
use crate::root::is_litter;

#[derive(clap::Args)]
#[command(next_help_heading = "Program")]
pub struct ProgramArgs {
    /// A source file, an executable, or a folder that holds one program
    #[arg(long, value_name = "PATH", group = "program")]
    submission: Option<PathBuf>,
    /// A command and its arguments
    #[arg(last = true, value_name = "COMMAND", group = "program")]
    command: Vec<OsString>,
    /// Seconds that building one submission may take
    #[arg(long, value_name = "SECONDS", default_value = "30")]
    build_time_limit: Seconds,
    /// Compare with the reference text instead of asking the checker
    #[arg(long)]
    pub exact: bool,
}

pub fn start_runner() -> Result<Runner> {
    Runner::start().map_err(|error| Diagnostic::io("run", "programs", &error))
}

impl ProgramArgs {
    /// The one program that the arguments name.
    pub fn build(&self, runner: &Runner) -> Result<Submission> {
        match (&self.submission, self.command.split_first()) {
            (Some(path), _) => {
                let real =
                    path.canonicalize().map_err(|error| Diagnostic::io("read", path, &error))?;
                Ok(self.build_path(
                    runner,
                    0,
                    if path.file_name().is_some() { path } else { &real },
                ))
            }
            (None, Some((program, args))) => Ok(Submission {
                name: self.command.join(" ".as_ref()).to_string_lossy().into_owned(),
                program: Ok(Program::from_command(program, args)?),
            }),
            (None, None) => Err(Diagnostic::new("expected --submission PATH or -- COMMAND")),
        }
    }

    pub fn build_class(&self, runner: &Runner, members: &[PathBuf]) -> Vec<Submission> {
        in_parallel("building", members, |number, path| self.build_path(runner, number, path))
    }

    fn build_path(&self, runner: &Runner, number: usize, path: &Path) -> Submission {
        let workshop = Workshop::new(runner, number, self.build_time_limit.duration());
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Submission { name, program: workshop.build(path) }
    }
}

/// The submissions in a class's folder, in natural order.
pub fn class_members(folder: &Path) -> Result<Vec<PathBuf>> {
    folder.read_dir().map_err(|error| Diagnostic::io("read", folder, &error))?;
    let entries = WalkDir::new(folder).min_depth(1).max_depth(1).into_iter();
    let entries = entries.filter_entry(|entry| !is_litter(entry));
    let paths =
        entries.map(|entry| entry.map(walkdir::DirEntry::into_path).map_err(Diagnostic::new));
    let mut members: Vec<_> = paths.collect::<Result<_>>()?;
    if members.is_empty() {
        return Err(Diagnostic::new(format!("there are no submissions in {}", folder.display())));
    }
    members.sort_by_cached_key(|path| natural_key(&path.to_string_lossy()));
    Ok(members)
}
