//! What `try` tells a student: one failure at a time, in plain words.

use std::io::{self, Write};

use puzzle_base::encoding::decode_lossy;
use puzzle_base::text::counted;
use puzzle_judge::{Run, Verdict};

use super::human::{write_block, write_text};
use crate::explain::faults;
use crate::views::{Failure, Feedback, Level, StudentCase};

pub fn write(feedback: &Feedback, out: &mut dyn Write) -> io::Result<()> {
    let (good, bad) = (Level::Pass.style(), Level::Failure.style());
    if let Some(why) = &feedback.failed_build {
        writeln!(out, "{bad}Your program could not be built{bad:#}: {}.", why.message)?;
        let Some(log) = &why.listing else { return Ok(()) };
        write_block(log.as_str().lines(), out)?;
        return writeln!(out, "Mend the first error, since the others often follow from it.");
    }
    if let Some((case, failure)) = feedback.failures().first() {
        write_failure(case, failure, out)?;
    }
    for note in feedback.notes.iter().chain(&feedback.hint) {
        writeln!(out, "{note}")?;
    }
    let passed = feedback.cases.iter().filter(|case| case.verdict == Verdict::Accepted).count();
    let cases = counted(feedback.cases.len(), "case");
    if passed < feedback.cases.len() {
        return writeln!(out, "{bad}Your program passes {passed} of {cases}.{bad:#}");
    }
    writeln!(out, "{good}Your program passes {passed} of {cases}.{good:#}")?;
    writeln!(out, "It may be marked on more, so think about the largest and the oddest inputs too.")
}

fn write_failure(case: &StudentCase, failure: &Failure, out: &mut dyn Write) -> io::Result<()> {
    let what = match case.verdict {
        Verdict::TimeLimit => "takes too long",
        Verdict::MemoryLimit => "uses too much memory",
        Verdict::OutputLimit => "prints too much",
        Verdict::RuntimeError => "crashes",
        _ => "gives a wrong answer",
    };
    let style = Level::Failure.style();
    writeln!(
        out,
        "{style}Your program {what}{style:#} on {}: {}",
        case.name, failure.reason.message
    )?;
    if let Some(listing) = &failure.reason.listing {
        write_block(listing.as_str().lines(), out)?;
    }
    if let Some(exhibit) = failure.exhibit {
        write_text("The input:", &exhibit.input.text, out)?;
    }
    write_text("Your output:", &failure.output.text, out)?;
    if let Some(stderr) = &failure.stderr {
        write_text("Your error output:", stderr.as_str(), out)?;
    }
    if let Some(exhibit) = failure.exhibit {
        write_text("A right answer:", &exhibit.answer.text, out)?;
    }
    writeln!(out)?;
    match failure.picture.or(failure.exhibit.and_then(|it| it.picture.as_ref())) {
        Some(picture) => write_block(picture.styled_lines(), out),
        None => Ok(()),
    }
}

/// For a run on the student's own input, which is not judged.
pub fn write_run(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    write_text("Your output:", &decode_lossy(&run.output), out)?;
    if !run.stderr.is_empty() {
        write_text("Your error output:", &run.stderr, out)?;
    }
    match &run.bad_ending {
        Some(ending) => writeln!(out, "\nYour program {}.", faults::bad_ending(ending)),
        None => Ok(()),
    }
}
