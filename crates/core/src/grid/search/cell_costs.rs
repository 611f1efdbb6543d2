//! What each cell costs to enter, laid out for the weighted search.

use super::stride_of;
use crate::grid::{Cell, Grid};

/// What each open cell of one grid costs to enter.
#[derive(Clone, Debug)]
pub struct CellCosts {
    pub(super) cells: Width,
    pub(super) stride: usize,
    pub(super) least: u32,
    pub(super) most: u32,
}

/// By [`CellCosts::index`]. Bytes are faster and smaller, and nearly always enough.
#[derive(Clone, Debug)]
pub(super) enum Width {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl CellCosts {
    /// `cost` is not asked about walls.
    pub fn of(grid: &Grid, cost: impl Fn(Cell) -> u32) -> Self {
        let (cells, stride) = (Width::Narrow(Vec::new()), stride_of::<u8>(grid.cols()));
        let mut costs = Self { cells, stride, least: u32::MAX, most: 0 };
        costs.cells = match costs.lay_out(grid, &cost) {
            Some(narrow) => Width::Narrow(narrow),
            None => Width::Wide(costs.lay_out(grid, &cost).unwrap_or_default()),
        };
        costs
    }

    /// `None` if a cost does not fit `T`.
    fn lay_out<T: Copy + Default + TryFrom<u32>>(
        &mut self,
        grid: &Grid,
        cost: &impl Fn(Cell) -> u32,
    ) -> Option<Vec<T>> {
        let mut cells = vec![T::default(); (grid.rows() + 2) * self.stride + 1];
        let (mut least, mut most) = (u32::MAX, 0);
        for row in 0..grid.rows() {
            let first = self.index(Cell::new(row, 0));
            for (col, slot) in cells[first..][..grid.cols()].iter_mut().enumerate() {
                let cell = Cell::new(row, col);
                if grid.is_open(cell) {
                    let cost = cost(cell);
                    (least, most) = (least.min(cost), most.max(cost));
                    *slot = T::try_from(cost).ok()?;
                }
            }
        }
        (self.least, self.most) = (least, most);
        Some(cells)
    }

    /// Of a cell inside the grid. A wall's is 0.
    #[inline]
    pub fn get(&self, cell: Cell) -> u32 {
        match &self.cells {
            Width::Narrow(cells) => cells[self.index(cell)].into(),
            Width::Wide(cells) => cells[self.index(cell)],
        }
    }

    /// Whether some open cell costs nothing.
    pub fn has_free_cell(&self) -> bool {
        self.least == 0
    }

    /// There is a border all round. One wall between two rows serves both.
    #[inline]
    pub(super) fn index(&self, cell: Cell) -> usize {
        (cell.row + 1) * self.stride + cell.col + 1
    }
}
