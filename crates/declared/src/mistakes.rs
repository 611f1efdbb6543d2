//! The ways to get a declared problem wrong: those of any grid, and those of its own wording.

use puzzle_core::grid::{Grid, Moves};
use puzzle_core::space::mistakes::{Features, MistakeList, Program, Walk, is_small};
use puzzle_core::space::{Space, Terrain};
use puzzle_core::{Attempt, Mistake, Mistakes};

use crate::answer;
use crate::maze::Input;
use crate::problem::{Declared, Options};
use crate::rules::{Accept, AnswerField, Cells, End, InputField, Piece, Rules, Tests};

impl Mistakes for Declared {
    fn mistakes(options: &Options) -> Vec<Mistake<Input>> {
        let Some(rules) = &options.0 else { return Vec::new() };
        let on_terrain = MistakeList::of_terrain(&rules.moves, features(rules));
        let mut mistakes = of_wording(rules);
        mistakes.extend(on_terrain.on_each(|input| terrains(&input.rules, input), write_walks));
        if rules.tests != Tests::One {
            mistakes.extend(between_tests());
        }
        mistakes
    }
}

fn features(rules: &Rules) -> Features {
    let mut costs: Vec<_> = rules.symbols().iter().filter_map(|symbol| symbol.cost).collect();
    costs.dedup();
    Features {
        budget: rules.has(InputField::Budget).then_some("budget"),
        has_cell_costs: matches!(rules.cells, Cells::Costs) || costs.len() > 1,
        pays_start: rules.counts_start,
        has_given_ends: rules.start == End::Given || rules.goal == End::Given,
    }
}

/// `None` if the input is too large.
fn terrains(rules: &Rules, input: &Input) -> Option<Vec<Terrain>> {
    input.tests.iter().map(|maze| is_small(&maze.grid, 1).then(|| maze.terrain(rules))).collect()
}

fn ours(terrain: &Terrain) -> Option<Walk> {
    Some(Walk::along(terrain, terrain.route()?))
}

fn write(rules: &Rules, first_number: usize, walks: &[Option<Walk>]) -> String {
    let mut output = String::new();
    for (number, walk) in (first_number..).zip(walks) {
        output += answer::of_walk(rules, number, walk.as_ref()).trim_end_matches('\n');
        output.push('\n');
    }
    output
}

/// How a wrong solver breaks ties is no part of its mistake, so a best route counts as ours.
fn write_walks(input: &Input, walks: &[Option<Walk>]) -> String {
    let rules = &*input.rules;
    if rules.accept == Accept::Any {
        return write(rules, input.first_number, walks);
    }
    let mut answers = Vec::new();
    for (maze, walk) in input.tests.iter().zip(walks) {
        let terrain = maze.terrain(rules);
        answers.push(match (walk, ours(&terrain)) {
            (Some(walk), Some(best)) if is_as_good(&terrain, walk, &best) => Some(best),
            _ => walk.clone(),
        });
    }
    write(rules, input.first_number, &answers)
}

fn is_as_good(terrain: &Terrain, walk: &Walk, best: &Walk) -> bool {
    let (route, least) = (&walk.route, best.route.cost());
    (route.start(), walk.cells.last(), route.cost()) == (terrain.start, Some(&terrain.goal), least)
        && terrain.cost_of(route.start(), route.moves()) == Some(least)
}

/// Right programs for a slightly different declaration.
fn of_wording(rules: &Rules) -> Vec<Mistake<Input>> {
    const OFF_BY_ONE: &str =
        "Your count is off by one. A route has one cell more than it has moves.";
    let mut mistakes = Vec::new();
    for (asked, given, name, summary) in [
        (
            AnswerField::Length,
            AnswerField::Steps,
            "counts-moves-for-cells",
            "Counts the moves where the cells are asked for.",
        ),
        (
            AnswerField::Steps,
            AnswerField::Length,
            "counts-cells-for-moves",
            "Counts the cells where the moves are asked for.",
        ),
    ] {
        if rules.answer.contains(&Piece::Field(asked)) {
            let mut misread = rules.clone();
            for piece in misread.answer.iter_mut().filter(|piece| **piece == Piece::Field(asked)) {
                *piece = Piece::Field(given);
            }
            mistakes.push(Mistake::new(name, summary, OFF_BY_ONE, following(misread)));
        }
    }
    if rules.answer.contains(&Piece::Field(AnswerField::Route)) {
        let count_from = 1 - rules.count_from;
        mistakes.push(Mistake::new(
            format!("counts-from-{count_from}"),
            format!("Prints rows and columns from {count_from}."),
            format!("Rows and columns are counted from {}.", rules.count_from),
            following(Rules { count_from, ..rules.clone() }),
        ));
    }
    if rules.accept == Accept::First {
        mistakes.push(other_order(rules));
    }
    mistakes
}

