//! The ways to misread a [`Terrain`], each with its words.

use super::closeness;
use super::list::MistakeList;
use super::program::{Program, Walk};
use crate::grid::Direction::{self, Left, Up, UpLeft, UpRight};
use crate::grid::{Cell, Grid, Moves};
use crate::space::{Space, State, Terrain};

/// What a problem has besides its moves, as far as that decides which mistakes can be made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Features {
    /// The statement's word for it, such as "stamina".
    pub budget: Option<&'static str>,
    /// Cells differ in what they cost to enter.
    pub has_cell_costs: bool,
    /// The start cell's cost is paid too.
    pub pays_start: bool,
    /// The input gives the ends as coordinates.
    pub has_given_ends: bool,
}

impl MistakeList<Terrain> {
    /// All the mistakes that can be made in such a problem.
    pub fn of_terrain(moves: &Moves, features: Features) -> Self {
        let mut list = Self::new(moves.order());
        if let Some(word) = features.budget {
            list = list.of_budget(word);
        }
        let has_prices =
            moves.priced().any(|(_, price)| Some(price) != moves.price(moves.order()[0]));
        if has_prices || features.has_cell_costs {
            list = list.of_costs().measuring("stops-at-sight-of-goal", closeness::to_early_sight);
        }
        list = list.of_backtracking().of_moves().of_diagonals(moves);
        if features.has_cell_costs && moves.price(Up).and(moves.price(Left)).is_some() {
            list = list.without(
                [
                    "only-right-and-down",
                    "Fills in a table from the top left, so it never moves up or left.",
                    "A detour up or to the left can be cheaper. Can your program find one?",
                ],
                &[Up, Left, UpLeft, UpRight],
            );
        }
        if has_prices {
            list = list.measuring("fewest-steps", closeness::to_fewest_steps).of_prices(moves);
        }
        list = list.of_cell_costs(features).of_the_grid();
        if features.has_given_ends {
            list = list.of_transposed_ends(
                "Reads the start and the goal as column and row.",
                "Which comes first in the start and the goal: the row, or the column?",
            );
        }
        list.of_no_route().of_walled_ends().of_equal_ends()
    }

    fn of_diagonals(self, moves: &Moves) -> Self {
        let diagonals = Direction::DIAGONALS.map(|way| (way, 1));
        let (words, misread) = if !moves.order().iter().any(|way| way.is_diagonal()) {
            let words = [
                "moves-diagonally",
                "Also moves diagonally.",
                "Which cells are a cell's neighbours? Diagonal ones are not.",
            ];
            (
                words,
                Moves::of(&Vec::from_iter(moves.priced().chain(diagonals))).cutting_corners(true),
            )
        } else if moves.cuts_corners() {
            let words = [
                "never-cuts-corners",
                "Refuses a diagonal step past a wall.",
                "A diagonal step needs only the cell that it enters to be open.",
            ];
            (words, moves.cutting_corners(false))
        } else {
            (Self::CUTS_CORNERS, moves.cutting_corners(true))
        };
        self.with_moves(words, [misread])
    }

    /// The words for a diagonal step past a wall.
    pub const CUTS_CORNERS: [&str; 3] = [
        "cuts-corners",
        "Takes a diagonal step past a wall.",
        "A diagonal step needs both cells beside it to be open.",
    ];

    /// Adds the mistake of a program that has other moves, with a way for each of `misread`.
    pub fn with_moves(self, words: [&str; 3], misread: impl IntoIterator<Item = Moves>) -> Self {
        self.add_ways(words, misread, |terrain, &moves| {
            solve(&Terrain { moves, ..terrain.clone() })
        })
    }

    fn of_prices(mut self, moves: &Moves) -> Self {
        for (way, right) in moves.priced() {
            // Another move's price, or one that is off by one.
            let mut prices: Vec<_> = moves.priced().map(|(_, price)| price).collect();
            prices.extend([right.saturating_sub(1), right.saturating_add(1)]);
            prices.sort_unstable();
            prices.dedup();
            prices.retain(|&price| price != right);
            self = self.with_moves(
                [
                    &format!("wrong-price-{way}"),
                    &format!("Has the wrong price for a move {way}."),
                    &format!("What does a move {way} cost in your program, and in the statement?"),
                ],
                prices.into_iter().map(|price| moves.repriced(|other| other == way, price)),
            );
        }
        self
    }

    fn of_cell_costs(mut self, Features { has_cell_costs, pays_start, .. }: Features) -> Self {
        let other_rule =
            move |terrain: &Terrain| solve(&Terrain { pays_start: !pays_start, ..terrain.clone() });
        if pays_start {
            let words = [
                "start-is-free",
                "Leaves out the cost of the start cell.",
                "The start cell has a cost too. Do you pay it?",
            ];
            self = self.add(words, other_rule);
        } else if has_cell_costs {
            let words = [
                "pays-for-start",
                "Adds the cost of the start cell.",
                "Only the cells that a route enters cost anything. Do you pay for the start?",
            ];
            self = self.add(words, other_rule);
        }
        if !has_cell_costs {
            return self;
        }
        self.add(
            [
                "pays-on-leaving",
                "Pays for the cell that a step leaves, not the one that it enters.",
                "Which of its two cells decides what a step costs?",
            ],
            |terrain| Program { step: Some(paid_on_leaving), ..Program::new(terrain) }.search(),
        )
    }

