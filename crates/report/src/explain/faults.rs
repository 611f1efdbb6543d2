//! Why a contestant was not accepted.

use puzzle_base::diagnostic::Diagnostic;
use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_base::text::{Inert, clip, mebibytes};
use puzzle_judge::{Fault, Judgement, Run, Test, Verdict};
use puzzle_runner::{BadEnding, Limit};
use puzzle_submissions::BuildFailure;

use super::dialogue;
use super::explanation::Explanation;
use super::picture::Picture;

const EXTRA_TEXT: &str = "the answer is right but for extra text: send prompts and debug lines to \
                          stderr, or judge with --ignore-extra-text";
const IGNORED_INPUT: &str = "the program never read its input, which is on stdin";
const INPUT_LINES_SHOWN: usize = 40;
const INPUT_CHARS_SHOWN: usize = 200;
const REFUSAL: &str = "; the sandbox may be why: see --allow-read and --sandbox";
/// What Python 3 says of Python 2 that has got past the check of its entry's syntax.
const SIGNS_OF_PYTHON_2: [&str; 5] = [
    "NameError: name 'raw_input'",
    "NameError: name 'xrange'",
    "No module named 'Queue'",
    "has no attribute 'maxint'",
    "Missing parentheses in call to 'print'",
];

/// Words and picture. `None` for a run that was accepted.
pub fn in_full(judgement: &Judgement, run: &Run, test: &Test) -> Option<Explanation> {
    let diagnostic = words(judgement, run)?;
    Some(Explanation::new(diagnostic, None, picture(judgement, run, test)))
}

/// `None` for a run that was accepted, unless it has a score to tell of.
pub fn words(judgement: &Judgement, run: &Run) -> Option<Diagnostic> {
    let account = run.dialogue.as_deref();
    let Some(fault) = judgement.fault.as_deref() else {
        let afterwards = run.bad_ending.as_ref().map(bad_ending);
        return Some(Diagnostic::new(dialogue::solved(account?, afterwards)));
    };
    let mut words = match fault {
        Fault::Unsolved => Diagnostic::new(dialogue::unsolved(account?)),
        Fault::Ending(ending @ BadEnding::Broke(Limit::Deadlock))
            if let Some(account) = account =>
        {
            Diagnostic::new(bad_ending(ending) + &dialogue::waiting(account))
        }
        Fault::Ending(BadEnding::Broke(Limit::Wall(_))) if let Some(account) = account => {
            Diagnostic::new(dialogue::sleeping(account))
        }
        Fault::Answer(_) if let Some(name) = &run.missing_output => Diagnostic::new(format!(
            "the program wrote no file called `{name}`, which is where the answer goes"
        )),
        // It may have caught the error, and gone on without what it was refused.
        Fault::Answer(flaw) if run.met_refusal => {
            Diagnostic::new(format!("{flaw}{REFUSAL}")).with_listing(&run.stderr)
        }
        Fault::Answer(flaw) => Diagnostic::new(flaw),
        Fault::ExtraText(flaw) => Diagnostic::new(EXTRA_TEXT).with_listing(&flaw.to_string()),
        // A program that was stopped at a limit has not said anything about it.
        Fault::Ending(ending) if judgement.verdict == Verdict::RuntimeError => {
            let mut sentence = bad_ending(ending);
            if SIGNS_OF_PYTHON_2.iter().any(|sign| run.stderr.contains(sign)) {
                sentence += "; it looks like Python 2 source, and programs are run with Python 3";
            }
            if run.met_refusal {
                sentence += REFUSAL;
            }
            Diagnostic::new(sentence).with_listing(&run.stderr)
        }
        Fault::Ending(ending) => Diagnostic::new(bad_ending(ending)),
        Fault::Build(failure) => build_failure(failure),
        Fault::BeatsReference(how) => Diagnostic::new(format!("the answer beats ours: {how}")),
        Fault::Hindered(hindrance) => {
            Diagnostic::new(format!("the program failed {hindrance}")).with_listing(&run.stderr)
        }
        Fault::Ours(error) => error.clone(),
    };
    let was_started = !matches!(run.bad_ending, Some(BadEnding::NotStarted(_)));
    if run.ignored_input && was_started && matches!(fault, Fault::Answer(_) | Fault::Ending(_)) {
        words.message = Inert::line(format_args!("{IGNORED_INPUT}; {}", words.message));
    }
    Some(words)
}

