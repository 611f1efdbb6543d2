//! Runs each program in a job object of its own.

mod job_object;
mod streams;
mod watch;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::RwLock;

use tempfile::TempDir;

use self::job_object::JobObject;
use self::streams::Replies;
use self::watch::{Audience, watch};
use crate::hearing::Hearing;
use crate::named_files::open_output;
use crate::{BadEnding, Dialogue, Job, Kernel, Outcome};

/// There are no launchers here.
pub fn serve_if_launcher() {}

/// Runs programs, from any number of threads. They end with this process, however it ends.
pub struct Runner {
    scratch: TempDir,
    /// Shared by the running jobs, unless one runs alone.
    machine: RwLock<()>,
}

impl Runner {
    pub fn start() -> io::Result<Self> {
        Ok(Self { scratch: TempDir::with_prefix("grader-")?, machine: RwLock::default() })
    }

    pub fn kernel(&self) -> Kernel {
        Kernel::BARE
    }

    /// A private folder for builds.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// A full disk shows only in a compiler's own words here.
    pub fn scratch_is_full(&self) -> bool {
        false
    }

    /// Runs `job` to its end with `input` on stdin. An error is never the program's own failure.
    pub fn run(&self, job: &Job, input: &[u8]) -> io::Result<Outcome> {
        let workplace = TempDir::with_prefix_in("run-", self.scratch())?;
        let mut stdin: File = tempfile::tempfile_in(self.scratch())?;
        match &job.files.input {
            Some(name) => fs::write(workplace.path().join(name), input)?,
            None => stdin.write_all(input)?,
        }
        stdin.rewind()?;
        // The program's handle shares its position with ours.
        let mut outcome =
            self.launch(job, workplace.path(), stdin.try_clone()?.into(), Audience::Keeper)?;
        outcome.ignored_input = stdin.metadata()?.len() > 0 && stdin.stream_position()? == 0;
        if job.files.output.is_some() {
            outcome.stdout.clear();
        }
        if let Some(mut file) = open_output(job, workplace.path(), &mut outcome) {
            file.read_to_end(&mut outcome.stdout)?;
        }
        Ok(outcome)
    }

    /// Runs `job` until it or the referee ends the dialogue. The outcome has no `stdout`.
    pub fn converse(&self, job: &Job, dialogue: Dialogue) -> io::Result<Outcome> {
        let workplace = TempDir::with_prefix_in("run-", self.scratch())?;
        let (stdin, replies) = io::pipe()?;
        let hearing = Hearing::new(dialogue, job.limits.output_bytes);
        let audience = Audience::Referee(hearing, Replies::to(replies)?);
        self.launch(job, workplace.path(), stdin.into(), audience)
    }

    fn launch(
        &self,
        job: &Job,
        workplace: &Path,
        stdin: Stdio,
        audience: Audience,
    ) -> io::Result<Outcome> {
        let _alone = job.runs_alone.then(|| self.machine.write());
        let _shared = (!job.runs_alone).then(|| self.machine.read());
        let (program, args) = job.command.split_first().ok_or(ErrorKind::InvalidInput)?;
        let folder = job.folder.as_deref().unwrap_or(workplace);
        let ((stdout, stdout_end), (stderr, stderr_end)) = (io::pipe()?, io::pipe()?);

        let mut command = Command::new(program);
        command.args(args).current_dir(folder).stdin(stdin).env_clear();
        command.envs(["HOME", "TMPDIR", "TEMP", "TMP"].map(|name| (name, folder)));
        command.envs(job.env.iter().cloned());
        command.stderr(if job.merge_stderr {
            stdout_end.try_clone()?
        } else {
            stderr_end.try_clone()?
        });
        command.stdout(stdout_end);
        // Until our ends are closed, the pipes never are.
        drop(stderr_end);

        let processes = JobObject::new()?;
        match processes.spawn(command)? {
            Ok(leader) => watch(job, &processes, leader, [stdout, stderr], audience),
            Err(error) => {
                let bad_ending = Some(BadEnding::NotStarted(error.to_string()));
                Ok(Outcome { bad_ending, ..Outcome::default() })
            }
        }
    }
}
