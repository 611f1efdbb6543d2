//! From the states of a search to a route.

use std::iter;

use puzzle_core::grid::{Cell, Direction, Route};
use puzzle_core::search::Found;

/// From each state's cell to the next, the diagonal steps come first.
pub fn route_through(found: &Found<u64>, cell_of: impl Fn(usize) -> Cell) -> Route {
    let turns: Vec<_> = found.states().into_iter().map(cell_of).collect();
    let mut moves = Vec::new();
    for &[from, to] in turns.array_windows() {
        let (rows, cols) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
        let (down, right) = (to.row > from.row, to.col > from.col);
        let diagonal = match (down, right) {
            (false, false) => Direction::UpLeft,
            (false, true) => Direction::UpRight,
            (true, false) => Direction::DownLeft,
            (true, true) => Direction::DownRight,
        };
        let straight = match (rows > cols, down, right) {
            (true, false, _) => Direction::Up,
            (true, true, _) => Direction::Down,
            (false, _, false) => Direction::Left,
            (false, _, true) => Direction::Right,
        };
        moves.extend(iter::repeat_n(diagonal, rows.min(cols)));
        moves.extend(iter::repeat_n(straight, rows.abs_diff(cols)));
    }
    Route::new(turns[0], moves, found.cost())
}
