//! A declaration in words, as a statement has them. They follow from the rules alone.

mod formulas;
mod input;
mod map;
mod moves;
mod output;
mod task;
mod terms;

use puzzle_core::Description;
use puzzle_core::host::markdown::code;

use self::formulas::Wording;
use self::terms::Terms;
use crate::rules::Rules;

pub fn describe(rules: &Rules) -> Description {
    let terms = Terms::of(rules);
    let paragraphs = [
        map::size(&terms),
        map::legend(&terms),
        task::ends(&terms),
        task::state(&terms),
        moves::list(&terms),
        task::distances(&terms),
        task::rules(&terms),
        task::question(&terms),
    ];
    let (input, output) = (input::layout(&terms), output::answer(&terms));
    let mut description = Description::new(joined(paragraphs, "\n\n"), input, output)
        .with_bound("rows", terms.rows())
        .with_bound("cols", terms.cols())
        .with_bound("levels", terms.levels())
        .with_bound("budget", terms.budget())
        .with_bound("tests", terms.tests());
    for (index, name) in rules.numbers.iter().enumerate() {
        description = description.with_bound(name, terms.number(index));
    }
    if let Some(open) = rules.symbols().iter().find(|it| it.cost.is_some() && it.rule.is_none())
        && rules.floors().iter().count() == 1
        && rules.symbols().len() == 2
    {
        let open = code(&open.mark);
        description = description
            .with_bound("open_ends", format!("the start and the goal are {open}"))
            .with_bound("open_start", format!("the start is {open}"));
    }
    if let Some(kinds) = rules.border {
        let marks = terms.marks(kinds, "or");
        description =
            description.with_bound("border", format!("every cell on the border is {marks}"));
    }
    if let Some(promise) = &rules.promise {
        description = description.with_bound("holds", Wording::at_rest(&terms).truth(promise));
    }
    description
}

/// Those of `parts` that are not empty.
fn joined(parts: impl IntoIterator<Item = String>, between: &str) -> String {
    Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(between)
}

fn bullets(items: impl IntoIterator<Item = String>) -> String {
    joined(items.into_iter().map(|item| format!("- {item}")), "\n")
}
