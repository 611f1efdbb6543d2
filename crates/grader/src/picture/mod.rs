//! A maze with up to two routes on it, cropped to where it matters.

mod gallery;
mod svg;
mod terminal;

use std::ops::Range;

use puzzle_core::Numbering;
use puzzle_core::grid::{Cell, Direction};
use puzzle_core::host::{Puzzle, Scene};

pub use self::gallery::{Gallery, MAX_PICTURES};

#[derive(Debug)]
pub struct Picture {
    rows: Range<usize>,
    cols: Range<usize>,
    maze_rows: usize,
    maze_cols: usize,
    numbering: Numbering,
    /// Whether walls stand between cells, rather than fill them.
    has_thin_walls: bool,
    /// The window, row by row.
    squares: Vec<Square>,
    /// What the main route and the other one are called, where they are drawn.
    route_names: [Option<&'static str>; 2],
    /// Where the first bad step lands, or where it sets out if it lands outside the maze.
    bad_step: Option<BadStep>,
}

#[derive(Clone, Copy, Debug)]
struct BadStep {
    number: usize,
    cell: Cell,
}

#[derive(Clone, Copy, Debug, Default)]
struct Square {
    is_open: bool,
    is_start: bool,
    is_goal: bool,
    /// Thin walls.
    walls: Sides,
    /// For the main route and the other one, the sides by which it leaves, if it comes here.
    exits: [Option<Sides>; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Sides(u8);

impl Sides {
    fn add(&mut self, side: Direction) {
        self.0 |= 1 << side as u8;
    }

    fn has(self, side: Direction) -> bool {
        self.0 & 1 << side as u8 != 0
    }

    fn iter(self) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&side| self.has(side))
    }
}

const MAIN: usize = 0;
const OTHER: usize = 1;

/// An output to draw, and what the legend calls it.
#[derive(Clone, Copy)]
struct Track<'a> {
    name: &'static str,
    output: &'a str,
}

impl Picture {
    /// The side of the window in reports, in cells. It fits a terminal of 80 columns.
    pub const IN_REPORTS: usize = 32;

    pub fn of_answer(puzzle: &dyn Puzzle, answer: &str, side: usize) -> Option<Self> {
        Self::new(puzzle, [Some(Track { name: "route", output: answer }), None], side)
    }

    pub fn of_change(puzzle: &dyn Puzzle, old: &str, new: &str) -> Option<Self> {
        let tracks = [Track { name: "new", output: new }, Track { name: "old", output: old }];
        Self::new(puzzle, tracks.map(Some), Self::IN_REPORTS)
    }

    pub fn of_mistake(puzzle: &dyn Puzzle, output: &str, best: &str) -> Option<Self> {
        let tracks =
            [Track { name: "answer", output }, Track { name: "a best route", output: best }];
        Self::new(puzzle, tracks.map(Some), Self::IN_REPORTS)
    }

    fn new(puzzle: &dyn Puzzle, tracks: [Option<Track>; 2], side: usize) -> Option<Self> {
        let scene = puzzle.scene()?;
        let first_bad = tracks.map(|track| puzzle.check(track?.output)?.err()?.step());
        let bad_step = [MAIN, OTHER].into_iter().find_map(|role| {
            let number = first_bad[role]?;
            let visited = puzzle.trace(tracks[role]?.output).take(number + 1);
            let cell = visited.filter(|&cell| scene.cells.contains(cell)).last()?;
            Some(BadStep { number, cell })
        });
        let parting = || {
            let (main, other) = (tracks[MAIN]?.output, tracks[OTHER]?.output);
            puzzle.trace(main).nth(parting_step(puzzle, main, other)?)
        };
        let focus = bad_step.map(|bad| bad.cell).or_else(parting).unwrap_or(scene.start);

        let mut picture = Self { bad_step, ..Self::of_maze(&scene, focus, side) };
        for role in [MAIN, OTHER] {
            let Some(track) = tracks[role] else { continue };
            let length = first_bad[role].map_or(usize::MAX, |step| step + 1);
            let mut cells = puzzle.trace(track.output).take(length).peekable();
            picture.route_names[role] = cells.peek().map(|_| track.name);
            while let Some(cell) = cells.next() {
                let Some(index) = picture.index(cell) else { continue };
                let exits = picture.squares[index].exits[role].get_or_insert_default();
                if let Some(side) = cells.peek().and_then(|&next| cell.direction_to(next)) {
                    exits.add(side);
                }
            }
        }
        Some(picture)
    }

