//! Landlock: which files a program may open.

use std::io;
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, AccessNet, BitFlags, CompatLevel, Compatible, LandlockStatus,
    PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr, RulesetError,
    RulesetStatus, Scope,
};

use super::own_folders::OwnFolders;
use crate::{Policy, Readable, Seccomp};

/// The newest version whose rights we have chosen among. A later one could refuse honest work.
const NEWEST: u8 = 6;
const HARMLESS_DEVICES: [&str; 5] =
    ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

/// Landlock's version, or 0. It confines the calling thread.
pub fn probe() -> u8 {
    let ruleset = Ruleset::default().handle_access(AccessFs::MakeBlock).and_then(Ruleset::create);
    match ruleset.and_then(RulesetCreated::restrict_self).map(|status| status.landlock) {
        Ok(LandlockStatus::Available { effective_abi, .. }) => (effective_abi as u8).min(NEWEST),
        _ => 0,
    }
}

/// `None` if the policy does without Landlock.
pub fn create(policy: &Policy, folders: &OwnFolders) -> io::Result<Option<RulesetCreated>> {
    if policy.kernel.landlock == 0 {
        return Ok(None);
    }
    let abi = ABI::from(i32::from(policy.kernel.landlock));
    let mut ruleset = refusing_all(abi).map_err(io::Error::other)?;
    let mut allow = |path: &Path, mut rights: BitFlags<AccessFs>| {
        // A path that is gone needs no rule.
        let Ok(opened) = PathFd::new(path) else { return Ok(()) };
        if !path.is_dir() {
            rights &= AccessFs::from_file(abi);
        }
        if rights.is_empty() {
            return Ok(());
        }
        (&mut ruleset)
            .add_rule(PathBeneath::new(opened, rights))
            .map(drop)
            .map_err(io::Error::other)
    };
    for readable in &policy.readable {
        match readable {
            Readable::Contents(path) => allow(path, AccessFs::from_read(abi))?,
            Readable::Names(path) => allow(path, AccessFs::ReadDir.into())?,
        }
    }
    for device in HARMLESS_DEVICES {
        allow(device.as_ref(), AccessFs::ReadFile | AccessFs::WriteFile)?;
    }
    let changing = AccessFs::from_all(abi) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    allow(&folders.writable, changing)?;
    if policy.kernel.seccomp != Seccomp::Supervised {
        // With nobody to stand in for it, honest programs need the real one.
        allow("/dev/shm".as_ref(), changing)?;
    }
    Ok(Some(ruleset))
}

/// Confines the calling thread.
pub fn enter(ruleset: RulesetCreated) -> io::Result<()> {
    match ruleset.restrict_self().map_err(io::Error::other)?.ruleset {
        RulesetStatus::FullyEnforced => Ok(()),
        _ => Err(io::Error::other("Landlock did not take all of its rules")),
    }
}

fn refusing_all(abi: ABI) -> Result<RulesetCreated, RulesetError> {
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let mut ruleset = strict.handle_access(AccessFs::from_all(abi))?;
    // The filter covers these too, on every kernel. Two locks are better than one.
    if !AccessNet::from_all(abi).is_empty() {
        ruleset = ruleset.handle_access(AccessNet::from_all(abi))?;
    }
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    ruleset.create()
}
