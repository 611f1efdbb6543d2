//! Where an output has the bare number that is its answer.
//!
//! No checker can tell such a number from any other. So one place counts for all of a program's
//! outputs, and printing many numbers earns what the best of them would earn alone.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use puzzle_core::Claim;
use serde::{Deserialize, Serialize};

use super::pieces::{Kind, is_number, tokens};
use crate::answer::reference::{Assessment, Comparison, Reference};

/// Of an output's numbers, so many at its end are looked at, and as many more for each test.
const MAX_NUMBERS: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Place {
    /// So many numbers come after it.
    FromEnd(usize),
    /// For several tests, between which the prompts may differ: of the numbers that stand in their
    /// lines as it does, each test has `stride`, and it is that at `offset`.
    InLine { setting: u64, stride: usize, offset: usize },
}

/// A number, or the words for no route.
struct Item<'a> {
    text: &'a str,
    /// How it stands in its line, with the word before it and without. `None` for the words, which
    /// can stand for any number.
    settings: Option<[u64; 2]>,
}

/// The places in `output` that hold the answers to all `tests`.
pub fn of_answers(output: &str, tests: &[Reference], comparison: Comparison) -> Vec<Place> {
    let is_right =
        |item: &Item, test: &Reference| test.assess(item.text, comparison) == Assessment::Right;
    let no_route = tests.iter().find(|test| matches!(test.claim(), Some(Claim::NoRoute)));
    let words = no_route.map(|test| test.text().trim()).filter(|text| !is_number(text));
    let items = last_items(output, words, MAX_NUMBERS * tests.len());

    let mut places = Vec::new();
    if let [only] = tests {
        let right = items.iter().rev().enumerate().filter(|(_, item)| is_right(item, only));
        places.extend(right.map(|(after, _)| Place::FromEnd(after)));
    }
    let mut by_setting: HashMap<u64, Vec<usize>> = HashMap::new();
    for (index, item) in items.iter().enumerate() {
        for setting in item.settings.into_iter().flatten() {
            by_setting.entry(setting).or_default().push(index);
        }
    }
    let said: Vec<_> = (0..items.len()).filter(|&index| items[index].settings.is_none()).collect();
    for (setting, mut indices) in by_setting {
        indices.extend(&said);
        indices.sort_unstable();
        let stride = indices.len() / tests.len();
        for offset in (0..stride).filter(|_| indices.len().is_multiple_of(tests.len())) {
            let answers = indices.iter().skip(offset).step_by(stride);
            if answers.zip(tests).all(|(&index, test)| is_right(&items[index], test)) {
                places.push(Place::InLine { setting, stride, offset });
            }
        }
    }
    places
}

fn last_items<'a>(output: &'a str, no_route: Option<&'a str>, most: usize) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for line in output.lines().rev() {
        match no_route.filter(|words| line.to_lowercase().contains(&words.to_lowercase())) {
            Some(text) => items.push(Item { text, settings: None }),
            None => items.extend(numbers_in(line, most - items.len())),
        }
        if items.len() == most {
            break;
        }
    }
    items.reverse();
    items
}

/// The last first.
fn numbers_in(line: &str, most: usize) -> Vec<Item<'_>> {
    let mut numbers = std::collections::VecDeque::new();
    let mut word = "";
    let mut tokens = tokens(line).peekable();
    while let Some(token) = tokens.next() {
        match token.kind {
            Kind::Word => word = &line[token.span],
            Kind::Number => {
                let ends_prompt = tokens.peek().is_some_and(|next| next.kind.ends_prompt());
                numbers.push_front((&line[token.span], word, ends_prompt));
                numbers.truncate(most);
            }
            Kind::Sign(_) => {}
        }
    }
    let mut items = Vec::new();
    for (after, (text, word, ends_prompt)) in numbers.into_iter().enumerate() {
        let settings = [Some(word), None].map(|word| {
            let mut hasher = DefaultHasher::new();
            (word, after, ends_prompt).hash(&mut hasher);
            hasher.finish()
        });
        items.push(Item { text, settings: Some(settings) });
    }
    items
}
