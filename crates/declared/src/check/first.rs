//! `accept = "first"`: whether a best route is the one that the order of moves picks.

use puzzle_core::Rejection;
use puzzle_core::grid::Route;
use puzzle_core::space::{Space, Terrain, general_search};

/// Lets a costlier route pass, for the grader to report as such.
///
/// No walk can tell which route is the first. It is asked of the general search, and not of the
/// tuned ones that give our own answer.
pub fn require_first(terrain: &Terrain, route: &Route) -> Result<(), Rejection> {
    let first = general_search(terrain).ok().flatten().or_else(|| terrain.route());
    let Some(first) = first.filter(|first| route.cost() <= first.cost()) else { return Ok(()) };
    let (moves, enough) = (route.moves().len(), first.moves().len());
    if terrain.prefers_fewest_moves() && moves > enough {
        return Err(Rejection::illegal(format!(
            "the route is a cheapest one, but has {moves} moves where {enough} are enough"
        )));
    }
    for (step, (taken, first)) in (1..).zip(route.moves().iter().zip(first.moves())) {
        if taken != first {
            let reason = format!(
                "the route is a best one, but not the first in the order of moves: step {step} \
                 goes {taken} where {first} comes first"
            );
            return Err(Rejection::illegal(reason).at_step(step));
        }
    }
    Ok(())
}
