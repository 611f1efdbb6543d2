//! The ways to get octile wrong.

use std::f64::consts::SQRT_2;

use puzzle_core::grid::{Direction, Grid, Moves};
use puzzle_core::space::mistakes::{BestFirst, MistakeList, Program, Ties, Walk, is_small};
use puzzle_core::space::{Space, State, Terrain, Workload};
use puzzle_core::{Attempt, Mistake, Mistakes};

use crate::chart::{GROUND, WALL, WATER, is_land, is_wall};
use crate::check::{ONE, eight_decimals};
use crate::{NO_PATH, NOTATION, Octile, Options, Query, Style};

/// What a straight step costs a wrong solver. It is so fine that sums are right to the eight decimals
/// that a program prints.
const STEP: u64 = 10_u64.pow(13);

impl Mistakes for Octile {
    fn mistakes(_: &Options) -> Vec<Mistake<Query>> {
        let mut mistakes = of_diagonals(MistakeList::new(&Direction::EIGHT))
            .of_costs()
            .of_backtracking()
            .of_moves()
            .add_ways(
                MistakeList::CUTS_CORNERS,
                [past_any_wall, past_one_wall],
                |terrain, &step| {
                    let cutting =
                        Terrain { moves: terrain.moves.cutting_corners(true), ..terrain.clone() };
                    Program { step: Some(step), ..Program::new(&cutting) }.search()
                },
            )
            .of_the_grid()
            .of_transposed_ends(
                "Reads x as the row and y as the column.",
                "Which of x and y is the row, and which the column?",
            )
            .of_no_route()
            .of_walled_ends()
            .of_equal_ends()
            .on_each(dry_land, |query, walks| write(query, walks[0].as_ref()));
        mistakes.extend([
            Mistake::new(
                "walks-through-trees",
                "Takes only `@` for a wall, and not `T` or `O`.",
                "Which characters of a map are walls? There are three.",
                from_land(|symbol| !matches!(symbol, WALL | WATER)),
            ),
            Mistake::new(
                "only-dots-are-open",
                "Takes `G` and `S` for walls.",
                "Which characters of a map are open? There are three.",
                from_land(|symbol| symbol == GROUND),
            ),
            Mistake::new(
                "walks-into-water",
                "Enters water from land.",
                "From which cells can water be entered?",
                from_land(|symbol| !is_wall(symbol)),
            ),
            Mistake::new(
                "water-is-a-wall",
                "Takes water for a wall, even if the start is in it.",
                "What if the start is in water?",
                |query, _| misread(query, is_land),
            ),
        ]);
        mistakes
    }

    fn workload(query: &Query) -> Option<Workload> {
        // Whole numbers near enough to the true prices, since only their scale matters here.
        let moves = moves().repriced(|_| true, 2).repriced(Direction::is_diagonal, 3);
        let mut workload =
            Workload::of(&Terrain { moves, ..terrain(query, query.chart.land().clone()) })?;
        (workload.cost, workload.largest_number) = (workload.depth, 0);
        Some(workload)
    }
}

fn of_diagonals(list: MistakeList<Terrain>) -> MistakeList<Terrain> {
    let paying = |percent| moves().repriced(Direction::is_diagonal, STEP / 100 * percent);
    list.without(
        [
            "four-moves-only",
            "Never moves diagonally.",
            "A cell has eight neighbours. Can your program move to the diagonal ones?",
        ],
        &Direction::DIAGONALS,
    )
    .with_moves(
        [
            "diagonals-cost-one",
            "Pays 1 for a diagonal step.",
            "What does a diagonal step cost in your program, and in the statement?",
        ],
        [paying(100)],
    )
    .with_moves(
        [
            "rounds-diagonals",
            "Pays 1.4, 1.41 or 1.5 for a diagonal step.",
            "A diagonal step costs the square root of 2. How many of its digits do you keep?",
        ],
        [140, 141, 150].map(paying),
    )
    .add_ways(
        [
            "manhattan-heuristic",
            "Guides A* by the Manhattan distance, which is too high where diagonals are allowed.",
            "A* finds the best route only if its heuristic is never too high. Is yours, on a diagonal?",
        ],
        Ties::ALL,
        |terrain, &ties| {
            let program = Program { estimate: Some(manhattan), ..Program::new(terrain) };
            BestFirst { ties, ..BestFirst::RIGHT }.search(&program)
        },
    )
}

fn moves() -> Moves {
    let diagonal = (SQRT_2 * STEP as f64).round() as u64;
    Moves::new(Direction::EIGHT.map(|way| (way, if way.is_diagonal() { diagonal } else { STEP })))
}

fn manhattan(Terrain { goal, .. }: &Terrain, State { cell, .. }: State) -> u64 {
    STEP * (cell.row.abs_diff(goal.row) + cell.col.abs_diff(goal.col)) as u64
}

fn past_any_wall(cutting: &Terrain, from: State, way: Direction) -> Option<(State, u64)> {
    cutting.try_step(from, way, 0)
}

fn past_one_wall(cutting: &Terrain, from: State, way: Direction) -> Option<(State, u64)> {
    cutting.try_step(from, way, 0).filter(|(to, _)| cutting.walls_beside(from.cell, to.cell) < 2)
}

fn terrain(query: &Query, open: Grid) -> Terrain {
    Terrain::new(open, query.start, query.goal, moves())
}

/// A terrain has no water, which is a wall to every route that does not start in it.
fn dry_land(query: &Query) -> Option<Vec<Terrain>> {
    let land = query.chart.land();
    (is_small(land, 1) && !query.starts_in_water()).then(|| vec![terrain(query, land.clone())])
}

fn from_land(is_open: fn(u8) -> bool) -> impl Fn(&Query, usize) -> Attempt {
    move |query, _| if query.starts_in_water() { Attempt::Unknown } else { misread(query, is_open) }
}

/// A right search, on the cells that the program takes for open.
fn misread(query: &Query, is_open: fn(u8) -> bool) -> Attempt {
    if !is_small(query.chart.land(), 1) {
        return Attempt::Unknown;
    }
    let walk = Program::new(&terrain(query, query.chart.grid(is_open))).search();
    Attempt::Answers(write(query, walk.as_ref()))
}

fn write(query: &Query, walk: Option<&Walk>) -> String {
    let Some(Walk { route, cells }) = walk else { return NO_PATH.to_owned() };
    let grain = STEP / ONE;
    let length = eight_decimals((route.cost() + grain / 2) / grain);
    match query.style {
        Style::Length => length,
        Style::Route => format!("{length}\n{}", NOTATION.join(cells)),
    }
}
