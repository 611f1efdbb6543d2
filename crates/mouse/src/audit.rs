//! What a statement may promise, mazes within that, and the ways to get mouse wrong.

use std::ops::RangeInclusive;

use puzzle_core::grid::edits::{self, Edit};
use puzzle_core::grid::mistakes::{Rules, Terrain, Walk};
use puzzle_core::grid::{Cell, Direction, Grid, MAX_SQUARE_SIDE};
use puzzle_core::{Attempt, Bound, Bounded, Bounds, Mistake, Mistakes, Rng};

use crate::{MOVES, Maze, Mouse, NO_PATH, NOTATION, Options, Style};

impl Bounded for Mouse {
    const BOUNDS: &[Bound<Maze>] = &[
        Bound::range("rows", "the number of rows", rows).usually_within(2, 20),
        Bound::range("cols", "the number of columns", cols).usually_within(2, 20),
        Bound::flag("square", "the maze is square", is_square).usually_holds(),
        Bound::flag("open_ends", "the start and the goal are open", has_open_ends).usually_holds(),
        Bound::flag("connected", "a route exists", is_connected),
        Bound::flag("distinct_ends", "the start is not the goal", has_distinct_ends)
            .usually_holds(),
    ];

    fn draw(like: &Maze, bounds: &Bounds, rng: &mut Rng, size: usize) -> Maze {
        let [mut rows, mut cols] = edits::sides(bounds, rng, size);
        // A program that reads only `n` must get squares, wherever the bounds allow that.
        if like.header.sides == 1 || bounds.holds("square") {
            rows = bounds.nearest("rows", bounds.nearest("cols", rows.max(cols) as u64)) as usize;
            cols = bounds.nearest("cols", rows as u64) as usize;
            [rows, cols] = [rows, cols].map(|side| side.clamp(1, MAX_SQUARE_SIDE));
        }
        let start = Cell::new(rng.below(rows), rng.below(cols));
        let goal = Cell::new(rng.below(rows), rng.below(cols));
        Maze { grid: edits::maze(rng, rows, cols, start, goal), start, goal, ..*like }
    }

    fn mutate(maze: &Maze, bounds: &Bounds, rng: &mut Rng) -> Maze {
        let Maze { grid, start, goal, .. } = maze;
        let (mut start, mut goal) = (*start, *goal);
        if rng.chance(20) {
            let end = if rng.chance(50) { &mut start } else { &mut goal };
            *end = any_cell(grid, rng);
            return Maze { grid: grid.clone(), start, goal, ..*maze };
        }
        let edit = Edit::random(
            rng,
            grid.rows(),
            grid.cols(),
            maze.header.sides == 1 || bounds.holds("square"),
        );
        Maze { grid: edit.grid(grid), start: edit.cell(start), goal: edit.cell(goal), ..*maze }
    }

    fn imitate(maze: &mut Maze, like: &Maze) {
        maze.header = like.header;
    }
}

fn any_cell(grid: &Grid, rng: &mut Rng) -> Cell {
    Cell::new(rng.below(grid.rows()), rng.below(grid.cols()))
}

fn rows(maze: &Maze) -> RangeInclusive<u64> {
    maze.grid.rows() as u64..=maze.grid.rows() as u64
}

fn cols(maze: &Maze) -> RangeInclusive<u64> {
    maze.grid.cols() as u64..=maze.grid.cols() as u64
}

fn is_square(maze: &Maze) -> bool {
    maze.grid.rows() == maze.grid.cols()
}

fn has_open_ends(maze: &Maze) -> bool {
    maze.grid.is_open(maze.start) && maze.grid.is_open(maze.goal)
}

fn is_connected(maze: &Maze) -> bool {
    maze.grid.cheapest_route(maze.start, maze.goal, &MOVES, u64::MAX).is_some()
}

fn has_distinct_ends(maze: &Maze) -> bool {
    maze.start != maze.goal
}

impl Mistakes for Mouse {
    fn mistakes(options: &Options) -> Vec<Mistake<Maze>> {
        let rules = Rules::new(&Direction::FOUR.map(|way| (way, 1))).with_given_ends();
        let mut mistakes = vec![miscount(options.style, rules.clone())];
        mistakes.extend(rules.mistakes().into_iter().map(|mistake| mistake.on(terrain, write)));
        mistakes
    }
}

/// The right route, with the other style's number.
fn miscount(style: Style, rules: Rules) -> Mistake<Maze> {
    let (name, summary) = match style {
        Style::Path => {
            ("counts-moves-for-cells", "Counts the moves where the cells are asked for.")
        }
        Style::Moves => {
            ("counts-cells-for-moves", "Counts the cells where the moves are asked for.")
        }
    };
    let hint = "Your count is off by one. A route has one cell more than it has moves.";
    Mistake::new(name, summary, hint, move |maze, _| {
        let Some(terrain) = terrain(maze) else { return Attempt::Unknown };
        Attempt::Answers(match (rules.best_walk(&terrain), style) {
            (None, _) => NO_PATH.to_owned(),
            (Some(walk), Style::Path) => format!("{}\n{}", NOTATION.join(&walk.cells), walk.cost),
            (Some(walk), Style::Moves) => walk.cells.len().to_string(),
        })
    })
}

fn terrain(maze: &Maze) -> Option<Terrain> {
    Terrain::of(&maze.grid, maze.start, maze.goal)
}

fn write(maze: &Maze, walk: Option<&Walk>) -> String {
    match (walk, maze.style) {
        (None, _) => NO_PATH.to_owned(),
        (Some(walk), Style::Path) => {
            format!("{}\n{}", NOTATION.join(&walk.cells), walk.cells.len())
        }
        (Some(walk), Style::Moves) => walk.cost.to_string(),
    }
}
