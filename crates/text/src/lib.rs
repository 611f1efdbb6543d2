//! text: any input, whose answer is the case's own. Outputs are compared with that word by word.

mod words;

use std::io::{self, Write};

use puzzle_core::{Check, Claim, Describe, Description, GivenAnswer, NoCost, OptionInfo};
use puzzle_core::{ParseError, Plain, Problem, Rejection, SolveError, Source, Variant};

use crate::words::Comparison;

const NO_SOLVER: &str = "text has no understanding of the problem, so it cannot solve an input; a \
                         case needs an `answer` or an `answer_file`";

/// The variant, with all its abilities.
pub fn variant() -> Variant {
    Variant::of::<Text>().with_given_answer().with_plain().with_describe().build()
}

struct Text;

struct Exercise {
    /// With LF after every line, as is the answer.
    input: String,
    answer: Option<String>,
    comparison: Comparison,
}

impl Problem for Text {
    const NAME: &str = "text";
    const SUMMARY: &str = "Any input, with the case's own answer";
    const SAMPLE: &str = "1 2\n";
    const ANSWER_NAME: &str = "answer";
    const OPTIONS: &[OptionInfo] = &[
        OptionInfo::new(
            "ignore_case",
            "whether letter case is free; by default it is not",
            &["true"],
        ),
        OptionInfo::new(
            "tolerance",
            "how far a decimal may be off, absolutely or relatively; by default it is a word",
            &["0.000001"],
        ),
    ];

    type Options = Comparison;
    type Instance = Exercise;
    type Answer = String;

    fn parse(source: &mut Source, comparison: &Comparison) -> Result<Exercise, ParseError> {
        let mut input = String::new();
        while let Some(line) = source.next_line()? {
            input.extend([line.text(), "\n"]);
        }
        Ok(Exercise { input, answer: None, comparison: *comparison })
    }

    fn solve(exercise: &Exercise) -> Result<String, SolveError> {
        exercise.answer.clone().ok_or_else(|| SolveError::new(NO_SOLVER))
    }

    fn format(_: &Exercise, answer: &String, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(answer.as_bytes())
    }
}

impl GivenAnswer for Text {
    fn give(exercise: &mut Exercise, answer: &str) {
        let answer = answer.replace("\r\n", "\n").replace('\r', "\n");
        exercise.answer = Some(answer.lines().flat_map(|line| [line, "\n"]).collect());
    }
}

impl Check for Text {
    type Cost = NoCost;

    fn check(exercise: &Exercise, output: &str) -> Result<Claim<NoCost>, Rejection> {
        let answer = exercise.answer.as_deref().ok_or_else(|| Rejection::unreadable(NO_SOLVER))?;
        // All bytes that are no text read alike, so any would pass for any other.
        if answer.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Rejection::unreadable("the case's answer is not UTF-8; save it as that"));
        }
        exercise.comparison.compare(output, answer).map(|()| Claim::SOLVED)
    }
}

impl Plain for Text {
    fn write_plain(exercise: &Exercise, out: &mut dyn Write) -> io::Result<()> {
        if exercise.input.contains(char::REPLACEMENT_CHARACTER) {
            let why = r#"the input is not UTF-8; save it as that, or set `stdin = "verbatim"`"#;
            return Err(io::Error::other(why));
        }
        out.write_all(exercise.input.as_bytes())
    }
}

impl Describe for Text {
    fn describe(like: &Exercise) -> Description {
        Description::new("", "", like.comparison.in_words())
    }
}
