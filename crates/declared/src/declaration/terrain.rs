//! Rules with no state, in the form that the tuned reader, searches and checker take.

use super::keys::Keys;
use crate::kinds::Kinds;
use crate::rules::{Cells, Count, End, InputField, Letters, Mechanics, Question, Rules, Symbol};

/// Leaves `rules` as they are, unless a terrain says all that they do. `is_listed` says whether the
/// key `cells` has a mark.
pub fn simplify(keys: &Keys, rules: &mut Rules, is_listed: impl Fn(&str) -> bool) {
    let is_plain = rules.question == Question::Route
        && rules.has(InputField::Grid)
        && !rules.has(InputField::Levels)
        && !matches!(rules.cells, Cells::Numbers)
        && !rules.has_words()
        && rules.numbers.is_empty()
        && rules.formulas.is_empty()
        && rules.notation().is_some()
        && rules.border.is_none()
        && rules.promise.is_none()
        && rules.mechanics.distances.is_empty()
        && rules.mechanics.wall_if.is_none()
        && !rules.mechanics.is_once
        && keys.letters.is_none();
    let as_mark = |end: End| match end {
        End::Corner { .. } | End::Given => Some(end),
        End::Cells(kinds) => {
            let symbol = &rules.symbols()[usize::from(kinds.only()?)];
            let is_implied = symbol.count == Count::ONE && !is_listed(&symbol.mark);
            symbol.character().filter(|_| is_implied).map(End::Mark)
        }
        _ => None,
    };
    let (Some(start), Some(goal)) = (as_mark(rules.start), as_mark(rules.goal)) else { return };
    let marks = Kinds::of(rules.start.kinds().iter().chain(rules.goal.kinds().iter()));
    let others = rules.symbols().iter().enumerate().filter(|&(kind, _)| !marks.has(kind as u8));
    let others: Vec<Symbol> = others.map(|(_, symbol)| symbol.clone()).collect();
    let moves = rules
        .mechanics
        .as_terrain_moves()
        .filter(|_| is_plain && others.iter().all(Symbol::is_plain));
    if moves.is_some() {
        if let Cells::Symbols(symbols) = &mut rules.cells {
            *symbols = others;
        }
        (rules.start, rules.goal, rules.terrain_moves) = (start, goal, moves);
        (rules.mechanics, rules.letters) = (Mechanics::default(), Letters::default());
    }
}
