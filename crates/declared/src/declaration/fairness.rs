//! Refuses an answer that could not be judged fairly.

use std::ops::RangeInclusive;

use puzzle_core::grid::Moves;

use super::bounds::MAX_CELLS;
use super::fault::Fault;
use super::keys::{Keys, MAX_CELL_COST};
use super::template::Template;
use crate::check;
use crate::expression::{Fact, Measure};
use crate::rules::{AnswerField, Cells, End, InputField, Piece, Rules, Tests};

/// Without the route, a number of moves must be the same for every best route.
pub fn require_one_count(rules: &Rules, answer: &Template<AnswerField>) -> Result<(), Fault> {
    let is_steps = |fact: &&Fact| matches!(fact, Fact::Measure(Measure::Steps, _));
    let count = answer.fields().find(|&field| match field {
        AnswerField::Formula(index) => rules.formulas[index].expr.facts().iter().any(is_steps),
        _ => matches!(field, AnswerField::Steps | AnswerField::Length),
    });
    match count {
        Some(count) if !rules.shows_route() && !best_routes_are_equally_long(rules) => {
            let message = format!(
                "with these costs, best routes can differ in {}, so no one number is right; ask \
                 for {{cost}} in its place, or add {{route}}",
                answer.written(count)
            );
            Err(answer.fault_at(count, message))
        }
        _ => Ok(()),
    }
}

fn best_routes_are_equally_long(rules: &Rules) -> bool {
    let Some(moves) = &rules.terrain_moves else { return rules.uniform_cost() > Some(0) };
    // With two moves that are not opposite, the ends alone decide how often each is made.
    match *moves.order() {
        [_] => return true,
        [one, other] if one != other.opposite() => return true,
        _ => {}
    }
    // A mark's cost of 1 does not matter: a best route enters only the goal's, and that once.
    let is_one_price =
        |range: RangeInclusive<u64>| range.start() == range.end() && *range.end() > 0;
    is_one_price(cell_costs(rules)) && is_one_price(move_costs(moves))
}

/// `no_route` must not be what some input with a route is answered with.
pub fn require_distinct_no_route(rules: &Rules, keys: &Keys) -> Result<(), Fault> {
    let Some(key) = &keys.no_route else { return Ok(()) };
    // A formula's value may be anything, and so the same text is the same answer.
    let allows = |field, number| {
        !matches!(field, AnswerField::Formula(_)) && possible(rules, field).contains(&number)
    };
    let no_route = blank(rules, rules.no_route.as_deref().unwrap_or_default(), 1);
    // A table proves itself.
    let mut is_ambiguous =
        !rules.has_series() && check::reads_as_answer(rules, &no_route, true, &allows);
    // Numbers can also be read across the end of a test. A route proves where it ends.
    if rules.tests != Tests::One && !rules.shows_route() && !rules.has_series() {
        for next in rules.no_route.iter().chain([&rules.answer]) {
            let both = no_route.clone() + &blank(rules, next, 2);
            is_ambiguous |= check::reads_as_answer(rules, &both, false, &allows);
        }
    }
    if is_ambiguous {
        let message = "`no_route` can be read as an answer with a route; word it otherwise, or rule \
                       that answer out in [bounds], as `distinct_ends = true` rules out 0 moves";
        return Err(Fault::at(key, message));
    }
    Ok(())
}

/// `template` for the test of this `number`, with the numbers of a cheap route of one step.
fn blank(rules: &Rules, template: &[Piece<AnswerField>], number: u64) -> String {
    let mut text = String::new();
    for piece in template {
        text += &match piece {
            Piece::Text(words) => words.clone(),
            Piece::Field(AnswerField::Test) => number.to_string(),
            Piece::Field(field @ AnswerField::Cost) => possible(rules, *field).start().to_string(),
            Piece::Field(AnswerField::Length) => "2".to_owned(),
            Piece::Field(_) => "1".to_owned(),
        };
    }
    text + "\n"
}

/// Holds every value that `field` has in a right answer, and maybe more.
fn possible(rules: &Rules, field: AnswerField) -> RangeInclusive<u64> {
    let most_of = |name| rules.bounds.nearest(name, MAX_CELLS);
    let [rows, cols] = sides(rules, [most_of("rows"), most_of("cols")], u64::min);
    let most_cells = (rows * cols).clamp(1, MAX_CELLS);
    let least_steps = u64::from(ends_differ(rules));
    let Some(moves) = &rules.terrain_moves else {
        return match field {
            AnswerField::Steps => least_steps..=MAX_CELLS,
            AnswerField::Length => least_steps + 1..=MAX_CELLS,
            _ => least_steps * rules.uniform_cost().unwrap_or(0)..=u64::MAX,
        };
    };
    match field {
        AnswerField::Steps => least_steps..=most_cells - 1,
        AnswerField::Length => least_steps + 1..=most_cells,
        _ => {
            let (cheapest, costliest) = cell_costs(rules).into_inner();
            let (least_factor, most_factor) = move_costs(moves).into_inner();
            let entry = |end| if matches!(end, End::Mark(_)) { 1 } else { cheapest };
            let least = u64::from(rules.counts_start) * entry(rules.start)
                + least_steps * least_factor * entry(rules.goal);
            least..=most_cells.saturating_mul(costliest.max(1) * most_factor.max(1))
        }
    }
}

fn ends_differ(rules: &Rules) -> bool {
    let least_of = |name| rules.bounds.nearest(name, 1);
    let [rows, cols] = sides(rules, [least_of("rows"), least_of("cols")], u64::max);
    let smallest = |end: End| end.corner(rows as usize, cols as usize);
    rules.bounds.holds("distinct_ends")
        || matches!((rules.start, rules.goal), (End::Mark(_), End::Mark(_)))
        || matches!((rules.start, rules.goal), (End::First(_), _) | (_, End::Outside))
        || matches!((rules.start, rules.goal), (End::Cells(one), End::Cells(other)) if !one.iter().any(|it| other.has(it)))
        || smallest(rules.start)
            .zip(smallest(rules.goal))
            .is_some_and(|(start, goal)| start != goal)
}

/// In a square maze, the `tighter` limit holds for both.
fn sides(rules: &Rules, [rows, cols]: [u64; 2], tighter: fn(u64, u64) -> u64) -> [u64; 2] {
    if rules.has(InputField::Size) { [tighter(rows, cols); 2] } else { [rows, cols] }
}

/// Marks aside.
fn cell_costs(rules: &Rules) -> RangeInclusive<u64> {
    match &rules.cells {
        Cells::Symbols(symbols) => {
            span(symbols.iter().filter_map(|symbol| symbol.cost).map(u64::from))
        }
        Cells::Numbers => 1..=1,
        Cells::Costs => {
            let most = if rules.is_spaced { MAX_CELL_COST.into() } else { 9 };
            rules.bounds.nearest("costs", 0)..=rules.bounds.nearest("costs", most)
        }
    }
}

fn move_costs(moves: &Moves) -> RangeInclusive<u64> {
    span(moves.priced().map(|(_, price)| price))
}

fn span(costs: impl Iterator<Item = u64> + Clone) -> RangeInclusive<u64> {
    costs.clone().min().unwrap_or(0)..=costs.max().unwrap_or(0)
}
