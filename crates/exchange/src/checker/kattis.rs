//! Kattis's protocol: the output comes on stdin, and the reason goes to a folder for feedback.

use std::io;
use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::files;
use puzzle_course::answer::Reference;

use super::{Outcome, assess, confirm, read_answer};

pub fn check(reference: &Reference, answer: &Path) -> Result<Outcome> {
    // Every test must have an answer file, so a problem whose checker needs none leaves it empty.
    let text = read_answer(answer)?;
    if !text.trim().is_empty() {
        confirm(reference, answer, &text)?;
    }
    assess(reference, "standard input".as_ref(), Ok(io::stdin()))
}

pub fn status(outcome: &Outcome) -> u8 {
    match outcome {
        Outcome::Right => 42,
        Outcome::Wrong(_) | Outcome::Unreadable(_) => 43,
        Outcome::OurFailure(_) => 3,
    }
}

pub fn write_feedback(outcome: &Outcome, folder: &Path) -> Result<()> {
    // The judge makes this folder. If it is missing, the call is wrong.
    folder.read_dir().map_err(|error| Diagnostic::io("write to", folder, &error))?;
    let (name, message) = match outcome {
        Outcome::OurFailure(_) => ("judgeerror.txt", format!("{outcome}\n")),
        _ => ("judgemessage.txt", format!("{}\n", outcome.reason())),
    };
    files::write_named(&folder.join(name), message.as_bytes())
}
