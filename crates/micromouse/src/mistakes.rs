//! Wrong solvers, as students write them.

use puzzle_core::grid::{Cell, Direction, Route};
use puzzle_core::space::mistakes::{BestFirst, Keeps, Measure, MistakeList, Program, Walk};
use puzzle_core::space::{Space, Workload};
use puzzle_core::{Attempt, Mistake, Mistakes};

use crate::miscount::{FACING_ANYWHERE, Miscount};
use crate::rules::Effort;
use crate::{Maze, Micromouse, Options, answer_text};

type List = MistakeList<Maze>;

const FEWEST_TURNS: &str = "Of the routes with the fewest moves, yours must have the fewest turns. \
                            Which way does the mouse face when it reaches a cell?";
const MOVES_FIRST: &str =
    "Fewer moves always win. Turns only decide between routes of equal length.";
const ANY_GOAL: &str = "A maze may have several goal cells, and any of them will do.";

impl Mistakes for Micromouse {
    fn mistakes(options: &Options) -> Vec<Mistake<Maze>> {
        let mut list = of_reading(of_counting(of_searching(List::new(&Direction::FOUR))));
        if options.goal.is_none() {
            list = of_goals(list);
        }
        list.on(|maze| maze, |_, walk| answer_text(walk.map(|walk| &walk.route)))
    }

    fn workload(maze: &Maze) -> Option<Workload> {
        // A program counts moves and turns apart, and not in our one number.
        let moves = maze.best_route().ok()?.map(|route| route.moves().len() as u64);
        Workload::knowing(maze, moves.map(|moves| [moves; 2]))
    }
}

fn of_searching(list: List) -> List {
    list.add_in_every_order(
        [
            "ignores-turns",
            "Takes any route with the fewest moves, and counts its turns afterwards.",
            FEWEST_TURNS,
        ],
        |program| each_cell_once(program, Measure::Steps),
    )
    .add_in_every_order(
        [
            "ignores-facing",
            "Orders its queue by moves and turns, but closes a cell when first reached, whichever \
             way the mouse faces.",
            FEWEST_TURNS,
        ],
        |program| each_cell_once(program, Measure::Cost),
    )
    .add_in_every_order(
        [
            "first-route",
            "Searches depth first, and prints the first route that it finds.",
            "The first route that a search finds need not be the shortest.",
        ],
        |program| Program { marked_layer: Some(&|_| 0), ..program }.first_route(),
    )
    .add(
        [
            "assumes-a-route",
            "Crashes when no goal can be reached.",
            "What does your program do when walls cut every goal off?",
        ],
        |maze| solve(maze).map_or(Attempt::Crashes, |walk| Attempt::Answers(Some(walk))),
    )
    .add(
        [
            "misses-start-at-goal",
            "Looks for a goal only after a move, and so says `No path` when it starts on one.",
            "The start may itself be a goal.",
        ],
        |maze| solve(maze).filter(|walk| walk.cells.len() > 1),
    )
}

fn of_counting(list: List) -> List {
    list.add(
        [
            "first-turn-free",
            "Does not count the turn before the first move.",
            "The mouse starts out facing north, so its first move may take a turn.",
        ],
        |maze| miscounted(Miscount { first_layer: FACING_ANYWHERE, ..Miscount::of(maze) }),
    )
    .add(
        [
            "reversal-is-one-turn",
            "Counts turning round as one turn.",
            "A turn is a quarter turn. How many does it take to face the other way?",
        ],
        |maze| miscounted(Miscount { turns_to_reverse: 1, ..Miscount::of(maze) }),
    )
    .add(
        [
            "adds-moves-and-turns",
            "Takes the route with the least sum of moves and turns.",
            MOVES_FIRST,
        ],
        |maze| miscounted(Miscount { weights: [1, 1], ..Miscount::of(maze) }),
    )
    .add(
        [
            "turns-before-moves",
            "Takes the fewest turns, and only then the fewest moves.",
            MOVES_FIRST,
        ],
        |maze| miscounted(Miscount { weights: [1, Effort::MOVE], ..Miscount::of(maze) }),
    )
}

fn of_reading(list: List) -> List {
    list.add(
        [
            "flips-north",
            "Takes north to be down the page.",
            "North is up in the drawing: the first line is the northern wall.",
        ],
        upside_down,
    )
    .add(
        [
            "ignores-start-mark",
            "Always starts in the south-west corner.",
            "The mouse starts at `S`, wherever that is.",
        ],
        |maze| solve(&Maze { start: Cell::new(maze.height() - 1, 0), ..maze.clone() }),
    )
}

fn of_goals(list: List) -> List {
    list.add(["first-goal-only", "Heads only for the first `G`.", ANY_GOAL], |maze| {
        heading_for(maze, maze.goals.first().copied())
    })
    .add(["last-goal-only", "Heads only for the last `G`.", ANY_GOAL], |maze| {
        heading_for(maze, maze.goals.last().copied())
    })
    .add(
        [
            "ignores-goal-marks",
            "Always heads for the centre.",
            "The goals are the cells marked `G`, wherever they are.",
        ],
        |maze| heading_for(maze, Maze::unmarked(maze.passages.clone()).goals),
    )
}

/// Enters each cell by the first move that reaches it.
fn each_cell_once(program: Program<Maze>, measure: Measure) -> Option<Walk> {
    let method = BestFirst { measure, keeps: Keeps::First, ..BestFirst::RIGHT };
    method.search(&Program { marked_layer: Some(&|_| 0), ..program })
}

fn solve(maze: &Maze) -> Option<Walk> {
    Some(Walk::along(maze, maze.best_route().ok()??))
}

fn miscounted(miscount: Miscount) -> Option<Walk> {
    Some(Walk::along(miscount.maze, miscount.route()?))
}

fn heading_for(maze: &Maze, goals: impl IntoIterator<Item = Cell>) -> Option<Walk> {
    solve(&Maze { goals: goals.into_iter().collect(), ..maze.clone() })
}

fn upside_down(maze: &Maze) -> Option<Walk> {
    let facing_south = Miscount { first_layer: Direction::Down as usize, ..Miscount::of(maze) };
    let Walk { route, cells } = miscounted(facing_south)?;
    let flipped = |&way: &Direction| if way.offset().1 == 0 { way.opposite() } else { way };
    let moves = route.moves().iter().map(flipped).collect();
    Some(Walk { route: Route::new(route.start(), moves, route.cost()), cells })
}
