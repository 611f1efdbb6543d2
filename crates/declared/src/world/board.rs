//! A maze's cells in one array with a margin, so that a step is an addition.

use puzzle_core::grid::{Cell, Direction};

use crate::expression::{Fact, Facts, Given};
use crate::kinds::{Kind, Kinds};
use crate::maze::{Maze, Values};
use crate::rules::{Cells, End, Offset, Rules};

/// An index into a board.
pub type Spot = usize;

/// A spot that is off every map.
pub const OUTSIDE: Spot = 0;
/// A cell that is off a map of several levels, where its row could not say which level it is of.
pub const NOWHERE: Cell = Cell::new(usize::MAX / 2, usize::MAX / 2);
/// Enough for a knight.
const MARGIN: usize = 2;

pub struct Board {
    pub levels: usize,
    /// Of one level.
    pub rows: usize,
    pub cols: usize,
    /// With what the lists mark.
    pub kinds: Vec<Kind>,
    /// That of the margin, after all others. Where `wall_if` makes walls, theirs is the one before.
    pub outside: Kind,
    /// By spot, where cells are numbers.
    pub values: Vec<u32>,
    /// How many cells each kind has.
    pub tally: [u64; 256],
    pub numbers: Vec<u64>,
    pub budget: u64,
    first: Spot,
    pub(super) row_length: usize,
    level_length: usize,
}

impl Board {
    pub fn new(rules: &Rules, maze: &Maze) -> Self {
        let (levels, cols) = (maze.levels, maze.grid.cols());
        let rows = maze.grid.rows() / levels;
        let row_length = cols + MARGIN;
        let level_length = (rows + MARGIN) * row_length;
        let first = MARGIN * (row_length + 1) + if levels > 1 { level_length } else { 0 };
        let outside =
            rules.symbols().len().max(1) as Kind + Kind::from(rules.mechanics.wall_if.is_some());
        let mut board = Self {
            levels,
            rows,
            cols,
            kinds: vec![outside; 2 * first + levels * level_length],
            outside,
            values: Vec::new(),
            tally: [0; 256],
            numbers: maze.numbers.clone(),
            budget: maze.budget,
            first,
            row_length,
            level_length,
        };
        board.fill(rules, maze);
        board.count_kinds();
        board
    }

    fn fill(&mut self, rules: &Rules, maze: &Maze) {
        let has_symbols = matches!(rules.cells, Cells::Symbols(_));
        if !has_symbols {
            self.values = vec![0; self.kinds.len()];
        }
        let (cols, implied) = (self.cols, Maze::implied_kinds(rules));
        for row in 0..maze.grid.rows() {
            let first = self.spot(Cell::new(row, 0));
            let (kinds, cells) =
                (&mut self.kinds[first..][..cols], (0..cols).map(|col| Cell::new(row, col)));
            match &maze.values {
                Values::Narrow(all) if has_symbols => {
                    kinds.copy_from_slice(&all[row * cols..][..cols])
                }
                Values::Implied => {
                    for (kind, cell) in kinds.iter_mut().zip(cells) {
                        *kind = implied[usize::from(maze.grid.is_open(cell))];
                    }
                }
                _ => {
                    kinds.fill(0);
                    for (value, cell) in self.values[first..].iter_mut().zip(cells) {
                        *value = maze.value(cell).unwrap_or(0);
                    }
                }
            }
        }
        for (list, cells) in rules.lists.iter().zip(&maze.lists) {
            let Some(mark) = list.mark else { continue };
            for &cell in cells {
                let spot = self.spot(cell);
                self.kinds[spot] = mark;
            }
        }
    }

    pub(super) fn count_kinds(&mut self) {
        for kind in 0..self.outside {
            self.tally[usize::from(kind)] = memchr::memchr_iter(kind, &self.kinds).count() as u64;
        }
    }

    pub fn count(&self, kinds: Kinds) -> u64 {
        (0..self.outside).filter(|&it| kinds.has(it)).map(|it| self.tally[usize::from(it)]).sum()
    }

    pub fn cell_count(&self) -> usize {
        self.levels * self.rows * self.cols
    }

    #[inline]
    pub fn is_inside(&self, spot: Spot) -> bool {
        self.kinds[spot] != self.outside
    }

    /// Of a cell of the maze, whose levels stand one below another.
    #[inline]
    pub fn spot(&self, Cell { row, col }: Cell) -> Spot {
        let level = if self.levels > 1 { row / self.rows } else { 0 };
        self.first + (row + level * MARGIN) * self.row_length + col
    }

