//! Follows someone's route cell by cell. Nothing here is shared with the search.

use super::{Cell, Direction, Grid, Notation};
use crate::{Reader, Rejection};

/// How many steps a legal route takes each way.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steps([u64; 4]);

impl Steps {
    /// The steps in `direction`.
    pub fn toward(&self, direction: Direction) -> u64 {
        self.0[direction as usize]
    }

    /// All the steps.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }
}

/// The direction of a legal step, or what is wrong with it.
fn check_step(grid: &Grid, from: Cell, to: Option<Cell>) -> Result<Direction, &'static str> {
    let to = match to {
        Some(cell) if grid.contains(cell) => cell,
        _ => return Err("leaves the maze"),
    };
    let Some(direction) = Direction::between(from, to).filter(|way| !way.is_diagonal()) else {
        return Err("is not a move");
    };
    if !grid.is_open(to) {
        return Err("enters a wall");
    }
    Ok(direction)
}

impl Notation {
    /// Reads a route, and rejects it unless it leads from `start` to `goal` through open cells.
    pub fn walk(
        &self,
        reader: &mut Reader,
        grid: &Grid,
        start: Cell,
        goal: Cell,
    ) -> Result<Steps, Rejection> {
        let first = self.read(reader)?;
        if self.cell(first) != Some(start) {
            let reason = format!("starts at {}, not at {}", self.quote(first), self.name(start));
            return Err(Rejection::illegal(reason).at_step(0));
        }
        if !grid.is_open(start) {
            let reason = format!("starts at {}, which is a wall", self.name(start));
            return Err(Rejection::illegal(reason).at_step(0));
        }

        let mut steps = Steps::default();
        let mut here = start;
        while reader.take(self.joint) {
            let written = self.read(reader)?;
            match check_step(grid, here, self.cell(written)) {
                Ok(direction) => {
                    steps.0[direction as usize] += 1;
                    here = here.step(direction);
                }
                Err(fault) => {
                    let step = steps.total() as usize + 1;
                    let (from, to) = (self.name(here), self.quote(written));
                    let reason = format!("step {step}, {from} to {to}, {fault}");
                    return Err(Rejection::illegal(reason).at_step(step));
                }
            }
        }

        if here == goal {
            Ok(steps)
        } else if self.is_next(reader) {
            // The route goes on, so the fault is the missing joint and not where it stopped.
            Err(reader.expected(&format!("`{}` between cells", self.joint.trim())))
        } else {
            let reason =
                format!("ends at {}, not at the goal {}", self.name(here), self.name(goal));
            Err(Rejection::illegal(reason).at_step(steps.total() as usize))
        }
    }
}
