//! What programs get wrong in a world at the edge of what an input can be.

use std::sync::Arc;

use puzzle_core::space::Space;
use puzzle_core::space::mistakes::{Program, orders};
use puzzle_core::{Attempt, Mistake};

use super::misreading::{COUNTED_STEPS, finding, small_world};
use super::write;
use crate::finding::Finding;
use crate::kinds::Kinds;
use crate::maze::{Input, Maze};
use crate::rules::{End, InputField, Question, Rules};
use crate::world::Step;

/// For one test, in one way. `None` if it cannot tell.
type Solve = fn(&Arc<Rules>, &Maze, usize) -> Option<Attempt<Finding>>;

pub fn all(rules: &Rules) -> Vec<Mistake<Input>> {
    let is_placed = |end| matches!(end, End::Corner { .. } | End::Given);
    let mut mistakes = Vec::new();
    let mut add = |is_possible: bool, [name, summary, hint]: [&str; 3], ways, solve: Solve| {
        let mistake =
            Mistake::new(name, summary, hint, move |input: &Input, way| on_each(input, way, solve));
        mistakes.extend(is_possible.then(|| mistake.in_ways(ways)));
    };
    add(
        is_placed(rules.start),
        [
            "starts-on-a-wall",
            "Does not check whether the start is a wall.",
            "What if the start itself is a wall?",
        ],
        1,
        |rules, maze, _| with_open_end(rules, maze, false),
    );
    add(
        is_placed(rules.goal),
        [
            "ends-on-a-wall",
            "Does not check whether the goal is a wall.",
            "What if the goal itself is a wall?",
        ],
        1,
        |rules, maze, _| with_open_end(rules, maze, true),
    );
    add(
        !rules.has(InputField::Size),
        [
            "swaps-rows-and-cols",
            "Mixes up the number of rows and the number of columns.",
            "Try a maze that is not square. Which number is the height, and which the width?",
        ],
        2,
        |rules, maze, way| {
            let sides = [maze.rows(), maze.grid.cols()];
            unless(rules, maze, |_| sides[way] > sides[1 - way])
        },
    );
    add(
        matches!(rules.question, Question::Distances | Question::Regions)
            || rules.goal == End::Outside,
        [
            "misses-the-trivial-case",
            "Goes wrong where there is nothing to search.",
            "What does your program print if it need not take a single step on the map?",
        ],
        1,
        |rules, maze, _| {
            unless(rules, maze, |found| match found {
                Finding::Survey(it) if rules.question == Question::Regions => {
                    it.world.grid().open_count() == 0
                }
                Finding::Survey(it) => it.farthest(Kinds::ALL) == 0,
                _ => found.size().is_some_and(|[_, steps]| steps == 1),
            })
        },
    );
    add(
        rules.question == Question::Route && rules.mechanics.has_state(),
        [
            "routes-are-short",
            "Takes the number of cells for infinity, though a route may pass a cell twice.",
            "Can a route have more steps than the maze has cells?",
        ],
        1,
        |rules, maze, _| {
            let found = finding(rules, maze)?;
            let is_long = found
                .size()
                .is_some_and(|[_, steps]| steps as usize > maze.grid.rows() * maze.grid.cols());
            Some(Attempt::Answers(if is_long { Finding::NoRoute } else { found }))
        },
    );
    add(
        rules.has(InputField::GoalHeading)
            && rules.mechanics.variables.is_empty()
            && !rules.shows_route(),
        [
            "turns-after-arriving",
            "Stops at its first arrival on the goal, and then adds the turns.",
            "Of two routes that reach the goal together, one may face a better way. When do you stop?",
        ],
        order_of_moves(rules).len(),
        turning_after_arrival,
    );
    mistakes
}

fn on_each(input: &Input, way: usize, solve: Solve) -> Attempt {
    let mut findings = Vec::new();
    for maze in &input.tests {
        match solve(&input.rules, maze, way).unwrap_or(Attempt::Unknown) {
            Attempt::Answers(finding) => findings.push(finding),
            failure => return failure.map(|_| String::new()),
        }
    }
    Attempt::Answers(write(&input.rules, input, findings))
}

/// The right answer, unless it `crashes`.
fn unless(
    rules: &Arc<Rules>,
    maze: &Maze,
    crashes: impl Fn(&Finding) -> bool,
) -> Option<Attempt<Finding>> {
    finding(rules, maze)
        .map(|found| if crashes(&found) { Attempt::Crashes } else { Attempt::Answers(found) })
}

fn with_open_end(rules: &Arc<Rules>, maze: &Maze, is_goal: bool) -> Option<Attempt<Finding>> {
    let mut world = small_world(rules, maze)?;
    world.open(if is_goal { maze.goal } else { maze.start });
    Finding::in_world(world, COUNTED_STEPS).ok().map(Attempt::Answers)
}

fn order_of_moves(rules: &Rules) -> Vec<Vec<Step>> {
    orders(&Vec::from_iter((0..rules.mechanics.ways.len()).map(Step::by)))
}

fn turning_after_arrival(rules: &Arc<Rules>, maze: &Maze, way: usize) -> Option<Attempt<Finding>> {
    let [first, last] = maze.headings;
    let world = small_world(rules, &Maze { headings: [first, None], ..maze.clone() })?;
    let Some(walk) = Program::new(&world).trying(&order_of_moves(rules)[way]).search() else {
        return Some(Attempt::Answers(Finding::NoRoute));
    };
    let faces = |step: &Step| rules.mechanics.ways[step.way as usize].faces;
    let heading =
        walk.route.moves().iter().rev().find_map(faces).or(first).or(rules.mechanics.start_heading);
    let there = Maze { start: *walk.cells.last()?, headings: [heading, last], ..maze.clone() };
    let from_there =
        Arc::new(Rules { start: End::Given, counts_start: false, ..Rules::clone(rules) });
    Some(Attempt::Answers(match finding(&from_there, &there)?.size() {
        Some([cost, steps]) => Finding::Cost {
            cost: cost + walk.route.cost(),
            steps: steps + walk.route.moves().len() as u64,
        },
        None => Finding::NoRoute,
    }))
}
