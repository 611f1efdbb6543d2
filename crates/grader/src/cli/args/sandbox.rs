//! `SANDBOX`: what the programs that `judge` and `stress` run may reach.

use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::root::Root;
use puzzle_report::explain::sandbox::not_enforced;
use puzzle_runner::{Gap, Runner};
use puzzle_submissions::{SETTINGS_FILE, Sandbox, SandboxMode, Settings};

use crate::cli::terminal::output;

#[derive(clap::Args)]
#[command(next_help_heading = "Sandbox")]
pub struct SandboxArgs {
    /// auto confines submissions; require also a COMMAND, and only in full; user is for root without Landlock; off nothing [default: auto]
    #[arg(long, value_name = "MODE")]
    sandbox: Option<SandboxMode>,
    /// Let confined programs read one more file or folder; repeatable
    #[arg(long, value_name = "PATH")]
    allow_read: Vec<PathBuf>,
}

impl SandboxArgs {
    pub const OFF: Self = Self { sandbox: Some(SandboxMode::Off), allow_read: Vec::new() };

    pub fn allow_read(&self) -> &[PathBuf] {
        &self.allow_read
    }

    /// `handed_in` are the paths of the submissions. With none, the program is the user's own.
    pub fn sandbox(
        &self,
        runner: &Runner,
        root: Option<&Root>,
        settings: &Settings,
        handed_in: &[&Path],
        cache: Option<&Path>,
        submissions: usize,
    ) -> Result<(SandboxMode, Option<Sandbox>)> {
        let mut allowed = Vec::new();
        for path in &self.allow_read {
            allowed
                .push(path.canonicalize().map_err(|error| Diagnostic::io("open", path, &error))?);
        }
        let mode = self.sandbox.or(settings.keys.sandbox).unwrap_or_default();
        if mode == SandboxMode::Off || (mode == SandboxMode::Auto && handed_in.is_empty()) {
            return Ok((mode, None));
        }
        if let Some(root) = root {
            allowed.extend(settings.readable_paths(root)?);
        }

        let hidden = [handed_in, cache.as_slice()].concat();
        let mut sandbox = Sandbox::new(runner, root, &hidden, &allowed)?;
        let mut gaps = sandbox.gaps();
        if mode == SandboxMode::User && gaps.contains(&Gap::Files) {
            check_user_mode(root, submissions)?;
            sandbox.as_stranger = true;
            gaps.retain(|&gap| gap == Gap::Network);
        }
        if let Some(shortfall) = not_enforced(&gaps) {
            if mode == SandboxMode::Require {
                return Err(Diagnostic::new(format!("the sandbox is required, but {shortfall}")));
            }
            if gaps.contains(&Gap::Files) || gaps.contains(&Gap::Network) {
                return Err(Diagnostic::new(format!(
                    "nothing was run: {shortfall}. To run the programs all the same, give `--sandbox \
                     off`, or put `sandbox = \"off\"` in {SETTINGS_FILE}"
                )));
            }
            output::warn(&Diagnostic::new(shortfall));
        }
        Ok((mode, Some(sandbox)))
    }
}

/// Another user is kept out by nothing but modes, and could read a classmate's build.
fn check_user_mode(root: Option<&Root>, submissions: usize) -> Result<()> {
    #[cfg(unix)]
    let is_closed = |folder: &Path| {
        folder.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o011 == 0)
    };
    #[cfg(not(unix))]
    let is_closed = |_: &Path| false;

    if submissions > 1 || root.is_some_and(|root| !root.path().ancestors().any(is_closed)) {
        return Err(Diagnostic::new(
            "`--sandbox user` takes one submission, and a root that is closed to other users",
        ));
    }
    Ok(())
}
