//! Calls to cargo.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use crate::Result;

/// The checkout. Asked at run time, since one build of this crate can serve a copy of it too.
pub fn workspace() -> PathBuf {
    let own = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&own).parent().map(Path::to_owned).unwrap_or_default()
}

/// `cargo SUBCOMMAND` on this workspace, run where the user stands so that their paths work.
fn command(subcommand: &str) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.arg(subcommand).arg("--manifest-path").arg(workspace().join("Cargo.toml"));
    cargo
}

pub fn run_grader(args: &[OsString]) -> Result<ExitCode> {
    let mut cargo = command("run");
    cargo.args(["--release", "--package", "puzzle-grader", "--bin", "grader"]);
    // The first build takes a minute, so it shows its progress.
    if release_binary("grader")?.exists() {
        cargo.arg("--quiet");
    }
    hand_over(cargo.arg("--").args(args).env("GRADER_INVOKED_AS", "cargo xtask"))
}

/// The benchmarks find the grader beside their own executable.
pub fn run_benchmarks(args: &[OsString]) -> Result<ExitCode> {
    if !command("build").args(["--release", "--package", "puzzle-grader"]).status()?.success() {
        return Err("the grader does not build".into());
    }
    hand_over(command("run").args(["--release", "--package", "puzzle-bench", "--"]).args(args))
}

/// Brings `Cargo.lock` up to date with the workspace's own packages, and no others.
pub fn update_lock_file() -> Result<()> {
    let status = command("update").args(["--workspace", "--quiet"]).status()?;
    if status.success() { Ok(()) } else { Err("cargo could not update Cargo.lock".into()) }
}

fn release_binary(name: &str) -> Result<PathBuf> {
    let own = env::current_exe()?;
    let target = own.ancestors().nth(2).ok_or("xtask is not in a target folder")?;
    Ok(target.join("release").join(name).with_extension(env::consts::EXE_EXTENSION))
}

/// Becomes `command`, so that signals reach it and its exit status is ours.
#[cfg(unix)]
fn hand_over(command: &mut Command) -> Result<ExitCode> {
    Err(format!("cannot run cargo: {}", std::os::unix::process::CommandExt::exec(command)).into())
}

#[cfg(not(unix))]
fn hand_over(command: &mut Command) -> Result<ExitCode> {
    let code = command.status()?.code().and_then(|code| u8::try_from(code).ok());
    Ok(code.unwrap_or(2).into())
}
