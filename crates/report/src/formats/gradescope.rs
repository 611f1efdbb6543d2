//! The `results.json` of a Gradescope autograder.

use std::io::{self, Write};

use puzzle_judge::Verdict;
use serde::Serialize;

use super::json;
use crate::explain::picture::MAX_PICTURES;
use crate::views::{Feedback, StudentCase, Students};

#[derive(Serialize)]
struct Gradescope {
    score: f64,
    visibility: &'static str,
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
    visibility: &'static str,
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
/// For hidden cases too: Gradescope's `hidden` would withhold their verdicts and points.
const VISIBLE: &str = "visible";

impl Text {
    fn new(output: String) -> Self {
        Self { output, output_format: AS_TEXT }
    }
}

pub fn write(students: &Students, out: &mut dyn Write) -> io::Result<()> {
    let Some((feedback, guesses)) = students.only() else {
        return Err(io::Error::other("a gradescope report takes one submission"));
    };
    let mut pictures = 0;
    let mut tests = Vec::new();
    for case in &feedback.cases {
        let mut output = in_words(case);
        if let Some(picture) = case.failure.as_ref().and_then(|failure| failure.picture)
            && pictures < MAX_PICTURES
        {
            pictures += 1;
            output += &format!("\n\n{}", picture.plain());
        }
        tests.push(Test {
            name: case.name.to_string(),
            name_format: AS_TEXT,
            score: case.score,
            max_score: case.max_score,
            status: if case.verdict == Verdict::Accepted { "passed" } else { "failed" },
            visibility: VISIBLE,
            output: Text::new(output),
        });
    }
    let mut lines = overview(&feedback);
    lines.extend(guesses.iter().map(ToString::to_string));
    let output = Text::new(lines.join("\n"));
    let score = feedback.final_mark.points().unwrap_or(feedback.score);
    json::write(&Gradescope { score, visibility: VISIBLE, output, tests }, out)
}

fn in_words(case: &StudentCase) -> String {
    let verdict = case.verdict.name();
    match (&case.failure, &case.group) {
        (Some(failure), _) => format!("{verdict}: {}", failure.reason),
        (None, Some(group)) if case.verdict == Verdict::Accepted && case.score < case.max_score => {
            format!("{verdict}, but {group} pays only if all of its cases are")
        }
        (None, _) => match case.success {
            Some(success) => format!("{verdict}: {}", success.diagnostic),
            None => verdict.to_owned(),
        },
    }
}

fn overview(feedback: &Feedback) -> Vec<String> {
    let Feedback { name, score, max_score, tally, .. } = feedback;
    let mut summary = format!("{name}: {score} of {max_score} points; {tally}");
    if feedback.is_unjudged {
        summary += "; the mark is open, because of an error that is not the author's";
    }
    let mut lines = vec![summary];
    lines.extend(feedback.notes.iter().map(ToString::to_string));
    lines.extend(feedback.standing.as_ref().map(ToString::to_string));
    lines.extend(feedback.hint.as_ref().map(ToString::to_string));
    lines.extend(feedback.failed_build.as_ref().map(ToString::to_string));
    for group in &feedback.groups {
        lines.push(format!(
            "{} pays all or nothing: {} of {} accepted, {} of {} points",
            group.name, group.accepted, group.cases, group.score, group.max_score
        ));
    }
    lines
}
