//! A map's characters, and what each means.

use puzzle_core::grid::{Cell, Grid};

use crate::search::Map;

pub const GROUND: u8 = b'.';
pub const WALL: u8 = b'@';
pub const WATER: u8 = b'W';
pub const SYMBOLS: &[u8] = b".GS@OTW";

pub fn is_land(symbol: u8) -> bool {
    matches!(symbol, b'.' | b'G' | b'S')
}

pub fn is_wall(symbol: u8) -> bool {
    matches!(symbol, b'@' | b'O' | b'T')
}

pub struct Chart {
    /// Row by row. They are kept, since reading a tree or a swamp rightly is part of the problem.
    symbols: Vec<u8>,
    cols: usize,
    map: Map,
    /// `None` if there is no water.
    land_and_water: Option<Grid>,
}

impl Chart {
    pub fn new(symbols: Vec<u8>, cols: usize) -> Self {
        let map = Map::new(Grid::from_bytes(&symbols, cols, is_land));
        let land_and_water =
            symbols.contains(&WATER).then(|| Grid::from_bytes(&symbols, cols, |c| !is_wall(c)));
        Self { symbols, cols, map, land_and_water }
    }

    /// Asks for the cells of `shape`, row by row.
    pub fn from_fn(shape: &Grid, symbol: impl FnMut(Cell) -> u8) -> Self {
        Self::new(shape.cells().map(symbol).collect(), shape.cols())
    }

    pub fn rows(&self) -> usize {
        self.land().rows()
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn land(&self) -> &Grid {
        self.map.grid()
    }

    pub fn land_and_water(&self) -> &Grid {
        self.land_and_water.as_ref().unwrap_or(self.land())
    }

    /// Of a cell inside the map.
    pub fn symbol(&self, cell: Cell) -> u8 {
        self.symbols[cell.row * self.cols + cell.col]
    }

    pub fn has_water(&self) -> bool {
        self.land_and_water.is_some()
    }

    pub fn lines(&self) -> impl Iterator<Item = &[u8]> {
        self.symbols.chunks(self.cols)
    }

    pub fn grid(&self, is_open: impl Fn(u8) -> bool) -> Grid {
        Grid::from_bytes(&self.symbols, self.cols, is_open)
    }

    pub fn with_symbol(&self, cell: Cell, symbol: u8) -> Self {
        let mut symbols = self.symbols.clone();
        symbols[cell.row * self.cols + cell.col] = symbol;
        Self::new(symbols, self.cols)
    }

    pub fn memory_bytes(&self) -> usize {
        self.symbols.len() + self.map.memory_bytes()
    }
}
