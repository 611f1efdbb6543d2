//! A maze with walls between its cells.

use std::collections::BTreeSet;

use puzzle_core::grid::{Cell, Direction, Grid};

/// The searches have many states for each cell.
pub const MAX_SIDE: usize = 1024;

/// Cells are counted from the top, as in the rest of the grader; users count `y` from the bottom.
#[derive(Clone, PartialEq)]
pub struct Maze {
    pub passages: Passages,
    pub start: Cell,
    pub goals: BTreeSet<Cell>,
    /// The option `goal` gives the one goal, whatever the input marks.
    pub is_goal_fixed: bool,
}

/// The gaps in the walls. Each wall is kept once, with the cell to its west or north, so two
/// neighbours cannot disagree.
#[derive(Clone, PartialEq)]
pub struct Passages {
    /// Every cell is open.
    pub floor: Grid,
    /// The cells that are open to the east.
    pub east: Grid,
    /// The cells that are open to the south.
    pub south: Grid,
}

impl Passages {
    /// `is_open` is asked about every east side and then every south side, but not about the
    /// outer edge, which is always a wall. The generators' seeds depend on that order.
    pub fn new(
        height: usize,
        width: usize,
        mut is_open: impl FnMut(Cell, Direction) -> bool,
    ) -> Self {
        let east = Grid::from_fn(height, width, |cell| {
            cell.col + 1 < width && is_open(cell, Direction::Right)
        });
        let south = Grid::from_fn(height, width, |cell| {
            cell.row + 1 < height && is_open(cell, Direction::Down)
        });
        Self { floor: Grid::from_fn(height, width, |_| true), east, south }
    }

    pub fn is_open(&self, cell: Cell, way: Direction) -> bool {
        match way {
            Direction::Right => self.east.is_open(cell),
            Direction::Down => self.south.is_open(cell),
            Direction::Left => self.east.is_open(cell.step(way)),
            Direction::Up => self.south.is_open(cell.step(way)),
            _ => false,
        }
    }
}

impl Maze {
    /// With the start in the south-west corner, and the goals in the centre.
    pub fn unmarked(passages: Passages) -> Self {
        let (height, width) = (passages.east.rows(), passages.east.cols());
        // On an odd side the two middle lines are the same, which leaves 1, 2 or 4 cells.
        let mut goals = BTreeSet::new();
        for row in [(height - 1) / 2, height / 2] {
            for col in [(width - 1) / 2, width / 2] {
                goals.insert(Cell::new(row, col));
            }
        }
        Self { passages, start: Cell::new(height - 1, 0), goals, is_goal_fixed: false }
    }

    /// Makes `[x, y]`, which must be inside, the one goal.
    pub fn fix_goal(&mut self, [x, y]: [usize; 2]) {
        self.goals = [Cell::new(self.height() - 1 - y, x)].into();
        self.is_goal_fixed = true;
    }

    /// The `[x, y]` that was given to [`Self::fix_goal`].
    pub fn fixed_goal(&self) -> Option<[usize; 2]> {
        let goal = self.goals.first().filter(|_| self.is_goal_fixed)?;
        Some([goal.col, self.height() - 1 - goal.row])
    }

    pub fn height(&self) -> usize {
        self.passages.east.rows()
    }

    pub fn width(&self) -> usize {
        self.passages.east.cols()
    }

    /// Whether the mouse can leave `cell` that `way`.
    pub fn is_open(&self, cell: Cell, way: Direction) -> bool {
        self.passages.is_open(cell, way)
    }

    /// `(x, y)`.
    pub fn name(&self, cell: Cell) -> String {
        let [x, y] = [cell.col, (self.height() - 1).wrapping_sub(cell.row)].map(usize::cast_signed);
        format!("({x}, {y})")
    }
}
