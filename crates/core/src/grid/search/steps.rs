//! Moves, as changes of index in a flat array.

use crate::grid::{Direction, Moves};

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub way: Direction,
    pub cost: u64,
    pub offset: isize,
    /// From where it begins to the two cells that it passes between, if those must be open.
    pub sides: Option<[isize; 2]>,
}

impl Step {
    /// In the order of `moves`, where rows are `stride` apart.
    pub fn all(moves: &Moves, stride: usize) -> Vec<Self> {
        let mut steps = Vec::new();
        for (way, cost) in moves.priced() {
            let (down, right) = way.offset();
            let down = down * stride as isize;
            let sides = (way.is_diagonal() && !moves.cuts_corners()).then_some([down, right]);
            steps.push(Self { way, cost, offset: down + right, sides });
        }
        steps
    }
}

/// Up to four steps of one cost, seen from the cell that they enter.
pub(super) struct Fan {
    pub cost: u64,
    /// To where each begins. One that is not needed is 0, and no cell improves on itself.
    pub back: [isize; 4],
    /// To the cells that each passes between, if those must be open.
    pub sides: Option<[[isize; 2]; 4]>,
}

impl Fan {
    pub fn all(steps: &[Step]) -> Vec<Self> {
        let kind = |step: &Step| (step.cost, step.sides.is_some());
        let mut steps = steps.to_vec();
        steps.sort_by_key(kind);
        let mut fans = Vec::new();
        for alike in steps.chunk_by(|a, b| kind(a) == kind(b)).flat_map(|run| run.chunks(4)) {
            let mut fan = Self { cost: alike[0].cost, back: [0; 4], sides: None };
            for (index, step) in alike.iter().enumerate() {
                fan.back[index] = -step.offset;
                if let Some([down, right]) = step.sides {
                    fan.sides.get_or_insert_default()[index] = [-down, -right];
                }
            }
            fans.push(fan);
        }
        fans
    }
}
