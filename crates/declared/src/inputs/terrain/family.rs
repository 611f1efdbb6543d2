//! One maze of a family.

use puzzle_core::Rng;

use super::palette::Palette;
use super::sketch::{Frame, least_cost, with_a_way_through, with_budget};
use crate::inputs::bounds::fitted;
use crate::inputs::families::{Pattern, SMALL, sides};
use crate::maze::Maze;
use crate::rules::Rules;

const MAX_TRIES: usize = 64;
/// After this many mazes with no route, where one is needed, a way is cut through the next.
const TRIES_BEFORE_MENDING: usize = 8;

pub fn of_family(
    rules: &Rules,
    palette: &Palette,
    pattern: Pattern,
    rng: &mut Rng,
    size: usize,
) -> Option<Maze> {
    let bounds = &rules.bounds;
    let needs_route = rules.no_route.is_none() || bounds.holds("connected");
    for tries in 0..MAX_TRIES {
        // One cell has no room for two marks.
        let size = if tries > 0 { size.max(2) } else { size };
        let sides = fitted(rules, bounds, sides(rng, size));
        let frame = Frame::with_random_ends(rules, sides, pattern.pitch_of_open_cells(size), rng);
        if frame.start == frame.goal && bounds.holds("distinct_ends") {
            continue;
        }
        let has_walls = rules.symbols().iter().any(|symbol| symbol.cost.is_none());
        let mut grid = pattern.grid(has_walls.then_some(10..=35), rng, sides, size);
        grid.set(frame.start, true);
        grid.set(frame.goal, true);
        let rough_percent = if pattern == Pattern::Random { 100 } else { 20 };
        let Some(mut maze) =
            frame.fill(rules, |cell| palette.cell(grid.is_open(cell), rough_percent, rng))
        else {
            continue;
        };
        if needs_route && least_cost(rules, &maze).is_none() {
            if tries < TRIES_BEFORE_MENDING && size <= SMALL {
                continue;
            }
            let Some(mended) = with_a_way_through(rules, &maze, palette.cheapest()) else {
                continue;
            };
            maze = mended;
        }
        if let Some(maze) = with_budget(rules, bounds, maze, rng) {
            return Some(maze);
        }
    }
    None
}
