//! testlib's protocol: the outcome is the status, and the message goes to stderr and a report file.

use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use puzzle_base::diagnostic::Result;
use puzzle_base::files;
use puzzle_base::text::Inert;
use puzzle_course::answer::Reference;

use super::{Outcome, assess, confirm, read_answer};

#[derive(Clone, Copy)]
pub enum ReportFormat {
    Text,
    /// What `-appes` asks for.
    Xml,
}

pub fn check(reference: &Reference, output: &Path, answer: Option<&Path>) -> Result<Outcome> {
    if let Some(answer) = answer {
        confirm(reference, answer, &read_answer(answer)?)?;
    }
    match File::open(output) {
        // It was the contestant's to write.
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let reason = format!("there is no output file {}", output.display());
            Ok(Outcome::Unreadable(Inert::line(reason)))
        }
        opened => assess(reference, output, opened),
    }
}

pub fn status(outcome: &Outcome) -> u8 {
    match outcome {
        Outcome::Right => 0,
        Outcome::Wrong(_) => 1,
        Outcome::Unreadable(_) => 2,
        Outcome::OurFailure(_) => 3,
    }
}

pub fn write_report(outcome: &Outcome, path: &Path, format: ReportFormat) -> Result<()> {
    let report = match format {
        ReportFormat::Text => format!("{outcome}\n"),
        ReportFormat::Xml => xml(outcome),
    };
    files::write_named(path, report.as_bytes())
}

/// Spelled as testlib spells it, down to the spaces, for judges that search it as text.
fn xml(outcome: &Outcome) -> String {
    const DECLARATION: &str = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    let name = match outcome {
        Outcome::Right => "accepted",
        Outcome::Wrong(_) => "wrong-answer",
        Outcome::Unreadable(_) => "presentation-error",
        Outcome::OurFailure(_) => "fail",
    };
    format!("{DECLARATION}<result outcome = \"{name}\">{}</result>\n", escaped(outcome.reason()))
}

/// In ASCII, which reads the same whether or not a judge heeds the declared encoding.
fn escaped(text: &str) -> String {
    let mut ascii = String::new();
    for c in text.chars() {
        match c {
            '&' => ascii += "&amp;",
            '<' => ascii += "&lt;",
            '>' => ascii += "&gt;",
            '"' => ascii += "&quot;",
            ' '..='~' => ascii.push(c),
            _ => ascii += &format!("&#{};", u32::from(c)),
        }
    }
    ascii
}
