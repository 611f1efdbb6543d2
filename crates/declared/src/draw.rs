//! Pictures. They show the first test; the grader splits an input to show another.

use std::sync::Arc;

use puzzle_core::grid::{Cell, Grid};
use puzzle_core::host::{Leg, Marks, Shades};
use puzzle_core::space::Space;
use puzzle_core::{Check, Draw, Numbering, Scene, Several};

use crate::check::Trace;
use crate::finding::Finding;
use crate::maze::{Input, Maze};
use crate::problem::Declared;
use crate::rules::{Cells, End, Question, Rules, Symbol};
use crate::world::World;
use crate::{answer, check};

impl Draw for Declared {
    fn scene(input: &Input) -> Scene {
        let rules = &input.rules;
        let numbering = match rules.count_from {
            0 => Numbering::FromZero,
            _ => Numbering::FromOne,
        };
        let maze = input.tests.first();
        if let Some(terrain) = maze.and_then(|maze| maze.terrain(rules)) {
            let scene = terrain.scene(numbering);
            // A 1 in every cell would say nothing.
            let has_costs = terrain.costs.is_some();
            return if has_costs { scene.with_costs(|cell| terrain.cost(cell)) } else { scene };
        }
        match maze.and_then(|maze| Some((World::new(rules, maze).ok()?, maze))) {
            Some((world, maze)) => scene(&world, maze, numbering),
            None => {
                Scene::new(Grid::from_fn(1, 1, |_| false), Cell::default(), Vec::new(), numbering)
            }
        }
    }

    fn trace(input: &Input, output: &str) -> impl Iterator<Item = Cell> {
        trace(input, output).cells.into_iter()
    }

    fn legs(input: &Input, output: &str) -> Vec<Leg> {
        if input.rules.terrain_moves.is_some() { Vec::new() } else { trace(input, output).legs }
    }

    fn why_no_route(input: &Input) -> String {
        match input.tests.first() {
            Some(maze) => why_no_route(&input.rules, maze),
            None => "the input has no test".to_owned(),
        }
    }
}

pub fn why_no_route(rules: &Arc<Rules>, maze: &Maze) -> String {
    match maze.terrain(rules) {
        Some(terrain) => terrain.why_no_route(),
        None => {
            World::new(rules, maze).map_or_else(|error| error.to_string(), |it| it.why_no_route())
        }
    }
}

fn scene(world: &World, maze: &Maze, numbering: Numbering) -> Scene {
    let rules = &world.rules;
    // Ends that are all over the map would hide it.
    let is_shown = |end| !matches!(end, End::Anywhere | End::Border | End::Side(_) | End::Start);
    let starts = world.starts().into_iter().filter(|_| is_shown(rules.start)).collect();
    let goals = world.goals().into_iter().filter(|_| is_shown(rules.goal)).collect();
    let shades = shades(world);
    let mark = |end: End, usual| {
        let symbol = end.kinds().only().map(|kind| &rules.symbols()[usize::from(kind)]);
        // A digit would join the number beside it.
        symbol
            .and_then(Symbol::character)
            .filter(|it| shades.is_none() || !it.is_ascii_digit())
            .unwrap_or(usual)
    };
    let mut scene = Scene::of_maze(world.grid().clone(), starts, goals, numbering)
        .with_end_marks(mark(rules.start, 'S'), mark(rules.goal, 'G'))
        .with_levels(maze.levels);
    scene = match &rules.cells {
        Cells::Symbols(_) => scene.with_marks(marks(world)),
        Cells::Costs | Cells::Numbers => scene.with_costs(|cell| maze.value(cell).unwrap_or(0)),
    };
    if let Some(shades) = shades { scene.with_shades(shades) } else { scene }
}

/// What the question asks of each cell, or else how soon something spreads there.
fn shades(world: &World) -> Option<Shades> {
    let (name, cells, are_labels) = match world.rules.question {
        Question::Distances => ("distance", world.distances().ok()?, false),
        Question::Regions => ("region", world.regions().ok()?, true),
        Question::Route | Question::Count => {
            let name = world.rules.mechanics.distances.first()?.name.clone();
            return Some(Shades {
                name,
                numbers: world.distances_from(0).collect(),
                are_labels: false,
            });
        }
    };
    let shade = |spot| u32::try_from(cells.at(spot)? + u64::from(are_labels)).ok();
    Some(Shades {
        name: name.to_owned(),
        numbers: world.board.spots().map(shade).collect(),
        are_labels,
    })
}

/// Every mark but those of the ends, and of the floor and the wall where there is only one of each.
fn marks(world: &World) -> Marks {
    let rules = &world.rules;
    let mut texts = Vec::from_iter(rules.symbols().iter().map(|symbol| symbol.mark.clone()));
    let ends = [rules.start, rules.goal].map(|end| end.kinds().only());
    let floors = rules.floors();
    let walls = rules.kinds_where(|symbol| symbol.cost.is_none() && symbol.is_plain());
    let usual = floors.iter().find(|&kind| texts[usize::from(kind)] == crate::maze::FLOOR);
    for kind in ends.into_iter().chain([floors.only().or(usual), walls.only()]).flatten() {
        texts[usize::from(kind)].clear();
    }
    // A mark would hide its cell's number.
    if matches!(rules.question, Question::Distances | Question::Regions) {
        floors.iter().for_each(|kind| texts[usize::from(kind)].clear());
    }
    texts.resize(usize::from(world.board.outside), String::new());
    Marks { kinds: world.board.spots().map(|spot| world.board.kinds[spot]).collect(), texts }
}

fn trace(input: &Input, output: &str) -> Trace {
    match Declared::split(input, output).first() {
        Some((first, part)) => trace_one(first, part),
        None => trace_one(input, output),
    }
}

fn trace_one(input: &Input, output: &str) -> Trace {
    let rules = &input.rules;
    let Some(maze) = input.tests.first().filter(|_| rules.question == Question::Route) else {
        return Trace::default();
    };
    if rules.shows_route() {
        return check::trace(rules, maze, input.first_number, output);
    }
    // A bare number names no cells, but the right one stands for our route.
    let Ok(finding) = Finding::of(rules, maze) else { return Trace::default() };
    let ours = answer::text(rules, maze, input.first_number, &finding);
    match finding {
        _ if Declared::check(input, output) != Declared::check(input, &ours) => Trace::default(),
        Finding::Cost { .. } => best_route(rules, maze).unwrap_or_default(),
        _ => Trace { cells: finding.cells(), legs: Vec::new() },
    }
}

fn best_route(rules: &Arc<Rules>, maze: &Maze) -> Option<Trace> {
    let world = World::new(rules, maze).ok().filter(World::is_quick_to_draw)?;
    let route = world.best_route().ok()??;
    let cells = world.cells(route.start(), route.moves().iter().copied()).collect();
    Some(Trace { cells, legs: world.legs(&route) })
}
