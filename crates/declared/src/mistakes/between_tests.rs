//! What is left over from the test before. Each is the least that such a program would keep.

use std::sync::Arc;

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::space::Space;
use puzzle_core::space::mistakes::is_small;
use puzzle_core::{Attempt, Mistake};

use super::misreading::{COUNTED_STEPS, finding, small_world};
use super::write;
use crate::finding::Finding;
use crate::maze::{Input, Maze};
use crate::rules::{End, Question, Rules};

const RESET: &str =
    "Each test alone is right. What is left in your variables from the test before?";

#[derive(Clone, Copy)]
enum Leftover {
    /// The cells of the last route, or those that it reached, are still marked.
    Marks,
    /// The best cost so far.
    Best,
    /// The cells of a larger maze, beyond this one's edges.
    Cells,
    /// It answers only the first test.
    Stops,
}

pub fn all(rules: &Rules) -> Vec<Mistake<Input>> {
    let mut mistakes = Vec::new();
    let mut add = |is_possible: bool, leftover: Leftover, name, summary, hint| {
        mistakes.extend(is_possible.then(|| {
            Mistake::new(name, summary, hint, move |input: &Input, _| {
                match leftover.findings(input) {
                    Some(findings) => Attempt::Answers(write(&input.rules, input, findings)),
                    None => Attempt::Unknown,
                }
            })
        }));
    };
    let leaves_marks = rules.goal != End::Outside && rules.question != Question::Count;
    add(
        leaves_marks,
        Leftover::Marks,
        "keeps-marks-between-tests",
        "Does not clear its visited cells between tests.",
        RESET,
    );
    add(
        rules.question == Question::Route,
        Leftover::Best,
        "keeps-best-between-tests",
        "Does not reset its best cost between tests.",
        RESET,
    );
    add(
        rules.terrain_moves.is_some(),
        Leftover::Cells,
        "keeps-cells-between-tests",
        "Walks on what is left of a larger maze from the test before.",
        RESET,
    );
    add(
        true,
        Leftover::Stops,
        "answers-one-test",
        "Answers only the first test.",
        "An input holds several tests. Do you read them all?",
    );
    mistakes
}

impl Leftover {
    /// `None` if the input is too large.
    fn findings(self, input: &Input) -> Option<Vec<Finding>> {
        let rules = &input.rules;
        let mut findings = vec![finding(rules, input.tests.first()?)?];
        let mut best = &input.tests[0];
        for [before, maze] in input.tests.array_windows() {
            let (right, last) = (finding(rules, maze)?, &findings[findings.len() - 1]);
            let seen = match self {
                Self::Stops => break,
                Self::Best => {
                    best = if cost_of(last) < cost_of(&right) { best } else { maze };
                    findings.push(finding(rules, best)?);
                    continue;
                }
                Self::Marks => without(rules, maze, &marked(rules, before, last)?)?,
                Self::Cells => on(
                    rules,
                    maze,
                    Some(over(&before.grid, &maze.grid)).filter(|it| is_small(it, 1))?,
                )?,
            };
            let is_harmless =
                rules.question == Question::Route && cost_of(&seen) == cost_of(&right);
            findings.push(if is_harmless { right } else { seen });
        }
        Some(findings)
    }
}

fn cost_of(finding: &Finding) -> u64 {
    finding.size().map_or(u64::MAX, |[cost, _]| cost)
}

fn marked(rules: &Arc<Rules>, maze: &Maze, finding: &Finding) -> Option<Vec<Cell>> {
    Some(match finding {
        Finding::Survey(survey) => {
            maze.grid.cells().filter(|&cell| survey.at(cell).is_some()).collect()
        }
        Finding::Cost { .. } => {
            let world = small_world(rules, maze)?;
            let route = world.best_route().ok()?;
            route
                .iter()
                .flat_map(|it| world.cells(it.start(), it.moves().iter().copied()))
                .collect()
        }
        _ => finding.cells(),
    })
}

/// What is found if `cells` cannot be entered, the ends aside.
fn without(rules: &Arc<Rules>, maze: &Maze, cells: &[Cell]) -> Option<Finding> {
    if rules.terrain_moves.is_none() {
        let mut world = small_world(rules, maze)?;
        cells.iter().for_each(|&cell| world.remove(cell));
        return Finding::in_world(world, COUNTED_STEPS).ok();
    }
    let mut grid = maze.grid.clone();
    for &cell in cells.iter().filter(|&&cell| cell != maze.start && cell != maze.goal) {
        grid.set(cell, false);
    }
    on(rules, maze, grid)
}

/// What is found on a terrain with other walls.
fn on(rules: &Rules, maze: &Maze, grid: Grid) -> Option<Finding> {
    Some(maze.terrain(rules)?.with_grid(grid).route().map_or(Finding::NoRoute, Finding::Route))
}

fn over(old: &Grid, new: &Grid) -> Grid {
    Grid::from_fn(old.rows().max(new.rows()), old.cols().max(new.cols()), |cell| {
        if new.contains(cell) { new.is_open(cell) } else { old.is_open(cell) }
    })
}
