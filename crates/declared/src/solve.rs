//! The best route through one maze.

use puzzle_core::grid::{Cell, Direction, Journey, Moves};

use crate::maze::{Maze, Route};
use crate::rules::{Cells, End, Rules};

/// The dearest move that [`Moves`] allows.
const MAX_TUNED_COST: u8 = 63;

/// The cheapest route, if one is within the budget.
///
/// Of several, it is the first in dictionary order of the moves. The fewest moves come before that
/// where a cell may cost nothing, and where free moves can lead in a circle. A free move alone, such
/// as frog's `down`, changes nothing.
pub fn best_route(rules: &Rules, maze: &Maze) -> Option<Route> {
    let start_toll = maze.toll(rules, maze.start)?;
    let paid = if rules.counts_start { start_toll.into() } else { 0 };
    let journey = Journey {
        start: maze.start,
        goal: maze.goal,
        moves: &rules.moves,
        cuts_corners: rules.cuts_corners,
        prefers_fewest_moves: may_have_free_cells(rules),
        budget: maze.budget.checked_sub(paid)?,
    };
    let (moves, cost) = match Uniform::of(rules, &journey) {
        Some(uniform) => uniform.route(maze, &journey)?,
        None => maze
            .grid
            .route_with_tolls(&journey, |cell: Cell| maze.toll(rules, cell).unwrap_or(0))?,
    };
    Some(Route { moves, cost: cost.checked_add(paid)? })
}

/// By the declaration, so that all its mazes break ties alike. `"costs"` may be 0 unless its bounds
/// say otherwise; a maze that has a 0 in spite of them is searched as if they did not.
fn may_have_free_cells(rules: &Rules) -> bool {
    match &rules.cells {
        Cells::Symbols(symbols) => symbols.iter().any(|symbol| symbol.cost == Some(0)),
        Cells::Costs => rules.bounds.range("costs").is_none_or(|costs| costs.contains(&0)),
    }
}

/// Rules that the tuned search can serve: four straight moves among cells of one cost.
struct Uniform {
    moves: Moves,
    toll: u64,
    /// What every route saves because the goal is a mark, which costs 1.
    saving: u64,
}

impl Uniform {
    fn of(rules: &Rules, journey: &Journey) -> Option<Self> {
        let mut tolls = rules.symbols().iter().filter_map(|symbol| symbol.cost);
        let toll = tolls.next()?;
        if toll == 0 || tolls.any(|other| other != toll) || journey.has_free_round_trip() {
            return None;
        }
        let mut moves = Vec::new();
        for &(heading, cost) in &rules.moves {
            let way = Direction::FOUR.into_iter().find(|&way| way == heading)?;
            moves.push((way, u8::try_from(cost).ok().filter(|&cost| cost <= MAX_TUNED_COST)?));
        }
        let moves: [_; 4] = moves.try_into().ok()?;
        let mut saving = 0;
        if matches!(rules.goal, End::Mark(_)) && toll > 1 && journey.start != journey.goal {
            let (_, last_move) = moves[0];
            // Otherwise the saving depends on the side from which the goal is entered.
            if moves.iter().any(|&(_, cost)| cost != last_move) {
                return None;
            }
            saving = u64::from(toll - 1) * u64::from(last_move);
        }
        Some(Self { moves: Moves::new(moves), toll: toll.into(), saving })
    }

    fn route(&self, maze: &Maze, journey: &Journey) -> Option<(Vec<Direction>, u64)> {
        let budget = journey.budget.saturating_add(self.saving) / self.toll;
        let route = maze.grid.cheapest_route(maze.start, maze.goal, &self.moves, budget)?;
        let moves = route.moves().to_vec();
        Some((moves, route.cost() * self.toll - self.saving))
    }
}

#[cfg(test)]
mod tests;
