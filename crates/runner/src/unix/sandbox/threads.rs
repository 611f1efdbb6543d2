//! The threads from which programs inherit their confinement.

use std::io;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use landlock::RulesetCreated;
use rustix::process::{DumpableBehavior, Gid, Pid, Uid};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::listener::Listener;
use super::own_folders::OwnFolders;
use super::{filter, ruleset, supervisor};
use crate::Kernel;
use crate::platform::spawn::spawn;
use crate::platform::stranger;

/// It only starts spawners, since Landlock can never be undone on a thread.
pub struct FilteredThread {
    pub kernel: Kernel,
    pub as_stranger: bool,
    orders: Sender<SpawnerOrder>,
    /// Shared with the supervisor.
    folders: Arc<Mutex<OwnFolders>>,
}

struct SpawnerOrder {
    ruleset: Option<RulesetCreated>,
    commands: Receiver<Command>,
    replies: Sender<Reply>,
}

/// The outer error is the sandbox's, and the inner one the program's.
type Reply = io::Result<io::Result<Pid>>;

/// Its thread ends when it is dropped.
pub struct Spawner {
    commands: Sender<Command>,
    replies: Receiver<Reply>,
}

impl FilteredThread {
    pub fn start(kernel: Kernel, as_stranger: bool) -> io::Result<Self> {
        // A spawner is in its program's Landlock domain, so Landlock alone would not keep the
        // program from reading our memory through /proc.
        rustix::process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;

        let (orders, received_orders) = mpsc::channel();
        let (report, reported) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let entered = enter_filter(kernel, as_stranger);
            let is_filtered = entered.is_ok();
            if report.send(entered).is_ok() && is_filtered {
                start_spawners(&received_orders);
            }
        })?;

        let folders = Arc::default();
        if let Some(listener) = reported.recv().map_err(io::Error::other)?? {
            let folders = Arc::clone(&folders);
            thread::Builder::new().spawn(move || supervisor::serve(&listener, &folders))?;
        }
        Ok(Self { kernel, as_stranger, orders, folders })
    }

    /// The spawner before it must not be used again.
    pub fn start_spawner(
        &self,
        ruleset: Option<RulesetCreated>,
        folders: OwnFolders,
    ) -> io::Result<Spawner> {
        *self.folders.lock().unwrap_or_else(PoisonError::into_inner) = folders;
        let (commands, received_commands) = mpsc::channel();
        let (sent_replies, replies) = mpsc::channel();
        let order = SpawnerOrder { ruleset, commands: received_commands, replies: sent_replies };
        self.orders.send(order).map_err(|_| ended())?;
        Ok(Spawner { commands, replies })
    }
}

impl Spawner {
    pub fn spawn(&self, command: Command) -> Reply {
        // If the thread has ended, its last reply says why.
        let _ = self.commands.send(command);
        self.replies.recv().map_err(|_| ended())?
    }
}

fn ended() -> io::Error {
    io::Error::other("a thread of the sandbox has ended")
}

fn enter_filter(kernel: Kernel, as_stranger: bool) -> io::Result<Option<Listener>> {
    if as_stranger {
        let (user, group) = (Uid::from_raw(stranger::id()), Gid::from_raw(stranger::id()));
        rustix::thread::set_thread_groups(&[])?;
        rustix::thread::set_thread_res_gid(group, group, group)?;
        rustix::thread::set_thread_res_uid(user, user, user)?;
    }
    // Without this, `exec` would give root its capabilities back.
    rustix::thread::set_no_new_privs(true)?;
    // Root keeps the one that lets it use a toolchain in another's home. Landlock overrules it.
    let kept = rustix::thread::capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let sets =
        CapabilitySets { effective: kept, permitted: kept, inheritable: CapabilitySet::empty() };
    rustix::thread::set_capabilities(None, sets)?;
    filter::install(kernel)
}

fn start_spawners(orders: &Receiver<SpawnerOrder>) {
    for order in orders {
        // If that fails, the order is dropped, and whoever waits for a reply sees it.
        let _ = thread::Builder::new().spawn(move || spawn_programs(order));
    }
}

fn spawn_programs(SpawnerOrder { ruleset, commands, replies }: SpawnerOrder) {
    if let Some(ruleset) = ruleset
        && let Err(error) = ruleset::enter(ruleset)
    {
        let _ = replies.send(Err(error));
        return;
    }
    for command in commands {
        let _ = replies.send(Ok(spawn(command)));
    }
}