    fn of_maze(scene: &Scene, focus: Cell, side: usize) -> Self {
        let has_thin_walls = scene.passages.is_some();
        // Such a cell takes twice the room.
        let side = if has_thin_walls { side / 2 } else { side };
        let window = |focus: usize, length: usize| {
            let start = focus.saturating_sub(side / 2).min(length.saturating_sub(side));
            start..length.min(start + side)
        };
        let (maze_rows, maze_cols) = (scene.cells.rows(), scene.cells.cols());
        let mut picture = Self {
            rows: window(focus.row, maze_rows),
            cols: window(focus.col, maze_cols),
            maze_rows,
            maze_cols,
            numbering: scene.numbering,
            has_thin_walls,
            squares: Vec::new(),
            route_names: [None; 2],
            bad_step: None,
        };
        let square = |cell| Square {
            is_open: scene.cells.is_open(cell),
            is_start: cell == scene.start,
            walls: thin_walls(scene, cell),
            ..Square::default()
        };
        picture.squares = picture.cells().map(square).collect();
        for &goal in &scene.goals {
            picture.index(goal).into_iter().for_each(|at| picture.squares[at].is_goal = true);
        }
        picture
    }

    /// Says what part of the maze is shown, unless it is all of it.
    pub fn crop_note(&self) -> Option<String> {
        let is_cropped = self.rows.len() < self.maze_rows || self.cols.len() < self.maze_cols;
        is_cropped.then(|| {
            let mut rows = [self.rows.start, self.rows.end - 1].map(|row| self.row_label(row));
            rows.sort_unstable();
            let [left, right] = [self.cols.start, self.cols.end - 1].map(|col| self.col_label(col));
            format!(
                "cropped to rows {}–{} and columns {left}–{right} of a {}×{} maze",
                rows[0], rows[1], self.maze_rows, self.maze_cols
            )
        })
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.cols.clone().map(move |col| Cell::new(row, col)))
    }

    fn index(&self, Cell { row, col }: Cell) -> Option<usize> {
        (self.rows.contains(&row) && self.cols.contains(&col))
            .then(|| (row - self.rows.start) * self.cols.len() + col - self.cols.start)
    }

    fn square(&self, cell: Cell) -> Square {
        self.index(cell).map(|index| self.squares[index]).unwrap_or_default()
    }

    fn row_label(&self, row: usize) -> usize {
        match self.numbering {
            Numbering::FromBottomLeft => self.maze_rows - 1 - row,
            _ => self.col_label(row),
        }
    }

    fn col_label(&self, col: usize) -> usize {
        col + usize::from(self.numbering == Numbering::FromOne)
    }
}

fn thin_walls(scene: &Scene, cell: Cell) -> Sides {
    let mut walls = Sides::default();
    let Some([right, down]) = &scene.passages else { return walls };
    for side in Direction::ALL {
        let is_passage = match side {
            Direction::Right => right.is_open(cell),
            Direction::Down => down.is_open(cell),
            Direction::Left => right.is_open(cell.step(side)),
            Direction::Up => down.is_open(cell.step(side)),
        };
        if !is_passage {
            walls.add(side);
        }
    }
    walls
}

/// The first step at which two routes go to different cells.
pub fn parting_step(puzzle: &dyn Puzzle, first: &str, second: &str) -> Option<usize> {
    puzzle.trace(first).zip(puzzle.trace(second)).position(|(first, second)| first != second)
}