/// A way for each pair of moves that are neighbours in the order. Any other order swaps one of them.
fn other_order(rules: &Rules) -> Mistake<Input> {
    let mut ways = Vec::new();
    for second in 1..rules.moves.order().len() {
        let mut priced: Vec<_> = rules.moves.priced().collect();
        priced.swap(second - 1, second);
        let moves = Moves::of(&priced).cutting_corners(rules.moves.cuts_corners());
        ways.push(following(Rules { moves, ..rules.clone() }));
    }
    let count = ways.len();
    let mistake = Mistake::new(
        "other-order-of-moves",
        "Gives a best route, but not the first in the order of moves.",
        "Of several best routes, the statement asks for one. In which order do you try the moves?",
        move |input, way| ways.get(way).map_or(Attempt::Unknown, |solve| solve(input, way)),
    );
    mistake.in_ways(count)
}

fn following(misread: Rules) -> impl Fn(&Input, usize) -> Attempt + Send + Sync {
    move |input, _| {
        let Some(terrains) = terrains(&misread, input) else { return Attempt::Unknown };
        let answers: Vec<_> = terrains.iter().map(ours).collect();
        Attempt::Answers(write(&misread, input.first_number, &answers))
    }
}

/// What is left over from the test before. Each is the least that such a program would keep.
#[derive(Clone, Copy)]
enum Leftover {
    /// The cells of the last route are still marked.
    Marks,
    /// The best cost so far.
    Best,
    /// The cells of a larger maze, beyond this one's edges.
    Cells,
    /// It answers only the first test.
    Stops,
}

fn between_tests() -> Vec<Mistake<Input>> {
    const RESET: &str =
        "Each test alone is right. What is left in your variables from the test before?";
    let mut mistakes = Vec::new();
    for (leftover, name, summary, hint) in [
        (
            Leftover::Marks,
            "keeps-marks-between-tests",
            "Does not clear its visited cells between tests.",
            RESET,
        ),
        (
            Leftover::Best,
            "keeps-best-between-tests",
            "Does not reset its best cost between tests.",
            RESET,
        ),
        (
            Leftover::Cells,
            "keeps-cells-between-tests",
            "Walks on what is left of a larger maze from the test before.",
            RESET,
        ),
        (
            Leftover::Stops,
            "answers-one-test",
            "Answers only the first test.",
            "An input holds several tests. Do you read them all?",
        ),
    ] {
        mistakes.push(Mistake::new(name, summary, hint, move |input, _| {
            match leftover.answers(input) {
                Some(answers) => {
                    Attempt::Answers(write(&input.rules, input.first_number, &answers))
                }
                None => Attempt::Unknown,
            }
        }));
    }
    mistakes
}

impl Leftover {
    /// `None` if the input is too large.
    fn answers(self, input: &Input) -> Option<Vec<Option<Walk>>> {
        let terrains = terrains(&input.rules, input)?;
        let mut answers = vec![ours(terrains.first()?)];
        for [before, terrain] in terrains.array_windows() {
            let (right, last) = (ours(terrain), &answers[answers.len() - 1]);
            let grid = match self {
                Self::Stops => break,
                Self::Best => {
                    let is_stale = cost_of(last) < cost_of(&right);
                    answers.push(if is_stale { last.clone() } else { right });
                    continue;
                }
                Self::Marks => without_marked(terrain, last),
                Self::Cells => {
                    Some(over(&before.grid, &terrain.grid)).filter(|it| is_small(it, 1))?
                }
            };
            let seen = Program::new(&terrain.with_grid(grid)).search();
            answers.push(if cost_of(&seen) == cost_of(&right) { right } else { seen });
        }
        Some(answers)
    }
}

fn cost_of(walk: &Option<Walk>) -> u64 {
    walk.as_ref().map_or(u64::MAX, |walk| walk.route.cost())
}

fn without_marked(terrain: &Terrain, last: &Option<Walk>) -> Grid {
    let mut grid = terrain.grid.clone();
    for &cell in last.iter().flat_map(|walk| &walk.cells) {
        if cell != terrain.start && cell != terrain.goal {
            grid.set(cell, false);
        }
    }
    grid
}

fn over(old: &Grid, new: &Grid) -> Grid {
    Grid::from_fn(old.rows().max(new.rows()), old.cols().max(new.cols()), |cell| {
        if new.contains(cell) { new.is_open(cell) } else { old.is_open(cell) }
    })
}
