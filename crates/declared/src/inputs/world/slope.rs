//! Floors that rise little by little, for rules that compare a cell with the last.

use puzzle_core::Rng;
use puzzle_core::grid::{Cell, Direction, Grid};

/// How far each cell is along a random depth-first walk from `start`, on the open cells of `grid`.
/// Row by row; 0 where the walk does not come.
pub fn depths(grid: &Grid, start: Cell, rng: &mut Rng) -> Vec<usize> {
    let mut depths = vec![0; grid.rows() * grid.cols()];
    let (mut unseen, mut trail) = (grid.clone(), vec![start]);
    unseen.set(start, false);
    while let Some(&here) = trail.last() {
        let first = rng.below(4);
        let mut onward = (first..first + 4).map(|way| here.step(Direction::FOUR[way % 4]));
        match onward.find(|&cell| unseen.is_open(cell)) {
            Some(next) => {
                unseen.set(next, false);
                depths[next.row * grid.cols() + next.col] = trail.len();
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    depths
}
