//! Finds a right answer among prompts and debug lines, for any variant that has a checker. It knows
//! no words of any language.
//!
//! - An answer that the checker can tell from other text, such as a route, counts wherever it stands,
//!   unless another whole answer stands beside it: see `search`.
//! - A bare number counts only in the place where its program always puts it: see `places`.

mod checker;
mod lines;
mod noise;
mod pieces;
mod places;
mod search;
#[cfg(test)]
mod tests;

use puzzle_core::Claim;

use self::checker::{Checker, GiveUp, Reading};
use self::pieces::{Kind, Pieces, is_number, tokens};
pub use self::places::Place;
use super::reference::{Assessment, Comparison, Reference};

/// How far the answer to one test of several is looked for. Each further line is another search.
const LINES_BEFORE_AN_ANSWER: usize = 50;
const BYTES_BEFORE_AN_ANSWER: usize = 8 << 10;
/// Two cells make a route, where one is only a place.
const NUMBERS_IN_A_ROUTE: usize = 4;

/// Where an output holds a right answer.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Found {
    /// One that needs no place.
    Proven,
    /// A bare number, in each of these places. There is at least one.
    At(Vec<Place>),
}

/// In an exact comparison, the answer must also be the reference's text.
pub fn find_right_answer(
    output: &str,
    input: &str,
    reference: &Reference,
    comparison: Comparison,
) -> Option<Found> {
    if reference.puzzle().takes_answer() {
        return ends_in_answer(output, reference, comparison).then_some(Found::Proven);
    }
    let parts = reference.puzzle().parts(reference.text()).into_iter();
    let parts: Vec<_> =
        parts.map(|part| Reference::solve(part.puzzle)).collect::<Result<_, _>>().ok()?;
    let tests = if parts.is_empty() { std::slice::from_ref(reference) } else { &parts };
    let output = noise::without_escapes(output);
    let text = noise::without_echo(&output, input);

    let mut answer = only_answer(&text, reference);
    if !matches!(answer, Ok(Some(_))) && !parts.is_empty() {
        answer = test_by_test(&text, tests).or(Ok(None));
    }
    if let Some(answer) = answer.ok()? {
        let is_ours = answer.lines().eq(reference.text().trim().lines());
        return (is_ours || !comparison.is_exact()).then_some(Found::Proven);
    }
    // The answer itself may have looked like an echo.
    let mut places =
        [&*text, &*output].into_iter().map(|it| places::of_answers(it, tests, comparison));
    places.find(|places| !places.is_empty()).map(Found::At)
}

/// Nothing tells a given answer from other words, so it has one place: last, after a prompt or after
/// a line of prose. `not possible` is then no `possible`, and a list with one more is another list.
fn ends_in_answer(output: &str, reference: &Reference, comparison: Comparison) -> bool {
    const PROMPT_ENDS: [char; 6] = [':', '?', '>', '=', '：', '？'];
    let Some(first_word) = reference.text().split_whitespace().next() else { return false };
    let mut before = output;
    for _ in reference.text().split_whitespace() {
        before = before.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
    }
    let last_line = before.trim_end().rsplit('\n').next().unwrap_or_default();
    let is_prose = before.trim_end_matches([' ', '\t']).ends_with('\n')
        && last_line.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count()
            > 1
        && last_line.split_whitespace().next() != Some(first_word);
    let is_right = |text| reference.assess(text, comparison) == Assessment::Right;
    let last_words = &output[before.len()..];
    // A prompt may run straight into the answer.
    let joined = last_words.split_whitespace().next().unwrap_or_default();
    let mut cuts = joined.match_indices(PROMPT_ENDS).take(8).map(|(at, end)| at + end.len());
    ((is_prose || last_line.ends_with(PROMPT_ENDS)) && is_right(last_words))
        || cuts.any(|at| is_right(&last_words[at..]))
}

/// For an input with several tests, whose prompts may stand between their answers. Each test gets
/// the fewest lines that hold its answer and no other, and the last gets all that are left.
fn test_by_test(mut rest: &str, tests: &[Reference]) -> Result<Option<String>, GiveUp> {
    let (last, earlier) = tests.split_last().ok_or(GiveUp)?;
    let mut answers = Vec::new();
    for test in earlier {
        let most_lines = test.text().lines().count() + LINES_BEFORE_AN_ANSWER;
        let most_bytes = 2 * test.text().len() + BYTES_BEFORE_AN_ANSWER;
        let mut line_ends = rest.match_indices('\n').map(|(at, _)| at + 1).take(most_lines);
        loop {
            let end = line_ends.next().filter(|&end| end <= most_bytes).ok_or(GiveUp)?;
            if let Ok(Some(answer)) = answer_to_one(&rest[..end], test) {
                answers.push(answer);
                rest = &rest[end..];
                break;
            }
        }
    }
    answers.push(answer_to_one(rest, last)?.ok_or(GiveUp)?);
    // Numbers alone have to be in their places.
    Ok((!answers.iter().all(|answer| is_number(answer))).then(|| answers.join("\n")))
}

/// Among routes, "no route" may be a number such as -1. It is then the last of its text.
fn answer_to_one(text: &str, test: &Reference) -> Result<Option<String>, GiveUp> {
    let last = tokens(text).filter(|token| token.kind == Kind::Number).last();
    let says_no_route = |number: &&str| {
        matches!(test.claim(), Some(Claim::NoRoute)) && *number == test.text().trim()
    };
    let number = last.map(|token| &text[token.span]).filter(says_no_route);
    Ok(only_answer(text, test)?.or(number.map(str::to_owned)))
}

/// `None` if there is no answer, or only a bare number.
fn only_answer(text: &str, reference: &Reference) -> Result<Option<String>, GiveUp> {
    let checker = Checker::new(reference).ok_or(GiveUp)?;
    // "No route" proves nothing, and nor does a lone cell, with which every route begins. So a line
    // that is a route contradicts them.
    let is_contradictable = match reference.claim() {
        Some(Claim::NoRoute) => true,
        Some(Claim::Route(_)) => !checker.our_lines.iter().any(|line| may_be_route(line)),
        _ => false,
    };
    if is_contradictable {
        for line in text.lines().map(|line| noise::split_prompt(line).1) {
            if may_be_route(line)
                && matches!(checker.read(line)?, Reading::Broken(why) if why.step() != Some(0))
            {
                return Err(GiveUp);
            }
        }
    }
    search::find_answer(&Pieces::cut(text, reference.text())?, &checker)
}

fn may_be_route(line: &str) -> bool {
    tokens(line).filter(|token| token.kind == Kind::Number).nth(NUMBERS_IN_A_ROUTE - 1).is_some()
}
