//! Turns a pattern of open cells and walls into the cells that a declaration has.
//!
//! Users store seeds, so the draws from the `Rng` must stay as they are.

use puzzle_core::{Bounds, Rng};

use crate::declaration::MAX_CELL_COST;
use crate::maze::Input;
use crate::rules::{Cells, Rules};

pub enum Palette {
    /// Indices into the symbols. `open` has the cheapest first.
    Symbols {
        open: Vec<u32>,
        walls: Vec<u32>,
    },
    Costs {
        least: u32,
        most: u32,
    },
}

impl Palette {
    /// Costs are those of the bounds, or else single digits as far as `like` suggests no others.
    pub fn new(like: &Input, bounds: &Bounds) -> Self {
        let rules = &like.rules;
        if let Cells::Symbols(symbols) = &rules.cells {
            let (mut open, mut walls) = (Vec::new(), Vec::new());
            for (index, symbol) in (0..).zip(symbols) {
                if symbol.cost.is_some() { open.push(index) } else { walls.push(index) }
            }
            open.sort_by_key(|&index| symbols[index as usize].cost);
            return Self::Symbols { open, walls };
        }
        let (least, most) = match bounds.range("costs").or_else(|| rules.bounds.range("costs")) {
            Some(range) => range.into_inner(),
            None => {
                let (least, most) = cost_range(like).unwrap_or((1, 9));
                (least.min(1), most.max(9))
            }
        };
        let most = most.min(if rules.is_spaced { MAX_CELL_COST.into() } else { 9 });
        Self::Costs { least: least.min(most) as u32, most: most as u32 }
    }

    pub fn cheapest(&self) -> u32 {
        match self {
            Self::Symbols { open, .. } => open.first().copied().unwrap_or(0),
            Self::Costs { least, .. } => *least,
        }
    }

    /// Any cell that is no wall.
    pub fn any_open(&self, rng: &mut Rng) -> u32 {
        match self {
            Self::Symbols { open, .. } => pick(open, rng),
            Self::Costs { least, most } => rng.within(*least as usize..=*most as usize) as u32,
        }
    }

    /// Where there are no walls, the costliest cell stands in for one.
    pub fn wall(&self, rng: &mut Rng) -> u32 {
        match self {
            Self::Symbols { open, walls } if walls.is_empty() => open.last().copied().unwrap_or(0),
            Self::Symbols { walls, .. } => pick(walls, rng),
            Self::Costs { most, .. } => *most,
        }
    }

    /// `rough_percent` of the open cells are of any kind, and the others the cheapest.
    pub fn cell(&self, is_open: bool, rough_percent: usize, rng: &mut Rng) -> u32 {
        match self {
            _ if !is_open => self.wall(rng),
            Self::Symbols { open, .. } if open.len() < 2 => self.cheapest(),
            _ if rng.chance(rough_percent) => self.any_open(rng),
            _ => self.cheapest(),
        }
    }
}

fn pick(values: &[u32], rng: &mut Rng) -> u32 {
    match values {
        [] => 0,
        [only] => *only,
        _ => values[rng.below(values.len())],
    }
}

/// The least and the most that an open cell of `input` costs, its marked ends aside.
pub fn cost_range(input: &Input) -> Option<(u64, u64)> {
    let mut range = None;
    for maze in &input.tests {
        for cell in maze.grid.cells().filter(|&cell| maze.mark(&input.rules, cell).is_none()) {
            if let Some(entry) = maze.cost(&input.rules, cell).map(u64::from) {
                let (least, most) = range.unwrap_or((entry, entry));
                range = Some((entry.min(least), entry.max(most)));
            }
        }
    }
    range
}

/// Whether cells can differ at all.
pub fn has_patterns(rules: &Rules) -> bool {
    match &rules.cells {
        Cells::Costs | Cells::Numbers => true,
        Cells::Symbols(symbols) => symbols.iter().any(|symbol| symbol.cost != symbols[0].cost),
    }
}
