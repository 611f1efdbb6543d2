//! How near a maze comes to showing a mistake that random mazes do not. Each measure is a
//! difference in cost between two of its routes.

use std::iter;

use super::best_first::BestFirst;
use super::program::Program;
use super::rules::Rules;
use super::terrain::{Terrain, Walk};
use crate::grid::{Cell, Direction};

/// What a step along the dearer axis costs our probes, where one along the other costs 12.
const DISCOUNTS: [u64; 3] = [1, 6, 11];
const FULL_PRICE: u64 = 12;
const HAS_RIVAL: i128 = 4;
/// Above any difference in cost that matters.
const NEAR: u64 = 1000;
const WELL_APART: usize = 12;

/// For the cheapest route not to be the shortest, the shorter must climb more, and the cheaper
/// wander sideways, in a narrow range of ratios. A probe that takes climbing for very cheap finds a
/// rival to the cheapest route long before that.
pub fn to_fewest_steps(rules: &Rules, terrain: &Terrain) -> u64 {
    let right = without_budget(rules, terrain);
    let Some(best) = BestFirst::RIGHT.search(&right) else { return 0 };
    let [vertical, level] = [true, false].map(|vertical| axis_price(rules, vertical));
    let (dear, cheap) = (i128::from(vertical.max(level)), i128::from(vertical.min(level)));

    // With no rival yet, the more that the cheapest route wanders, the sooner there will be one.
    let mut closeness = wandering(&best, vertical > level).min(HAS_RIVAL);
    for discount in DISCOUNTS {
        let mut probe = without_budget(rules, terrain);
        for way in &mut probe.moves {
            let is_discounted = is_vertical(way.heading) == (vertical > level);
            way.price = if is_discounted { discount } else { FULL_PRICE };
        }
        let Some(rival) = BestFirst::RIGHT.search(&probe) else { break };
        let dearer_by = i128::from(true_cost(&right, &rival)) - i128::from(best.cost);
        let shorter_by = best.cells.len() as i128 - rival.cells.len() as i128;
        if dearer_by > 0 {
            // Weighed so that climbing cancels out, and only what the cheapest wanders counts.
            let merit = cheap * dearer_by + dear * shorter_by;
            closeness = closeness.max(HAS_RIVAL + merit.max(1));
        }
    }
    closeness.try_into().unwrap_or(u64::MAX)
}

/// The goal must be seen first from a cell that is no dearer to reach than the right one, but whose
/// last step makes it dearer in all.
pub fn to_early_sight(rules: &Rules, terrain: &Terrain) -> u64 {
    let right = without_budget(rules, terrain);
    let mut approaches = Vec::new();
    for &way in &rules.moves {
        let (down, across) = way.heading.offset();
        let Cell { row, col } = terrain.goal;
        let before = Cell::new(row.wrapping_add_signed(-down), col.wrapping_add_signed(-across));
        if terrain.toll(before).is_some()
            && let Some(last) = right.step(before, way)
            && let Some(walk) =
                BestFirst::RIGHT.search(&without_budget(rules, &terrain.ending_at(before)))
        {
            approaches.push(Approach { walk, last: last.cost });
        }
    }
    let mut closeness = 0;
    for dear in &approaches {
        for cheap in approaches.iter().filter(|cheap| cheap.last < dear.last) {
            let miss = (2 * cheap.walk.cost).abs_diff(2 * dear.walk.cost + 1);
            // Only where the two have parted can a change shift the balance.
            let pairs = iter::zip(&cheap.walk.cells, &dear.walk.cells);
            let shared = pairs.take_while(|(one, other)| one == other).count();
            let apart = cheap.walk.cells.len().min(dear.walk.cells.len()) - shared;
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

fn without_budget<'a>(rules: &Rules, terrain: &'a Terrain) -> Program<'a> {
    Program { budget: u64::MAX, ..Program::new(rules, terrain) }
}

fn is_vertical(heading: Direction) -> bool {
    matches!(heading, Direction::Up | Direction::Down)
}

fn axis_price(rules: &Rules, vertical: bool) -> u64 {
    let on_axis = rules.moves.iter().filter(|way| is_vertical(way.heading) == vertical);
    on_axis.map(|way| way.price).sum()
}

fn true_cost(right: &Program, walk: &Walk) -> u64 {
    let mut cost = right.ends().map_or(0, |(start, _)| start.cost);
    for &[from, to] in walk.cells.array_windows() {
        let way = right.moves.iter().find(|way| from.step(way.heading) == to);
        cost += way.and_then(|&way| right.step(from, way)).map_or(0, |step| step.cost);
    }
    cost
}
