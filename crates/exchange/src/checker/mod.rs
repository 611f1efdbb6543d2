//! Our checker, for judges that speak testlib's protocol or Kattis's.

pub mod kattis;
pub mod testlib;

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::path::Path;

use puzzle_base::diagnostic::{Diagnostic, Result};
use puzzle_base::encoding::decode_lossy;
use puzzle_base::files;
use puzzle_base::text::Inert;
use puzzle_course::answer::{Assessment, Comparison, Flaw, Reference};

/// What the checker finds. It prints as the message, which begins with testlib's words for it.
pub enum Outcome {
    Right,
    Wrong(Inert),
    /// The output is no answer at all.
    Unreadable(Inert),
    /// Any failure of ours, usage included, so that none is blamed on a contestant.
    OurFailure(Inert),
}

impl From<Diagnostic> for Outcome {
    fn from(error: Diagnostic) -> Self {
        Self::OurFailure(Inert::block(&error.to_string()))
    }
}

impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Right => write!(f, "ok"),
            Self::Wrong(reason) => write!(f, "wrong answer: {reason}"),
            Self::Unreadable(reason) => write!(f, "wrong output format: {reason}"),
            Self::OurFailure(reason) => write!(f, "FAIL {reason}"),
        }
    }
}

impl Outcome {
    fn of_flaw(flaw: &Flaw) -> Self {
        let reason = Inert::line(flaw);
        if flaw.is_unreadable() { Self::Unreadable(reason) } else { Self::Wrong(reason) }
    }

    /// The message, for where the outcome itself is told in another way.
    fn reason(&self) -> &str {
        match self {
            Self::Right => "ok",
            Self::Wrong(reason) | Self::Unreadable(reason) | Self::OurFailure(reason) => {
                reason.as_str()
            }
        }
    }
}

fn assess(reference: &Reference, name: &Path, output: io::Result<impl Read>) -> Result<Outcome> {
    // Room for another best route, spaced as widely as anyone would.
    let limit_bytes = (16 << 20) + 8 * reference.text().len() as u64;
    let mut bytes = Vec::new();
    output
        .and_then(|output| output.take(limit_bytes + 1).read_to_end(&mut bytes))
        .map_err(|error| Diagnostic::io("read", name, &error))?;
    if bytes.len() as u64 > limit_bytes {
        return Ok(Outcome::of_flaw(&Flaw::TooLong { limit_bytes }));
    }
    match reference.assess(&decode_lossy(&bytes), Comparison::Checker) {
        Assessment::Right => Ok(Outcome::Right),
        Assessment::Wrong(flaw) => Ok(Outcome::of_flaw(&flaw)),
        Assessment::BeatsReference(how) => {
            Err(Diagnostic::new(format!("the output beats ours: {how}")))
        }
    }
}

pub fn read_answer(path: &Path) -> Result<String> {
    Ok(decode_lossy(&files::read_named(path, files::SizeLimit::INPUT)?).into_owned())
}

/// The jury's answer, read from `path`, must be exactly as good as ours.
fn confirm(reference: &Reference, path: &Path, answer: &str) -> Result<()> {
    reference
        .confirm(answer)
        .map_err(|error| Diagnostic::new(format!("{}: {error}", path.display())))
}
