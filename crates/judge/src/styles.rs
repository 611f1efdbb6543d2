//! Finds cases that ask for different answers to the same input, so that no program can pass both.
//!
//! A program sees its input but not the case's options. Options that only change how the answer is
//! spelt, where the checker takes either spelling, or that show in the input, do no harm.

use puzzle_base::guard::guarded;
use puzzle_core::host::Options;
use puzzle_course::answer::{Assessment, Comparison};
use puzzle_course::{CaseId, LimitChoices, Setup};

use super::cases::JudgeCase;
use super::test::Test;

/// Cases that one program can pass together.
pub struct Style<'a> {
    /// Those of the first of the cases.
    pub options: &'a Options,
    pub ids: Vec<&'a CaseId>,
    /// The variant's sample under these options, if they fit it.
    sample: Option<Test>,
}

/// The cases by style, or nothing if they are all of one.
pub fn conflicting_styles<'a>(cases: &'a [JudgeCase], comparison: Comparison) -> Vec<Style<'a>> {
    let mut styles: Vec<Style> = Vec::new();
    for chosen in cases {
        let Ok(case) = &chosen.case else { continue };
        let (id, options) = (&chosen.entry.id, &case.setup.options);
        if let Some(same) = styles.iter_mut().find(|style| style.options == options) {
            same.ids.push(id);
            continue;
        }
        let sample = sample_test(&case.setup);
        match styles.iter_mut().find(|style| !conflict(&style.sample, &sample, comparison)) {
            Some(compatible) => compatible.ids.push(id),
            None => styles.push(Style { options, ids: vec![id], sample }),
        }
    }
    if styles.len() > 1 { styles } else { Vec::new() }
}

fn sample_test(setup: &Setup) -> Option<Test> {
    let sample = &setup.variant.info().sample;
    guarded(|| Test::of_generated(setup, sample, LimitChoices::default())).ok()?
}

/// Whether the input is the same, but neither answer will do for the other.
fn conflict(first: &Option<Test>, second: &Option<Test>, comparison: Comparison) -> bool {
    let (Some(first), Some(second)) = (first, second) else { return false };
    first.input == second.input
        && first.reference.assess(second.reference.text(), comparison) != Assessment::Right
        && second.reference.assess(first.reference.text(), comparison) != Assessment::Right
}
