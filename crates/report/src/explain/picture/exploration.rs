//! A picture of where a program went in a dialogue.

use puzzle_core::host::{Puzzle, Spot};
use puzzle_judge::dialogue::Exploration;

use super::model::{MAIN, Picture, Trail};

/// A window that holds a half-size contest maze whole.
const SIDE: usize = 64;

impl Picture {
    pub fn of_exploration(puzzle: &Puzzle, exploration: &Exploration) -> Option<Self> {
        let mut picture = Self::of_maze(&puzzle.scene()?, &[], None, SIDE);
        for cell in exploration.visited() {
            if let Some(index) = picture.index(cell) {
                picture.squares[index].is_visited = true;
            }
        }
        let Exploration { best_run, start, steps, is_cut, .. } = exploration.clone();
        let mut cells: Vec<_> =
            best_run.windows(2).map(|step| step[0].cell_towards(step[1])).collect();
        // A run that stops on an edge has reached the cell beyond.
        if let [.., before, last] = best_run[..] {
            let mirrored = |before: usize, last: usize| (2 * last).saturating_sub(before);
            let beyond = Spot {
                down: mirrored(before.down, last.down),
                right: mirrored(before.right, last.right),
            };
            cells.push(last.cell_towards(beyond));
        }
        cells.dedup();
        picture.add_route(MAIN, "best run", cells.into_iter(), &[]);
        picture.trail = Some(Trail { best_run, start, steps, is_cut });
        Some(picture)
    }
}
