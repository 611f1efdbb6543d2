//! `check`: the checker, for judges that speak testlib's protocol or Kattis's.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_base::text::Inert;
use puzzle_course::answer::Reference;
use puzzle_exchange::checker::testlib::{self, ReportFormat};
use puzzle_exchange::checker::{Outcome, kattis, read_answer};

use crate::cli::args::puzzle::PuzzleArgs;
use crate::cli::args::reports::refuse_to_replace;
use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::cli::terminal::output;

#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// Speak Kattis's protocol: the paths are INPUT ANSWER FEEDBACK_DIR, the output is on stdin,
    /// and further validator flags are ignored
    #[arg(long, requires = "answer")]
    kattis: bool,
    /// The puzzle
    input: PathBuf,
    /// What the contestant printed
    output: PathBuf,
    /// The jury's answer, which must be exactly as good as ours
    answer: Option<PathBuf>,
    /// A file for the message; with -appes after it, in testlib's XML
    report: Option<PathBuf>,
    #[arg(long, hide = true, requires = "report")]
    appes: bool,
    /// Ignored; testlib's judges pass it
    #[arg(long = "testset", value_name = "NAME", allow_hyphen_values = true)]
    _testset: Option<OsString>,
    /// Ignored; testlib's judges pass it
    #[arg(long = "group", value_name = "NAME", allow_hyphen_values = true)]
    _group: Option<OsString>,
}

/// The arguments without what clap cannot be taught: `-appes` gets a second dash, and Kattis's
/// validator flags, which may look like anything, are dropped.
pub fn in_our_spelling(as_given: Vec<OsString>) -> Vec<OsString> {
    const TAKE_A_VALUE: [&str; 5] = ["--root", "--jobs", "-j", "--testset", "--group"];
    /// VARIANT INPUT ANSWER FEEDBACK_DIR
    const KATTIS_OPERANDS: usize = 4;

    let is_kattis = as_given.iter().any(|word| word == "--kattis");
    let mut ours = Vec::new();
    let mut operands = 0;
    let mut words = as_given.into_iter();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        let is_ours = text == "--kattis" || text == "--option" || text.starts_with("--option=");
        if is_kattis && operands == KATTIS_OPERANDS && !is_ours {
            continue;
        }
        ours.push(if text.eq_ignore_ascii_case("-appes") { "--appes".into() } else { word });
        if !text.starts_with('-') {
            operands += 1;
        } else if (text == "--option" || TAKE_A_VALUE.contains(&text.as_str()))
            && let Some(value) = words.next()
        {
            ours.push(value);
        }
    }
    ours
}

/// No report is written: in a call that is not understood, any path may be someone's test.
pub fn bad_usage(usage: &str) -> Exit {
    let outcome = Outcome::OurFailure(Inert::block(usage.trim_start_matches("error: ")));
    output::tell(&outcome);
    Exit::Protocol(testlib::status(&outcome))
}

pub fn run(context: &Context, args: &Args) -> Exit {
    Exit::Protocol(match (args.kattis, &args.output, &args.answer) {
        (true, answer, Some(feedback_dir)) => as_kattis(context, args, answer, feedback_dir),
        _ => as_testlib(context, args),
    })
}

fn as_testlib(context: &Context, args: &Args) -> u8 {
    let checked = guarded(|| {
        testlib::check(
            &solve(context, args, args.answer.as_deref())?,
            &args.output,
            args.answer.as_deref(),
        )
    });
    let mut outcome = checked.unwrap_or_else(Outcome::from);
    if let Some(path) = &args.report {
        let format = if args.appes { ReportFormat::Xml } else { ReportFormat::Text };
        let mut inputs = vec![&*args.input, &args.output];
        inputs.extend(args.answer.as_deref());
        let written = refuse_to_replace(path, None, &inputs)
            .and_then(|()| testlib::write_report(&outcome, path, format));
        outcome = unless_unwritten(outcome, written);
    }
    output::tell(&outcome);
    testlib::status(&outcome)
}

fn as_kattis(context: &Context, args: &Args, answer: &Path, feedback_dir: &Path) -> u8 {
    let checked = guarded(|| kattis::check(&solve(context, args, Some(answer))?, answer));
    let outcome = checked.unwrap_or_else(Outcome::from);
    let written = kattis::write_feedback(&outcome, feedback_dir);
    let outcome = unless_unwritten(outcome, written);
    if matches!(outcome, Outcome::OurFailure(_)) {
        output::tell(&outcome);
    }
    kattis::status(&outcome)
}

fn solve(context: &Context, args: &Args, answer: Option<&Path>) -> Result<Reference> {
    let setup = args.puzzle.setup(context.registry)?;
    let mut puzzle = setup.read_file(&args.input)?;
    if let Some(answer) = answer.filter(|_| puzzle.takes_answer()) {
        puzzle.give(&read_answer(answer)?);
    }
    Reference::solve(puzzle)
}

/// An outcome that the judge cannot read is our failure. Of two failures, the first says more.
fn unless_unwritten(outcome: Outcome, written: Result<()>) -> Outcome {
    match written {
        Err(error) if !matches!(outcome, Outcome::OurFailure(_)) => error.into(),
        _ => outcome,
    }
}
