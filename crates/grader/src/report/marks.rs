//! Marks, for a spreadsheet or for Gradescope.

use std::io::{self, Write};

use serde::Serialize;

use super::{Results, json, plain};
use crate::judge::{JudgeRun, Verdict};
use crate::picture::MAX_PICTURES;
use crate::text::Inert;

/// A row for each submission: its name, its score, and its verdict on each case.
pub fn csv(run: &JudgeRun, out: &mut dyn Write) -> io::Result<()> {
    // Quoted, so that a spreadsheet that splits on `;` finds no formula after one.
    let mut table =
        csv::WriterBuilder::new().quote_style(csv::QuoteStyle::NonNumeric).from_writer(Vec::new());
    let ids = run.tasks.iter().map(|task| cell(task.entry.id.as_str()));
    table.write_record(["name", "score", "max_score"].map(String::from).into_iter().chain(ids))?;
    for sheet in run.sheets() {
        let marks =
            [cell(&sheet.submission.name), sheet.score().to_string(), run.max_score().to_string()];
        let verdicts = sheet.results().map(|(_, trial)| trial.verdict.name().to_owned());
        table.write_record(marks.into_iter().chain(verdicts))?;
    }
    out.write_all(&table.into_inner().map_err(|failure| failure.into_error())?)
}

/// An apostrophe tells a spreadsheet that what looks like a formula is text.
fn cell(text: &str) -> String {
    let text = Inert::line(text);
    let is_formula =
        text.as_str().trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

#[derive(Serialize)]
struct Gradescope {
    score: f64,
    #[serde(flatten)]
    output: Text,
    tests: Vec<Test>,
}

#[derive(Serialize)]
struct Test {
    name: String,
    name_format: &'static str,
    score: f64,
    max_score: f64,
    status: &'static str,
    #[serde(flatten)]
    output: Text,
}

/// Gradescope renders `output` as HTML unless told otherwise.
#[derive(Serialize)]
struct Text {
    output: String,
    output_format: &'static str,
}

const AS_TEXT: &str = "text";

/// The `results.json` of the run's one submission.
pub fn gradescope(run: &JudgeRun, out: &mut dyn Write) -> io::Result<()> {
    let sheet = run.sheets().next().ok_or(io::ErrorKind::InvalidInput)?;
    let text = |output| Text { output, output_format: AS_TEXT };
    let mut pictures = 0;
    let tests = sheet.results().map(|(task, trial)| {
        let verdict = trial.verdict.name();
        let output = match trial.explanation.as_deref() {
            Some(why) => {
                pictures += usize::from(why.picture.is_some());
                let as_text =
                    if pictures <= MAX_PICTURES { plain::in_full } else { plain::without_picture };
                format!("{verdict}: {}", as_text(why))
            }
            None => verdict.to_owned(),
        };
        Test {
            name: task.entry.id.to_string(),
            name_format: AS_TEXT,
            score: trial.score(task.points()),
            max_score: task.points(),
            status: if trial.verdict == Verdict::Accepted { "passed" } else { "failed" },
            output: text(output),
        }
    });
    let summary = text(run.report().summary.to_string());
    json::write(&Gradescope { score: sheet.score(), output: summary, tests: tests.collect() }, out)
}