    /// The level, the row and the column of a spot that is inside.
    #[inline]
    pub fn place(&self, spot: Spot) -> [usize; 3] {
        let index = spot - self.first;
        let level = if self.levels > 1 { index / self.level_length } else { 0 };
        let index = index - level * self.level_length;
        [level, index / self.row_length, index % self.row_length]
    }

    #[inline]
    pub fn cell(&self, spot: Spot) -> Cell {
        let [level, row, col] = self.place(spot);
        Cell::new(level * self.rows + row, col)
    }

    /// Those that are inside, row by row.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        (0..self.levels * self.rows).flat_map(|row| {
            let first = self.spot(Cell::new(row, 0));
            first..first + self.cols
        })
    }

    /// What to add to a spot for `offset`, if that stays within the margin.
    #[inline]
    pub fn delta(&self, Offset { levels, rows, cols }: Offset) -> Option<isize> {
        let fits = rows.unsigned_abs().max(cols.unsigned_abs()) <= MARGIN
            && levels.unsigned_abs() <= usize::from(self.levels > 1);
        fits.then(|| {
            levels * self.level_length.cast_signed() + rows * self.row_length.cast_signed() + cols
        })
    }

    /// Where `offset`, taken `times` over, leads from a spot that is inside.
    #[inline]
    pub fn shifted(&self, spot: Spot, offset: Offset, times: usize) -> Spot {
        if times == 1
            && let Some(delta) = self.delta(offset)
        {
            let there = spot.wrapping_add_signed(delta);
            return if self.is_inside(there) { there } else { OUTSIDE };
        }
        let [level, row, col] = self.shifted_place(spot, offset, times);
        if level < self.levels && row < self.rows && col < self.cols {
            self.first + level * self.level_length + row * self.row_length + col
        } else {
            OUTSIDE
        }
    }

    /// Above or left of the map, it wraps.
    pub fn shifted_place(&self, spot: Spot, offset: Offset, times: usize) -> [usize; 3] {
        let [level, row, col] = self.place(spot);
        [(level, offset.levels), (row, offset.rows), (col, offset.cols)]
            .map(|(at, by)| at.wrapping_add_signed(by * times.cast_signed()))
    }

    /// Those of an end, row by row. `given` is where the maze has it.
    pub fn spots_of(&self, end: End, given: Cell) -> Vec<Spot> {
        let sides = match end {
            End::Mark(_) | End::Corner { .. } | End::Given => return vec![self.spot(given)],
            End::Cells(kinds) => return self.find(kinds),
            End::First(kinds) => return self.find(kinds).into_iter().take(1).collect(),
            End::Last(kinds) => return self.find(kinds).pop().into_iter().collect(),
            End::Anywhere => return self.spots().collect(),
            End::Outside | End::Start | End::Nowhere => return Vec::new(),
            End::Side(side) => &[side][..],
            End::Border => &Direction::FOUR,
        };
        let deltas = Vec::from_iter(sides.iter().filter_map(|&side| self.delta(Offset::of(side))));
        let is_at_edge =
            |spot: &Spot| deltas.iter().any(|&by| !self.is_inside(spot.wrapping_add_signed(by)));
        self.spots().filter(is_at_edge).collect()
    }

    /// The spots of these kinds, row by row.
    pub fn find(&self, kinds: Kinds) -> Vec<Spot> {
        let mut found = Vec::with_capacity(self.count(kinds) as usize);
        match kinds.only() {
            Some(kind) => found.extend(memchr::memchr_iter(kind, &self.kinds)),
            None => found.extend(self.spots().filter(|&spot| kinds.has(self.kinds[spot]))),
        }
        found
    }

    #[inline]
    pub fn given(&self, given: &Given) -> i64 {
        let number = match *given {
            Given::Rows => self.rows as u64,
            Given::Cols => self.cols as u64,
            Given::Levels => self.levels as u64,
            Given::Budget => self.budget,
            Given::Number(index) => self.numbers[index],
            Given::Count(kinds) => self.count(kinds),
        };
        i64::try_from(number).unwrap_or(i64::MAX)
    }
}

/// For expressions that ask only about the input.
impl Facts for Board {
    fn get(&self, fact: &Fact) -> i64 {
        if let Fact::Given(given) = fact { self.given(given) } else { 0 }
    }
}
