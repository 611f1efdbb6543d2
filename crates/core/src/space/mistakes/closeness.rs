//! How near a maze comes to showing a mistake that random mazes do not. Each measure is a
//! difference in cost between two of its routes.

use std::iter;

use super::of_method::at_any_cost;
use super::of_reading::with_cell;
use super::program::Walk;
use crate::grid::{Cell, Direction, Moves};
use crate::space::{Space, State, Terrain};

/// What a step along the costlier axis costs our probes, where one along the other costs 12.
const DISCOUNTS: [u64; 3] = [1, 6, 11];
const FULL_PRICE: u64 = 12;
const HAS_RIVAL: i128 = 4;
/// Above any difference in cost that matters.
const NEAR: u64 = 1000;
const WELL_APART: usize = 12;

/// For the cheapest route not to be the shortest, the shorter must climb more, and the cheaper
/// wander sideways, in a narrow range of ratios. A probe that takes climbing for very cheap finds a
/// rival to the cheapest route long before that.
pub fn to_fewest_steps(terrain: &Terrain) -> u64 {
    let Some(best) = at_any_cost(terrain) else { return 0 };
    let [vertical, level] = [true, false].map(|vertical| axis_price(&terrain.moves, vertical));
    let (costly, cheap) = (i128::from(vertical.max(level)), i128::from(vertical.min(level)));

    // With no rival yet, the more that the cheapest route wanders, the sooner there will be one.
    let mut closeness = wandering(&best, vertical > level).min(HAS_RIVAL);
    for discount in DISCOUNTS {
        let is_discounted = |way| is_vertical(way) == (vertical > level);
        let moves = terrain.moves.repriced(|_| true, FULL_PRICE).repriced(is_discounted, discount);
        let Some(rival) = at_any_cost(&Terrain { moves, ..terrain.clone() }) else { break };
        let true_cost = terrain.cost_of(terrain.start, &rival.route.moves).unwrap_or(0);
        let costlier_by = i128::from(true_cost) - i128::from(best.route.cost);
        let shorter_by = best.cells.len() as i128 - rival.cells.len() as i128;
        if costlier_by > 0 {
            // Weighed so that climbing cancels out, and only what the cheapest wanders counts.
            let merit = cheap * costlier_by + costly * shorter_by;
            closeness = closeness.max(HAS_RIVAL + merit.max(1));
        }
    }
    closeness.try_into().unwrap_or(u64::MAX)
}

/// The goal must be seen first from a cell that is no costlier to reach than the right one, but whose
/// last step makes it costlier in all.
pub fn to_early_sight(terrain: &Terrain) -> u64 {
    let mut walled = with_cell(terrain, terrain.goal, false);
    let mut approaches = Vec::new();
    for &way in terrain.moves.order() {
        walled.goal = terrain.goal.step(way.opposite());
        if terrain.grid.is_open(walled.goal)
            && let Ok((_, last)) = terrain.step(State { cell: walled.goal, layer: 0 }, way)
            && let Some(walk) = at_any_cost(&walled)
        {
            approaches.push(Approach { walk, last });
        }
    }
    let mut closeness = 0;
    for costly in &approaches {
        for cheap in approaches.iter().filter(|cheap| cheap.last < costly.last) {
            let miss = (2 * cheap.walk.route.cost).abs_diff(2 * costly.walk.route.cost + 1);
            // Only where the two have parted can a change shift the balance.
            let pairs = iter::zip(&cheap.walk.cells, &costly.walk.cells);
            let shared = pairs.take_while(|(one, other)| one == other).count();
            let apart = cheap.walk.cells.len().min(costly.walk.cells.len()) - shared;
            closeness = closeness.max(NEAR.saturating_sub(miss) + apart.min(WELL_APART) as u64);
        }
    }
    closeness
}

/// One way into the goal: up to the cell before it, and the cost of the last step.
struct Approach {
    walk: Walk,
    last: u64,
}

/// The steps that `walk` takes away from its goal, along the level axis or else the vertical one.
fn wandering(walk: &Walk, is_level: bool) -> i128 {
    let line = |cell: &Cell| if is_level { cell.col } else { cell.row };
    let steps = walk.cells.array_windows().filter(|[from, to]| line(from) != line(to)).count();
    let direct = line(&walk.cells[0]).abs_diff(line(&walk.cells[walk.cells.len() - 1]));
    (steps - direct) as i128 / 2
}

fn is_vertical(way: Direction) -> bool {
    matches!(way, Direction::Up | Direction::Down)
}

fn axis_price(moves: &Moves, vertical: bool) -> u64 {
    moves.priced().filter(|&(way, _)| is_vertical(way) == vertical).map(|(_, price)| price).sum()
}
