//! The rules of the eight moves.

use crate::grid::{Cell, Direction, Grid};

/// Land, and perhaps water. All else is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terrain {
    pub(super) land: Grid,
    pub(super) water: Option<Grid>,
}

impl Terrain {
    /// With no water.
    pub fn new(land: Grid) -> Self {
        Self { land, water: None }
    }

    /// Adds water, which can be left for land but is entered only from water.
    ///
    /// # Panics
    /// If the two grids differ in size.
    #[must_use]
    pub fn with_water(self, water: Grid) -> Self {
        assert_eq!((water.rows(), water.cols()), (self.land.rows(), self.land.cols()));
        Self { water: Some(water), ..self }
    }

    /// Open where there is land.
    pub fn land(&self) -> &Grid {
        &self.land
    }

    /// Whether `cell` is water, and not also land.
    pub fn is_water(&self, cell: Cell) -> bool {
        self.water.as_ref().is_some_and(|water| water.is_open(cell)) && !self.land.is_open(cell)
    }

    /// A diagonal step also needs that both cells beside it could be entered.
    pub(super) fn allows(&self, from: Cell, heading: Direction) -> bool {
        let to = from.step(heading);
        let is_wading = self.is_water(from);
        let passed = [to, Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
        passed.into_iter().all(|cell| self.land.is_open(cell) || (is_wading && self.is_water(cell)))
    }
}
