//! How much work a test is, whatever its question.

use std::sync::Arc;

use puzzle_core::space::Workload;

use crate::expression::{Fact, Facts, Measure};
use crate::finding::Finding;
use crate::kinds::Kinds;
use crate::maze::Maze;
use crate::rules::{Portal, Question, Rules};
use crate::survey::Survey;
use crate::world::{MAX_COUNTED_STEPS, World};

pub fn states(rules: &Arc<Rules>, maze: &Maze) -> usize {
    match rules.terrain_moves {
        Some(_) => maze.grid.rows() * maze.grid.cols(),
        None => World::new(rules, maze).map_or(0, |world| world.state_count()),
    }
}

pub fn of_test(rules: &Arc<Rules>, maze: &Maze) -> Option<Workload> {
    let mut workload = match maze.terrain(rules) {
        Some(terrain) => Workload::of(&terrain)?,
        None if rules.question == Question::Route => {
            let world = World::new(rules, maze).ok()?;
            of_route(&world)?
        }
        None => of_survey(&Survey::of(World::new(rules, maze).ok()?, MAX_COUNTED_STEPS).ok()?)?,
    };
    workload.sides[0] = maze.rows() as u64;
    // A program need not add costs up.
    if rules.is_yes_or_no() && rules.question == Question::Route && maze.budget == u64::MAX {
        (workload.cost, workload.largest_number) = (0, 0);
    }
    Some(workload)
}

fn of_route(world: &World) -> Option<Workload> {
    let (cost, visited) = world.flood_to_goal().ok()?;
    let mut workload = Workload::knowing(world, Finding::of_cost(world, cost).size())?;
    workload.reached = workload.reached.max(visited);
    let portals = world.rules.kinds_where(|symbol| symbol.portal == Some(Portal::Optional));
    if portals != Kinds::default() {
        // The portals that are nearer than the goal.
        let reach =
            world.reach_by_kind(cost.map_or(u64::MAX, |cost| cost.saturating_sub(1))).ok()?;
        let jumps = |kind: usize| reach[kind][0] * world.board.tally[kind];
        workload.repeating_jumps = portals.iter().map(usize::from).map(jumps).sum();
    }
    Some(workload)
}

fn of_survey(survey: &Survey) -> Option<Workload> {
    let world = &survey.world;
    let measure = |measure| survey.get(&Fact::Measure(measure, Kinds::ALL)).cast_unsigned();
    let mut workload = Workload::knowing(world, None)?;
    match world.rules.question {
        Question::Regions => {
            // A flood by recursion may go through all of a region before it returns.
            (workload.reached, workload.depth) =
                (measure(Measure::Largest), measure(Measure::Largest));
            workload.searching_a_list = world.open_count(Kinds::ALL).pow(2) / 2;
        }
        // Each route must be tried, or else each state's count is worked out once.
        Question::Count if world.rules.mechanics.is_once => workload.trying_every_route = 0,
        Question::Count => {
            workload.largest_number =
                world.routes(None, MAX_COUNTED_STEPS).map_or(0, |it| it.count);
            (workload.marking_late, workload.scanning) = (0, 0);
        }
        Question::Distances | Question::Route => {
            workload.cost = measure(Measure::Farthest);
            workload.largest_number = workload.cost;
            workload.depth = world
                .rules
                .uniform_cost()
                .and_then(|each| workload.cost.checked_div(each))
                .unwrap_or(0);
        }
    }
    Some(workload)
}
