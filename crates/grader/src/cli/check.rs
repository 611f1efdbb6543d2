//! `check`: the checker, for judges that speak testlib's protocol or Kattis's.

use std::path::{Path, PathBuf};

use super::context::Context;
use super::puzzle_args::PuzzleArgs;
use super::{Exit, output};
use crate::diagnostic::{Diagnostic, Result};
use crate::files;
use crate::reference::{Assessment, Reference};
use crate::text::{Inert, decode_lossy};

/// For any failure of ours, usage included, so that none is blamed on a contestant.
pub const OUR_FAILURE: u8 = 3;
const TESTLIB_WRONG: u8 = 1;
const TESTLIB_UNREADABLE: u8 = 2;
const KATTIS_RIGHT: u8 = 42;
const KATTIS_WRONG: u8 = 43;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Speak Kattis's protocol: the paths are INPUT ANSWER FEEDBACK_DIR, the output is on stdin
    #[arg(long, requires = "answer")]
    kattis: bool,
    /// The puzzle
    input: PathBuf,
    /// What the contestant printed
    output: PathBuf,
    /// The jury's answer, which must be exactly as good as ours
    answer: Option<PathBuf>,
}

pub fn run(context: &Context, args: &Args) -> Result<Exit> {
    let setup = args.puzzle.setup(context.registry)?;
    let reference = Reference::solve(setup.parse_file(&args.input)?)?;
    match (args.kattis, &args.output, &args.answer) {
        (true, answer, Some(feedback_dir)) => kattis(&reference, answer, feedback_dir),
        (_, output, answer) => testlib(&reference, output, answer.as_deref()),
    }
}

/// testlib's checkers put their one line on stderr, and judges show it from there.
fn testlib(reference: &Reference, output: &Path, answer: Option<&Path>) -> Result<Exit> {
    answer.iter().try_for_each(|answer| confirm(reference, answer))?;
    let (code, line) = match find_fault(reference, &read(output)?)? {
        None => (0, "ok".to_owned()),
        Some(fault) if fault.is_unreadable() => {
            (TESTLIB_UNREADABLE, format!("wrong output format: {fault}"))
        }
        Some(fault) => (TESTLIB_WRONG, format!("wrong answer: {fault}")),
    };
    output::tell(Inert::line(line));
    Ok(Exit::Protocol(code))
}

fn kattis(reference: &Reference, answer: &Path, feedback_dir: &Path) -> Result<Exit> {
    confirm(reference, answer)?;
    let output = files::open_stdin().and_then(files::read_stream);
    let output = output.map_err(|error| Diagnostic::io("read", "standard input", &error))?;
    let (code, line) = match find_fault(reference, &output)? {
        None => (KATTIS_RIGHT, "ok".to_owned()),
        Some(fault) => (KATTIS_WRONG, fault.to_string()),
    };
    let message = feedback_dir.join("judgemessage.txt");
    std::fs::write(&message, format!("{}\n", Inert::line(line)))
        .map_err(|error| Diagnostic::io("write", message, &error))?;
    Ok(Exit::Protocol(code))
}

fn find_fault(reference: &Reference, output: &[u8]) -> Result<Option<puzzle_core::Rejection>> {
    match reference.assess(&decode_lossy(output)) {
        Assessment::Right => Ok(None),
        Assessment::Wrong(rejection) => Ok(Some(rejection)),
        Assessment::BeatsReference(how) => {
            Err(Diagnostic::new(format!("the output beats ours: {how}")))
        }
    }
}

fn confirm(reference: &Reference, answer: &Path) -> Result<()> {
    let outcome = reference.confirm(&decode_lossy(&read(answer)?));
    outcome.map_err(|error| Diagnostic::new(format!("{}: {error}", answer.display())))
}

fn read(path: &Path) -> Result<Vec<u8>> {
    files::open_stream(path)
        .and_then(files::read_stream)
        .map_err(|e| Diagnostic::io("read", path, &e))
}
