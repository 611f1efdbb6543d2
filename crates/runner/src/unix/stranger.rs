//! Runs programs as a user who owns nothing, for a container whose kernel has no Landlock.

use std::fs::{self, Permissions};
use std::io::{self, PipeWriter};
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown, lchown};
use std::path::Path;
use std::process;

use walkdir::WalkDir;

use super::scratch;
use super::workplace::Workplace;
use crate::Policy;

/// Anyone may write there, so a program could keep one input to show it in a later run.
const PUBLIC_FOLDERS: [&str; 5] = ["/tmp", "/var/tmp", "/dev/shm", "/dev/mqueue", "/run/lock"];

/// From a range that systems keep for passing users. Each launcher has its own.
pub fn id() -> u32 {
    61_184 + process::id() % 4096
}

/// Hands over what the program may change.
pub fn lend(policy: &Policy, workplace: &Workplace, pipes: [&PipeWriter; 2]) -> io::Result<()> {
    let working_folder = workplace.working_folder();
    for above in working_folder.ancestors().skip(1).take(2) {
        fs::set_permissions(above, Permissions::from_mode(0o711))?;
    }
    for folder in policy.writable.iter().chain([&working_folder]) {
        for entry in WalkDir::new(folder) {
            lchown(entry?.path(), Some(id()), Some(id()))?;
        }
    }
    // For a program that opens `/dev/stdout`.
    pipes.into_iter().try_for_each(|pipe| fchown(pipe, Some(id()), Some(id())))
}

/// Leaves nothing that a later run could change, and deletes what this one has put elsewhere.
pub fn reclaim(policy: &Policy) -> io::Result<()> {
    for entry in policy.writable.iter().flat_map(WalkDir::new) {
        let entry = entry?;
        lchown(entry.path(), Some(0), Some(0))?;
        if !entry.path_is_symlink() {
            let is_runnable = entry.metadata()?.mode() & 0o100 != 0;
            let mode = if is_runnable { 0o755 } else { 0o644 };
            fs::set_permissions(entry.path(), Permissions::from_mode(mode))?;
        }
    }
    PUBLIC_FOLDERS.iter().try_for_each(|folder| sweep(folder.as_ref()))
}

fn sweep(folder: &Path) -> io::Result<()> {
    let Ok(entries) = folder.read_dir() else { return Ok(()) };
    for entry in entries.flatten() {
        let Ok(found) = entry.metadata() else { continue };
        if found.uid() == id() {
            scratch::remove(&entry.path())?;
        } else if found.is_dir() && found.mode() & 0o002 != 0 {
            sweep(&entry.path())?;
        }
    }
    Ok(())
}