    /// The sides mixed up, and the edges overstepped.
    pub fn of_the_grid(self) -> Self {
        self.add_ways(
            [
                "swaps-rows-and-cols",
                "Mixes up the number of rows and the number of columns.",
                "Try a maze that is not square. Which number is the height, and which the width?",
            ],
            [with_sides_swapped, |it: &_| cut_to(it, Grid::rows), |it: &_| cut_to(it, Grid::cols)],
            |terrain, misread| solve(&misread(terrain)),
        )
        .add_ways(
            [
                "wraps-around",
                "Steps over an edge, and comes back in on the other side.",
                "What happens at the edges? An index of -1 may not be an error in your language.",
            ],
            [wrapping_below_zero, wrapping, spilling],
            |terrain, &step| Program { step: Some(step), ..Program::new(terrain) }.search(),
        )
    }

    /// For ends that are given as coordinates, in the statement's terms.
    pub fn of_transposed_ends(self, summary: &str, hint: &str) -> Self {
        self.add(["transposes-ends", summary, hint], |terrain| {
            let [start, goal] =
                [terrain.start, terrain.goal].map(|end| Cell::new(end.col, end.row));
            solve(&Terrain { start, goal, ..terrain.clone() })
        })
    }

    /// For ends that may be walls.
    pub fn of_walled_ends(self) -> Self {
        self.add(
            [
                "starts-on-a-wall",
                "Does not check whether the start is a wall.",
                "What if the start itself is a wall?",
            ],
            |terrain| solve(&with_cell(terrain, terrain.start, true)),
        )
        .add(
            [
                "ends-on-a-wall",
                "Does not check whether the goal is a wall.",
                "What if the goal itself is a wall?",
            ],
            |terrain| solve(&with_cell(terrain, terrain.goal, true)),
        )
    }
}

fn solve(misread: &Terrain) -> Option<Walk> {
    Program::new(misread).search()
}

pub(super) fn with_cell(terrain: &Terrain, cell: Cell, is_open: bool) -> Terrain {
    let mut grid = terrain.grid.clone();
    grid.set(cell, is_open);
    terrain.with_grid(grid)
}

/// The same cells in the same order. An end on the last row or column stays there.
fn with_sides_swapped(terrain: &Terrain) -> Terrain {
    let (rows, cols) = (terrain.grid.rows(), terrain.grid.cols());
    let origin = |cell: Cell| {
        let index = cell.row * rows + cell.col;
        Cell::new(index / cols, index % cols)
    };
    let [start, goal] = [terrain.start, terrain.goal].map(|end| {
        let row = if end.row + 1 == rows && end.row > 0 { cols - 1 } else { end.row };
        let col = if end.col + 1 == cols && end.col > 0 { rows - 1 } else { end.col };
        Cell::new(row, col)
    });
    let grid = Grid::from_fn(cols, rows, |cell| terrain.grid.is_open(origin(cell)));
    Terrain { start, goal, ..terrain.on(grid, |cell| terrain.cost(origin(cell))) }
}

/// All that lies outside a square of that `side` is wall.
fn cut_to(terrain: &Terrain, side: fn(&Grid) -> usize) -> Terrain {
    let grid = &terrain.grid;
    let is_open = |cell: Cell| cell.row.max(cell.col) < side(grid) && grid.is_open(cell);
    terrain.with_grid(Grid::from_fn(grid.rows(), grid.cols(), is_open))
}

type Stepped = Option<(State, u64)>;

fn paid_on_leaving(terrain: &Terrain, from: State, by: Direction) -> Stepped {
    let (to, _) = terrain.step(from, by).ok()?;
    Some((to, terrain.moves.price(by)?.saturating_mul(terrain.cost(from.cell).into())))
}

/// Index -1 is the last, as in Python.
fn wrapping_below_zero(terrain: &Terrain, from: State, by: Direction) -> Stepped {
    terrain.enter(from.cell, by, from_the_end(&terrain.grid, from.cell.step(by))).ok()
}

fn wrapping(terrain: &Terrain, from: State, by: Direction) -> Stepped {
    let (grid, Cell { row, col }) =
        (&terrain.grid, from_the_end(&terrain.grid, from.cell.step(by)));
    terrain.enter(from.cell, by, Cell::new(row % grid.rows(), col % grid.cols())).ok()
}

/// A row's end touches the next row's start, as in a flat array.
fn spilling(terrain: &Terrain, from: State, by: Direction) -> Stepped {
    let cols = terrain.grid.cols();
    let to = match from.cell.step(by) {
        Cell { row, col } if col == cols => Cell::new(row.wrapping_add(1), 0),
        Cell { row, col: usize::MAX } => Cell::new(row.wrapping_sub(1), cols - 1),
        inside => inside,
    };
    terrain.enter(from.cell, by, to).ok()
}

fn from_the_end(grid: &Grid, cell: Cell) -> Cell {
    let line = |line, side: usize| if line == usize::MAX { side - 1 } else { line };
    Cell::new(line(cell.row, grid.rows()), line(cell.col, grid.cols()))
}