/// The contestant's route beside a best one, if it gave a route at all, or where it went in a
/// dialogue. It needs the whole run.
pub fn picture(judgement: &Judgement, run: &Run, test: &Test) -> Option<Picture> {
    if let Some(account) = &run.dialogue {
        let exploration = account.exploration.as_ref().filter(|_| account.replies > 0)?;
        return guarded(|| Ok(Picture::of_exploration(test.reference.puzzle(), exploration)))
            .ok()?;
    }
    match judgement.fault.as_deref()? {
        Fault::Answer(flaw) if !flaw.is_unreadable() => {}
        Fault::BeatsReference(_) => {}
        _ => return None,
    }
    let (puzzle, best) = (test.reference.puzzle(), test.reference.text());
    let name = format!("the program's {}", puzzle.answer_kind().name);
    // The verdict stands, even if the variant panics when it is asked to draw.
    guarded(|| Ok(Picture::of_mistake(puzzle, &name, &decode_lossy(&run.output), best))).ok()?
}

pub fn build_failure(failure: &BuildFailure) -> Diagnostic {
    match failure {
        BuildFailure::Refused(why) | BuildFailure::Unread(why) | BuildFailure::Ours(why) => {
            why.clone()
        }
        BuildFailure::Command { ending, log, met_refusal } => {
            let refusal = if *met_refusal { REFUSAL } else { "" };
            Diagnostic::new(format!("the build {}{refusal}", bad_ending(ending))).with_listing(log)
        }
    }
}

/// Completes "the program ...".
pub(crate) fn bad_ending(ending: &BadEnding) -> String {
    match ending {
        BadEnding::Exited(status) => format!("exited with status {status}"),
        BadEnding::Killed(signal) => format!("was killed by {signal}"),
        BadEnding::NotStarted(cause) => {
            format!("cannot be started: {cause}; a script needs a valid `#!` line and LF line ends")
        }
        BadEnding::Broke(limit) => broken_limit(*limit),
    }
}

fn broken_limit(limit: Limit) -> String {
    match limit {
        Limit::Cpu(time) => format!("used over {} s of CPU time", time.as_secs_f64()),
        Limit::Wall(time) => format!("had not ended after {} s", time.as_secs_f64()),
        Limit::Deadlock => "waited for a reply that was not coming".to_owned(),
        Limit::Memory(bytes) => format!("used over {} MiB of memory", mebibytes(bytes)),
        Limit::Output(bytes) => format!("printed over {} MiB", mebibytes(bytes)),
        Limit::Written(bytes) => {
            format!("wrote over the sandbox's {} MiB of files", mebibytes(bytes))
        }
        Limit::Tasks(count) => format!("had over the sandbox's {count} processes and threads"),
    }
}

/// The input, what is wrong with the answer to it, and a picture of that.
pub(crate) fn counterexample(
    headline: &str,
    test: &Test,
    run: &Run,
    judgement: &Judgement,
) -> Explanation {
    let input = decode_lossy(&test.input);
    let mut listing = String::new();
    for line in input.lines().take(INPUT_LINES_SHOWN) {
        listing += &format!("{}\n", clip(line, INPUT_CHARS_SHOWN));
    }
    if let more @ 1.. = input.lines().count().saturating_sub(INPUT_LINES_SHOWN) {
        listing += &format!("(and {more} more lines)\n");
    }
    if let Some(fault) = words(judgement, run) {
        listing += &format!("On this input, {}: {fault}", judgement.verdict.name());
    }
    let picture = if run.is_abridged { None } else { picture(judgement, run, test) };
    Explanation::new(Diagnostic::new(headline).with_listing(&listing), None, picture)
}
