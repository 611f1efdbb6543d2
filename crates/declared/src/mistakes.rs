//! The ways to get a declared problem wrong: those of any grid, and those of its own wording.

use std::sync::Arc;

use puzzle_core::grid::mistakes::{Rules as GridRules, Terrain, Walk};
use puzzle_core::grid::{Cell, Direction, Grid};
use puzzle_core::{Attempt, Mistake, Mistakes};

use crate::answer;
use crate::maze::{Input, Maze};
use crate::problem::{Declared, Options};
use crate::rules::{Accept, AnswerField, Cells, End, InputField, Piece, Rules, Tests};
use crate::solve::best_route;

/// A wrong solver's answer to one test.
type Found = Option<(Vec<Cell>, u64)>;

impl Mistakes for Declared {
    fn mistakes(options: &Options) -> Vec<Mistake<Input>> {
        let Some(rules) = &options.0 else { return Vec::new() };
        let on_grid = grid_rules(rules);
        let mut mistakes = of_wording(rules);
        for mistake in on_grid.mistakes() {
            mistakes.push(mistake.on_each(terrains, write_walks));
        }
        if rules.tests != Tests::One {
            mistakes.extend(between_tests(on_grid));
        }
        mistakes
    }
}

fn grid_rules(rules: &Rules) -> GridRules {
    let moves: Vec<_> = rules.moves.iter().map(|&(heading, cost)| (heading, cost.into())).collect();
    let mut on_grid = GridRules::new(&moves);
    if rules.has(InputField::Budget) {
        on_grid = on_grid.with_budget("budget");
    }
    let mut tolls: Vec<_> = rules.symbols().iter().filter_map(|symbol| symbol.cost).collect();
    tolls.dedup();
    if matches!(rules.cells, Cells::Costs) || tolls.len() > 1 {
        on_grid = on_grid.with_tolls();
    }
    if rules.counts_start {
        on_grid = on_grid.paying_for_start();
    }
    if rules.cuts_corners {
        on_grid = on_grid.cutting_corners();
    }
    if rules.start == End::Given || rules.goal == End::Given {
        on_grid = on_grid.with_given_ends();
    }
    on_grid
}

fn terrains(input: &Input) -> Option<Vec<Terrain>> {
    input.tests.iter().map(|maze| terrain(&input.rules, maze, &maze.grid)).collect()
}

/// `maze` with the walls of `grid`. A cell that only `grid` has open costs 1.
fn terrain(rules: &Rules, maze: &Maze, grid: &Grid) -> Option<Terrain> {
    let terrain = Terrain::of(grid, maze.start, maze.goal)?.with_budget(maze.budget);
    Some(terrain.with_tolls(|cell| maze.toll(rules, cell).unwrap_or(1)))
}

fn found(walk: Option<Walk>) -> Found {
    walk.map(|walk| (walk.cells, walk.cost))
}

fn ours(rules: &Rules, maze: &Maze) -> Found {
    let route = best_route(rules, maze)?;
    let mut cells = vec![maze.start];
    for heading in route.moves {
        cells.push(cells[cells.len() - 1].step(heading));
    }
    Some((cells, route.cost))
}

fn write(rules: &Rules, first_number: usize, answers: &[Found]) -> String {
    let mut output = String::new();
    for (number, answer) in (first_number..).zip(answers) {
        let walk = answer.as_ref().map(|(cells, cost)| (&cells[..], *cost));
        output += answer::of_walk(rules, number, walk).trim_end_matches('\n');
        output.push('\n');
    }
    output
}

/// How a wrong solver breaks ties is no part of its mistake, so a best route counts as ours.
fn write_walks(input: &Input, walks: &[Option<Walk>]) -> String {
    let rules = &*input.rules;
    let mut answers = Vec::new();
    for (maze, walk) in input.tests.iter().zip(walks) {
        let mut answer = found(walk.clone());
        if rules.accept == Accept::First
            && let Some((cells, cost)) = &answer
            && let Some(best) = ours(rules, maze)
            && *cost == best.1
            && true_cost(rules, maze, cells) == Some(best.1)
        {
            answer = Some(best);
        }
        answers.push(answer);
    }
    write(rules, input.first_number, &answers)
}

/// `None` unless `cells` are a legal route.
fn true_cost(rules: &Rules, maze: &Maze, cells: &[Cell]) -> Option<u64> {
    if cells.first() != Some(&maze.start) || cells.last() != Some(&maze.goal) {
        return None;
    }
    let start_toll = maze.toll(rules, maze.start)?;
    let mut cost = if rules.counts_start { start_toll.into() } else { 0 };
    for &[from, to] in cells.array_windows() {
        let heading = Direction::between(from, to)?;
        let (_, price) = rules.moves.iter().find(|(known, _)| *known == heading)?;
        if !rules.cuts_corners {
            maze.toll(rules, Cell::new(from.row, to.col))?;
            maze.toll(rules, Cell::new(to.row, from.col))?;
        }
        cost += u64::from(*price) * u64::from(maze.toll(rules, to)?);
    }
    Some(cost)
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
    for second in 1..rules.moves.len() {
        let mut misread = rules.clone();
        misread.moves.swap(second - 1, second);
        ways.push(following(misread));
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
        if terrains(input).is_none() {
            return Attempt::Unknown;
        }
        let answers: Vec<_> = input.tests.iter().map(|maze| ours(&misread, maze)).collect();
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

fn between_tests(on_grid: GridRules) -> Vec<Mistake<Input>> {
    const RESET: &str =
        "Each test alone is right. What is left in your variables from the test before?";
    let on_grid = Arc::new(on_grid);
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
        let on_grid = Arc::clone(&on_grid);
        mistakes.push(Mistake::new(name, summary, hint, move |input, _| {
            match leftover.answers(input, &on_grid) {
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
    fn answers(self, input: &Input, on_grid: &GridRules) -> Option<Vec<Found>> {
        terrains(input)?;
        let rules = &*input.rules;
        let mut answers = vec![ours(rules, input.tests.first()?)];
        for [before, maze] in input.tests.array_windows() {
            let (right, last) = (ours(rules, maze), &answers[answers.len() - 1]);
            let grid = match self {
                Self::Stops => break,
                Self::Best => {
                    let is_stale = cost_of(last) < cost_of(&right);
                    answers.push(if is_stale { last.clone() } else { right });
                    continue;
                }
                Self::Marks => without_marked(maze, last),
                Self::Cells => over(&before.grid, &maze.grid),
            };
            let seen = found(on_grid.best_walk(&terrain(rules, maze, &grid)?));
            answers.push(if cost_of(&seen) == cost_of(&right) { right } else { seen });
        }
        Some(answers)
    }
}

fn cost_of(answer: &Found) -> u64 {
    answer.as_ref().map_or(u64::MAX, |&(_, cost)| cost)
}

fn without_marked(maze: &Maze, last: &Found) -> Grid {
    let mut grid = maze.grid.clone();
    if let Some((cells, _)) = last {
        for &cell in cells.iter().filter(|&&cell| cell != maze.start && cell != maze.goal) {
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
