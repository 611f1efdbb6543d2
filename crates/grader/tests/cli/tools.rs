//! Programs that tests run: ours from `tests/programs`, and the machine's.

use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io};

/// Paths, quoted for [`TempRoot::run`](crate::temp_root::TempRoot::run).
pub static SOLVER: LazyLock<String> = LazyLock::new(|| compile("solver"));
pub static MISBEHAVE: LazyLock<String> = LazyLock::new(|| compile("misbehave"));

fn compile(name: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/programs/{name}.rs"));
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    // Built aside, since test runners that use a process for each test get here all at once.
    let aside = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut rustc = Command::new("rustc");
    rustc.args(["-O", "--edition=2024", "-Dwarnings", "--out-dir"]).arg(aside.path()).arg(source);
    assert!(rustc.status().unwrap().success());
    fs::rename(aside.path().join(name), &binary).unwrap();
    quoted(&binary)
}

pub fn quoted(path: &Path) -> String {
    shlex::try_quote(path.to_str().unwrap()).unwrap().into_owned()
}

/// Whether all `tools` are installed. If not, the test says so; in CI, it fails.
pub fn installed(tools: &[&str]) -> bool {
    let Some(missing) = tools.iter().find(|tool| which::which(tool).is_err()) else { return true };
    lacks(&format!("`{missing}` is not installed"));
    false
}

/// For a test that this machine cannot run. In CI, that is a failure.
pub fn lacks(why: &str) {
    assert!(env::var_os("GRADER_TESTS_NEED_ALL_TOOLS").is_none(), "{why}");
    say_skipped(why);
}

pub fn say_skipped(why: &str) {
    let test = std::thread::current().name().unwrap_or("a test").to_owned();
    // Not `eprintln!`, which the test runner hides when a test passes.
    io::stderr().write_all(format!("SKIPPED {test}: {why}\n").as_bytes()).unwrap();
}
