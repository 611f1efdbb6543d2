//! Makes the policy for each build and each program of a run.

use std::collections::{BTreeSet, HashMap};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::paths::find_executable;
use puzzle_base::root::{EXPECTED, PROBLEMS, Root};
use puzzle_runner::{Gap, Kernel, Policy, Readable, Runner, Seccomp};

use super::installation;
use super::places::{Hidden, fewest};
use crate::settings::SandboxMode;

const RUN_WRITTEN_BYTES: u64 = 64 << 20;
/// With the copy of the submission, which may be large.
const BUILD_WRITTEN_BYTES: u64 = 1 << 30;
/// Enough for a pool with a worker for each core of a large server.
const MAX_TASKS: u32 = 512;

/// These make a kernel seem older than it is, to see what a course would get there.
const LANDLOCK_CAP: &str = "GRADER_LANDLOCK";
const SECCOMP_CAP: &str = "GRADER_SECCOMP";

/// How the languages' runtimes word the errors that the sandbox gives.
const SIGNS_OF_REFUSAL: [&str; 10] = [
    "permission denied",
    "operation not permitted",
    "operation not supported",
    "function not implemented",
    "accessdenied",
    "access denied",
    "file too large",
    "eacces",
    "eperm",
    "runtime error 5 ",
];

/// What was asked for, and what came of it.
pub struct Confinement {
    pub mode: SandboxMode,
    pub gaps: Vec<Gap>,
}

pub struct Sandbox {
    kernel: Kernel,
    /// Whether programs run as a user who owns nothing.
    pub as_stranger: bool,
    hidden: Hidden,
    /// What every program may read.
    common: BTreeSet<Readable>,
    /// What each tool needs, since finding that out takes many system calls.
    by_tool: Mutex<HashMap<PathBuf, BTreeSet<Readable>>>,
}

pub enum Purpose<'a> {
    /// It may change its `own` folder, and only read the `shared` ones.
    Build { own: &'a Path, shared: &'a [&'a Path] },
    /// It may read these places, and change only the empty folder that it runs in.
    Run(&'a [PathBuf]),
}

impl Sandbox {
    /// `handed_in` are the paths that submissions were read from.
    pub fn new(
        runner: &Runner,
        root: Option<&Root>,
        handed_in: &[&Path],
        allowed: &[PathBuf],
    ) -> Result<Self> {
        let mut hidden = Hidden::default();
        if let Some(root) = root {
            // The two folders may be links, and must stay closed when the root is opened.
            for folder in ["", PROBLEMS, EXPECTED] {
                hidden.add(&root.join(folder));
            }
        }
        for path in handed_in {
            hidden.add(path);
        }
        hidden.add(runner.scratch());
        let teachers = [env::home_dir(), env::current_exe().ok(), find_executable("grader")];
        for path in teachers.iter().flatten() {
            hidden.add(path);
        }

        let mut common = BTreeSet::new();
        for place in installation::system() {
            hidden.open_found(&place, &mut common);
        }
        for place in allowed {
            hidden.open_named(place, &mut common);
        }
        let kernel = runner.kernel().at_most(cap()?);
        Ok(Self { kernel, as_stranger: false, hidden, common, by_tool: Mutex::default() })
    }

    pub fn gaps(&self) -> Vec<Gap> {
        self.kernel.gaps()
    }

    /// `tools` are the installed programs that it is known to use.
    pub fn policy(&self, purpose: Purpose, tools: &[PathBuf]) -> Policy {
        let mut open = self.common.clone();
        for tool in tools {
            self.open_tool(tool, &mut open);
        }
        let (writable, max_written_bytes) = match purpose {
            Purpose::Build { own, shared } => {
                for folder in shared {
                    self.hidden.open_named(folder, &mut open);
                }
                (Some(own.to_owned()), BUILD_WRITTEN_BYTES)
            }
            Purpose::Run(own) => {
                for place in own {
                    self.hidden.open_named(place, &mut open);
                }
                (None, RUN_WRITTEN_BYTES)
            }
        };
        let (kernel, readable) = (self.kernel, fewest(&open));
        let (max_tasks, as_stranger) = (MAX_TASKS, self.as_stranger);
        Policy { kernel, readable, writable, max_written_bytes, max_tasks, as_stranger }
    }

    fn open_tool(&self, tool: &Path, open: &mut BTreeSet<Readable>) {
        let mut by_tool = self.by_tool.lock().unwrap_or_else(PoisonError::into_inner);
        let needed = by_tool.entry(tool.to_owned()).or_insert_with(|| {
            let mut needed = BTreeSet::new();
            for place in installation::of_tool(tool) {
                self.hidden.open_found(&place, &mut needed);
            }
            needed
        });
        open.extend(needed.iter().cloned());
    }
}

/// Whether a failed program's `message` reads as if the sandbox had refused it something.
pub fn may_be_refusal(message: &str) -> bool {
    let message = message.to_lowercase();
    SIGNS_OF_REFUSAL.iter().any(|sign| message.contains(sign))
}

fn cap() -> Result<Kernel> {
    let landlock = match env::var(LANDLOCK_CAP) {
        Ok(version) => version.parse().map_err(|_| {
            Diagnostic::new(format!("{LANDLOCK_CAP} must be a version from 0, not `{version}`"))
        })?,
        Err(_) => u8::MAX,
    };
    let seccomp = match env::var(SECCOMP_CAP).as_deref() {
        Ok("none") => Seccomp::Absent,
        Ok("filter") => Seccomp::Filter,
        Ok(other) => {
            let message = format!("{SECCOMP_CAP} must be `none` or `filter`, not `{other}`");
            return Err(Diagnostic::new(message));
        }
        Err(_) => Seccomp::Supervised,
    };
    Ok(Kernel { landlock, seccomp })
}
