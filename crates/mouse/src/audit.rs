//! What a statement may promise, mazes within that, and the ways to get mouse wrong.

use puzzle_core::grid::{Cell, Direction, Edit, MAX_SQUARE_SIDE, Moves, mazes};
use puzzle_core::space::mistakes::{Features, MistakeList, Program, Walk, is_small};
use puzzle_core::space::{Terrain, Workload};
use puzzle_core::{Attempt, Bound, Bounded, Bounds, Mistake, Mistakes, Rng};

use crate::{Maze, Mouse, NO_PATH, NOTATION, Options, Style};

impl Bounded for Mouse {
    const BOUNDS: &[Bound<Maze>] = &[
        Bound::number("rows", "the number of rows", rows).usually_within(2, 20),
        Bound::number("cols", "the number of columns", cols).usually_within(2, 20),
        Bound::flag("square", "the maze is square", |maze| rows(maze) == cols(maze))
            .usually_holds(),
        Bound::flag("open_ends", "the start and the goal are open", |maze: &Maze| {
            maze.terrain.has_open_ends()
        })
        .usually_holds(),
        Bound::flag("connected", "a route exists", |maze| maze.terrain.route().is_some()),
        Bound::flag("distinct_ends", "the start is not the goal", has_distinct_ends)
            .usually_holds(),
    ];

    fn draw(like: &Maze, bounds: &Bounds, rng: &mut Rng, size: usize) -> Maze {
        let [mut rows, mut cols] = mazes::sides(bounds, rng, size);
        // A program that reads only `n` must get squares, wherever the bounds allow that.
        if like.header.sides == 1 || bounds.holds("square") {
            rows = bounds.nearest("rows", bounds.nearest("cols", rows.max(cols) as u64)) as usize;
            cols = bounds.nearest("cols", rows as u64) as usize;
            [rows, cols] = [rows, cols].map(|side| side.clamp(1, MAX_SQUARE_SIDE));
        }
        let start = Cell::new(rng.below(rows), rng.below(cols));
        let goal = Cell::new(rng.below(rows), rng.below(cols));
        like.with(mazes::any(rng, rows, cols, start, goal), start, goal)
    }

    fn mutate(maze: &Maze, bounds: &Bounds, rng: &mut Rng) -> Maze {
        let Terrain { ref grid, mut start, mut goal, .. } = maze.terrain;
        let keeps_shape = maze.header.sides == 1 || bounds.holds("square");
        if let Some(edit) = Edit::enlarging(grid, bounds, rng, keeps_shape) {
            return maze.edited(&edit);
        }
        if rng.chance(20) {
            let end = if rng.chance(50) { &mut start } else { &mut goal };
            *end = Cell::new(rng.below(grid.rows()), rng.below(grid.cols()));
            return maze.with(grid.clone(), start, goal);
        }
        maze.edited(&Edit::random(rng, grid.rows(), grid.cols(), keeps_shape))
    }

    fn imitate(maze: &mut Maze, like: &Maze) {
        maze.header = like.header;
    }
}

fn rows(maze: &Maze) -> u64 {
    maze.terrain.grid.rows() as u64
}

fn cols(maze: &Maze) -> u64 {
    maze.terrain.grid.cols() as u64
}

fn has_distinct_ends(maze: &Maze) -> bool {
    maze.terrain.start != maze.terrain.goal
}

impl Mistakes for Mouse {
    fn mistakes(options: &Options) -> Vec<Mistake<Maze>> {
        let moves = Moves::new(Direction::FOUR.map(|way| (way, 1)));
        let list = MistakeList::of_terrain(
            &moves,
            Features { has_given_ends: true, ..Features::default() },
        );
        let mut mistakes = vec![miscount(options.style)];
        mistakes.extend(list.on(|maze: &Maze| &maze.terrain, write));
        mistakes
    }

    fn workload(maze: &Maze) -> Option<Workload> {
        Workload::of(&maze.terrain)
    }
}

/// The right route, with the other style's number.
fn miscount(style: Style) -> Mistake<Maze> {
    let (name, summary) = match style {
        Style::Path => {
            ("counts-moves-for-cells", "Counts the moves where the cells are asked for.")
        }
        Style::Moves => {
            ("counts-cells-for-moves", "Counts the cells where the moves are asked for.")
        }
    };
    let hint = "Your count is off by one. A route has one cell more than it has moves.";
    Mistake::new(name, summary, hint, move |maze: &Maze, _| {
        if !is_small(&maze.terrain.grid, 1) {
            return Attempt::Unknown;
        }
        Attempt::Answers(match (Program::new(&maze.terrain).search(), style) {
            (None, _) => NO_PATH.to_owned(),
            (Some(walk), Style::Path) => {
                format!("{}\n{}", NOTATION.join(&walk.cells), walk.route.cost())
            }
            (Some(walk), Style::Moves) => walk.cells.len().to_string(),
        })
    })
}

fn write(maze: &Maze, walk: Option<&Walk>) -> String {
    match (walk, maze.style) {
        (None, _) => NO_PATH.to_owned(),
        (Some(walk), Style::Path) => {
            format!("{}\n{}", NOTATION.join(&walk.cells), walk.cells.len())
        }
        (Some(walk), Style::Moves) => walk.route.cost().to_string(),
    }
}
