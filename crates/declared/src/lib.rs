//! Turns a declaration, a few lines of TOML, into a variant.
//!
//! This crate serves `puzzle-grader` of the same version and may change in any release. The file
//! format is what is promised.

#![doc(hidden)]

mod answer;
mod check;
mod declaration;
mod draw;
mod examples;
mod expression;
mod finding;
#[cfg(test)]
mod fixtures;
mod inputs;
mod kinds;
mod maze;
mod mistakes;
mod outline;
mod plain;
mod problem;
mod read;
mod rules;
mod statement;
mod survey;
mod world;

use puzzle_core::{Identity, Variant};

use crate::declaration::Declaration;
pub use crate::declaration::{Fault, schema};
pub use crate::examples::EXAMPLES;
use crate::problem::{Declared, Options};
use crate::rules::{Accept, AnswerField, Question, Rules};

/// The variant that `text` declares, or the first fault in it.
pub fn variant(name: &str, text: &str) -> Result<Variant, Fault> {
    let Declaration { summary, sample, rules } = Declaration::read(text)?;
    let mut identity = Identity::new(name, summary, sample).promising(rules.bounds.clone());
    for unfit in inputs::left_out(&rules) {
        identity = identity.without(unfit);
    }
    identity = rules.numbers.iter().fold(identity, Identity::with_number);
    if let Some((name, has_cost)) = answers(&rules) {
        identity = identity.with_answers(name, has_cost);
    }
    let builder =
        Variant::of::<Declared>().with_draw().with_several().with_mistakes().with_describe();
    Ok(builder.build_as(identity, Options(Some(rules))))
}

/// What an answer is called, and whether it has a cost; unless it is a best route.
fn answers(rules: &Rules) -> Option<(&'static str, bool)> {
    let has_count = [AnswerField::Cost, AnswerField::Steps, AnswerField::Length]
        .iter()
        .any(|&it| rules.asks_for(it));
    match rules.question {
        Question::Route if rules.is_yes_or_no() || rules.accept == Accept::Legal => {
            Some(("route", false))
        }
        Question::Route if has_count || rules.shows_route() => None,
        Question::Route => Some(("way", false)),
        _ => Some(("answer", false)),
    }
}

/// A small working declaration to start from, with every other key in its comments.
pub fn template() -> &'static str {
    include_str!("template.toml")
}
