//! Confines programs with Landlock and seccomp, which need no privileges.
//!
//! Both bind a thread and all that it starts, for good. So they are set up once, on threads of the
//! launcher, and starting a confined program costs hardly more than starting any other.
//!
//! ```text
//! launcher ─┬─ supervisor           answers the calls that the filter cannot judge alone
//!           └─ filtered thread      seccomp, and no capabilities
//!                └─ spawner         Landlock too; one for each policy in turn
//!                     └─ program
//! ```

mod caller;
mod files;
mod filter;
mod listener;
mod own_folders;
mod processes;
mod ruleset;
mod shared_memory;
mod sockets;
mod supervisor;
mod threads;

use std::io;
use std::process::Command;
use std::thread;

use rustix::process::Pid;

use self::own_folders::OwnFolders;
use self::threads::{FilteredThread, Spawner};
use super::workplace::Workplace;
use crate::{Kernel, Policy};

pub fn probe() -> Kernel {
    // On a thread of its own, since what is tried there stays in force.
    let tried = thread::Builder::new()
        .spawn(|| Kernel { landlock: ruleset::probe(), seccomp: filter::probe() });
    match tried.map(thread::JoinHandle::join) {
        Ok(Ok(kernel)) => kernel.at_most(kernel),
        _ => Kernel::BARE,
    }
}

/// Nothing is set up until a job has a policy.
#[derive(Default)]
pub struct Sandbox {
    filtered: Option<FilteredThread>,
    last: Option<Prepared>,
}

struct Prepared {
    policy: Policy,
    folders: OwnFolders,
    spawner: Spawner,
}

impl Sandbox {
    /// The outer error is the sandbox's, and the inner one the program's.
    pub fn spawn(
        &mut self,
        command: Command,
        policy: &Policy,
        workplace: &Workplace,
    ) -> io::Result<io::Result<Pid>> {
        let folders = OwnFolders {
            writable: policy.writable.clone().unwrap_or_else(|| workplace.working_folder()),
            shared_memory: workplace.shared_memory(),
        };
        let prepared = match self.last.take() {
            Some(last) if last.policy == *policy && last.folders == folders => last,
            _ => self.prepare(policy, folders).map_err(|error| {
                io::Error::other(format!("the sandbox cannot be set up: {error}"))
            })?,
        };
        self.last.insert(prepared).spawner.spawn(command)
    }

    fn prepare(&mut self, policy: &Policy, folders: OwnFolders) -> io::Result<Prepared> {
        let filtered = match self.filtered.take() {
            Some(filtered)
                if (filtered.kernel, filtered.as_stranger)
                    == (policy.kernel, policy.as_stranger) =>
            {
                filtered
            }
            _ => FilteredThread::start(policy.kernel, policy.as_stranger)?,
        };
        let ruleset = ruleset::create(policy, &folders)?;
        let spawner = self.filtered.insert(filtered).start_spawner(ruleset, folders.clone())?;
        Ok(Prepared { policy: policy.clone(), folders, spawner })
    }
}
