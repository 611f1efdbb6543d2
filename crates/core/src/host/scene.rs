//! What a picture is made from.

use std::collections::HashMap;

use crate::Numbering;
use crate::grid::{Cell, Grid};

/// The inside of a [`crate::Scene`].
#[derive(Clone, Debug)]
pub struct Scene {
    pub cells: Grid,
    /// For walls between cells: the cells that are open to their right, and those open downward.
    pub passages: Option<[Grid; 2]>,
    /// What it costs to enter each cell, row by row.
    pub costs: Option<Vec<u32>>,
    pub texts: HashMap<Cell, String>,
    pub marks: Option<Marks>,
    pub shades: Option<Shades>,
    /// Row by row. A board has none.
    pub starts: Vec<Cell>,
    pub goals: Vec<Cell>,
    /// What stands for a start, and for a goal.
    pub end_marks: [char; 2],
    /// The levels stand one below another, each with as many rows.
    pub levels: usize,
    pub numbering: Numbering,
}

/// Text for a maze whose cells are of a few kinds, at a byte a cell.
#[derive(Clone, Debug)]
pub struct Marks {
    /// Row by row.
    pub kinds: Vec<u8>,
    /// By kind. A plain cell's is empty.
    pub texts: Vec<String>,
}

/// A number for each cell, shown by its colour too.
#[derive(Clone, Debug)]
pub struct Shades {
    /// What the numbers are, such as "distance".
    pub name: String,
    /// Row by row.
    pub numbers: Vec<Option<u32>>,
    /// Whether they only tell cells apart, as those of regions do, and measure nothing.
    pub are_labels: bool,
}

/// A step of a route that does more than go to a neighbour.
#[derive(Clone, Debug)]
pub struct Leg {
    /// From 1.
    pub step: usize,
    /// The cells between its ends. From one cell to another that is not beside it, it jumps.
    pub passes: Vec<Cell>,
    /// Completes "step 3 ...". It may be empty.
    pub words: String,
    pub changes_state: bool,
}

impl Scene {
    pub fn text(&self, cell: Cell) -> Option<&str> {
        let mark = self.marks.as_ref().map(|Marks { kinds, texts }| {
            &texts[usize::from(kinds[cell.row * self.cells.cols() + cell.col])]
        });
        self.texts.get(&cell).or(mark.filter(|mark| !mark.is_empty())).map(String::as_str)
    }
}
