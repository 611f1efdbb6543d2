//! The mazes that the solvers are measured on.

use std::io::{self, Write};

use puzzle_core::grid::{Cell, Grid, mazes};
use puzzle_core::{OpenDigit, Rng};

use crate::rivals::{self, Flat};

#[derive(Clone, Copy, PartialEq)]
pub enum Puzzle {
    Mouse,
    Frog,
}

#[derive(Clone, Copy)]
pub enum Family {
    Walls(usize),
    Rooms,
    Perfect,
    Serpentine,
    Empty,
    /// 20% walls, and a full wall down the middle.
    NoRoute,
}

impl Puzzle {
    pub fn name(self) -> &'static str {
        if self == Self::Mouse { "mouse" } else { "frog" }
    }
}

impl Family {
    pub const ALL: [Self; 7] = [
        Self::Walls(20),
        Self::Walls(35),
        Self::Rooms,
        Self::Perfect,
        Self::Serpentine,
        Self::Empty,
        Self::NoRoute,
    ];

    pub fn name(self) -> String {
        match self {
            Self::Walls(percent) => format!("{percent}% walls"),
            Self::Rooms => "rooms".into(),
            Self::Perfect => "perfect".into(),
            Self::Serpentine => "vertical serpentine".into(),
            Self::Empty => "empty".into(),
            Self::NoRoute => "no route".into(),
        }
    }
}

/// From the top left corner: to the opposite one for mouse, and to the top right for frog.
pub struct Maze {
    pub puzzle: Puzzle,
    pub grid: Grid,
    pub goal: Cell,
}

impl Maze {
    /// From the first seed that gives a route, where there should be one.
    pub fn new(puzzle: Puzzle, family: Family, side: usize) -> Self {
        let mut seed = 0;
        loop {
            seed += 1;
            let maze = Self::from_seed(puzzle, family, side, seed);
            if matches!(family, Family::NoRoute) || rivals::textbook(&Flat::of(&maze)).is_some() {
                return maze;
            }
        }
    }

    fn from_seed(puzzle: Puzzle, family: Family, side: usize, seed: u64) -> Self {
        let rng = &mut Rng::new(seed);
        // A perfect maze has its junctions on even rows and columns.
        let last = if matches!(family, Family::Perfect) { (side - 1) & !1 } else { side - 1 };
        let goal =
            if puzzle == Puzzle::Mouse { Cell::new(last, last) } else { Cell::new(0, side - 1) };
        // Room around the ends, so that neither is in a pocket.
        let is_near =
            |cell: Cell, end: Cell| cell.row.abs_diff(end.row) + cell.col.abs_diff(end.col) < 8;
        let mut is_open = |cell, wall_percent| {
            !rng.chance(wall_percent) || is_near(cell, Cell::new(0, 0)) || is_near(cell, goal)
        };
        let grid = match family {
            Family::Walls(percent) => Grid::from_fn(side, side, |cell| is_open(cell, percent)),
            Family::NoRoute => {
                Grid::from_fn(side, side, |cell| is_open(cell, 20) && cell.col != side / 2)
            }
            Family::Empty => Grid::from_fn(side, side, |_| true),
            Family::Rooms => mazes::rooms(rng, side, side, 32),
            Family::Perfect => mazes::perfect(rng, side, side),
            Family::Serpentine => mazes::serpentine(side, side),
        };
        Self { puzzle, grid, goal }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (side, Cell { row, col }) = (self.grid.rows(), self.goal);
        if self.puzzle == Puzzle::Mouse {
            writeln!(out, "{side}\n1 1 {} {}", row + 1, col + 1)?;
            self.grid.write_digits(OpenDigit::Zero, out)
        } else {
            writeln!(out, "{side} {side} 1000000000")?;
            self.grid.write_digits(OpenDigit::One, out)
        }
    }
}
