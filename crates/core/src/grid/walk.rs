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
            let reject = |fault: &str| {
                let step = steps.total() as usize + 1;
                let (from, to) = (self.name(here), self.quote(written));
                Rejection::illegal(format!("step {step}, {from} to {to}, {fault}")).at_step(step)
            };
            let next = self.cell(written).filter(|&cell| grid.contains(cell));
            let next = next.ok_or_else(|| reject("leaves the maze"))?;
            let direction = here.direction_to(next).ok_or_else(|| reject("is not a move"))?;
            if !grid.is_open(next) {
                return Err(reject("enters a wall"));
            }
            steps.0[direction as usize] += 1;
            here = next;
        }

        if here == goal {
            Ok(steps)
        } else if self.is_next(reader) {
            Err(reader.expected(&format!("`{}` between cells", self.joint.trim())))
        } else {
            let reason =
                format!("ends at {}, not at the goal {}", self.name(here), self.name(goal));
            Err(Rejection::illegal(reason).at_step(steps.total() as usize))
        }
    }
}
