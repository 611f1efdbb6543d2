//! Wrong searches for a route, on the right rules.

use std::collections::HashSet;

use puzzle_core::grid::Direction;
use puzzle_core::space::mistakes::{
    BestFirst, Features, MistakeList, Program, Walk, is_small, orders,
};
use puzzle_core::space::{Space, Terrain};
use puzzle_core::{Attempt, Mistake};

use super::misreading::small_world;
use super::{word, write};
use crate::finding::Finding;
use crate::maze::Input;
use crate::rules::{Accept, Cells, End, InputField, Move, Question, Reach, Rules};
use crate::survey::Survey;
use crate::world::{PerCell, Step, World};

pub fn all(rules: &Rules) -> Vec<Mistake<Input>> {
    match &rules.terrain_moves {
        Some(moves) => MistakeList::of_terrain(moves, features(rules))
            .on_each(terrains, |input, walks| {
                write_walks(input, terrains, walks, |way: Direction| way as usize)
            }),
        None if rules.question == Question::Route => of_world(rules)
            .on_each(worlds, |input, walks| {
                write_walks(input, worlds, walks, |step: Step| step.way as usize)
            }),
        None if rules.question == Question::Distances => vec![distances_by_a_stack(rules)],
        None => Vec::new(),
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

fn of_world(rules: &Rules) -> MistakeList<World> {
    let mechanics = &rules.mechanics;
    let mut list =
        MistakeList::<World>::new(&Vec::from_iter((0..mechanics.ways.len()).map(Step::by)));
    if rules.has(InputField::Budget) {
        list = list.of_budget("budget");
    }
    let names = mechanics.variables.iter().map(|variable| variable.name.as_str());
    for (index, name) in names.chain(mechanics.has_heading.then_some("heading")).enumerate() {
        list = list.add_in_every_order(
            [
                &format!("marks-without-{}", word(name)),
                &format!("Marks a cell as seen, whatever its {name} there."),
                &format!("You mark a cell as seen whatever your {name}. Can a second visit lead further than the first?"),
            ],
            move |program| {
                let marked = |layer| program.space.layer_without(layer, index);
                Program { marked_layer: Some(&marked), ..program }.search()
            },
        );
    }
    let has_lengths = |it: &Move| matches!(&it.reach, Reach::Jump([least, most]) | Reach::Stride([least, most]) if least != most);
    if mechanics.moves.iter().any(has_lengths) {
        list = list.add_in_every_order(
            [
                "stops-at-a-seen-cell",
                "Tries no longer stride once a shorter one has led to a cell that it has seen.",
                "A cell that you have seen is no wall. Can a move go on beyond it?",
            ],
            |program| BestFirst { stops_at_seen: true, ..BestFirst::RIGHT }.search(&program),
        );
    }
    if rules.uniform_cost().is_none() {
        list = list.of_costs();
    }
    list.of_backtracking().of_no_route().of_equal_ends()
}

fn distances_by_a_stack(rules: &Rules) -> Mistake<Input> {
    let orders = orders(&Vec::from_iter((0..rules.mechanics.ways.len()).map(Step::by)));
    let count = orders.len();
    let mistake = Mistake::new(
        "stack-for-queue",
        "Takes the newest cell from its queue, as from a stack.",
        "From which end of your queue do you take the next cell: the oldest, or the newest?",
        move |input: &Input, way| match worlds(input) {
            Some(worlds) => {
                let findings =
                    worlds.into_iter().map(|world| flood_by_a_stack(world, &orders[way]));
                Attempt::Answers(write(&input.rules, input, findings))
            }
            None => Attempt::Unknown,
        },
    );
    mistake.in_ways(count)
}

fn flood_by_a_stack(world: World, order: &[Step]) -> Finding {
    let (mut distances, mut seen, mut stack) =
        (PerCell::new(&world.board), HashSet::new(), Vec::new());
    let mut found =
        Vec::from_iter(world.starts().into_iter().filter_map(|start| world.begin(start)));
    loop {
        for (state, cost) in found.drain(..) {
            let spot = world.board.spot(state.cell);
            if cost <= world.most_cost() && seen.insert((spot, state.layer)) {
                distances.set(spot, distances.at(spot).unwrap_or(cost));
                stack.push((state, cost));
            }
        }
        let Some((here, spent)) = stack.pop() else { break };
        let steps = order.iter().flat_map(|&by| world.choices(here, by));
        found.extend(
            steps
                .filter_map(|by| world.try_step(here, by, spent))
                .map(|(to, cost)| (to, spent + cost)),
        );
    }
    Finding::of_survey(Survey::with_cells(world, distances))
}

/// `None` if the input is too large.
fn terrains(input: &Input) -> Option<Vec<Terrain>> {
    input
        .tests
        .iter()
        .map(|maze| maze.terrain(&input.rules).filter(|it| is_small(&it.grid, 1)))
        .collect()
}

fn worlds(input: &Input) -> Option<Vec<World>> {
    input.tests.iter().map(|maze| small_world(&input.rules, maze)).collect()
}

/// How a wrong solver breaks ties is no part of its mistake, so a best route counts as ours.
fn write_walks<S: Space>(
    input: &Input,
    spaces: fn(&Input) -> Option<Vec<S>>,
    walks: &[Option<Walk<S::Move>>],
    way: fn(S::Move) -> usize,
) -> String {
    let mut walks = walks.to_vec();
    if input.rules.accept == Accept::First {
        for (space, walk) in spaces(input).into_iter().flatten().zip(&mut walks) {
            if let (Some(found), Ok(Some(best))) = (&walk, space.best_route())
                && is_as_good(&space, found, best.cost())
            {
                *walk = Some(Walk::along(&space, best));
            }
        }
    }
    write(&input.rules, input, walks.iter().map(|walk| Finding::of_walk(walk.as_ref(), way)))
}

fn is_as_good<S: Space>(space: &S, Walk { route, cells }: &Walk<S::Move>, least: u64) -> bool {
    space.starts().into_iter().any(|start| start == route.start())
        && space.goals().into_iter().any(|goal| Some(&goal) == cells.last())
        && (route.cost(), space.cost_of(route.start(), route.moves())) == (least, Some(least))
}
