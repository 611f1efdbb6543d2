//! `accept = "first"`: whether a best route is the one that the order of moves picks.
//!
//! No walk can tell which route is the first. It is asked of the general search, and not of the
//! tuned ones that give our own answer.

use puzzle_core::Rejection;
use puzzle_core::grid::Route;
use puzzle_core::space::{Space, general_search};

use super::walk::Walked;
use crate::maze::Maze;
use crate::rules::{AnswerField, CellField, Piece, Rules};
use crate::world::Step;

const NOT_FIRST: &str = "the route is a best one, but not the first in the order of moves";

/// Lets a costlier route pass, for the grader to report as such.
pub fn require_first(rules: &Rules, maze: &Maze, walked: &Walked) -> Result<(), Rejection> {
    match (walked, maze.terrain(rules)) {
        (Walked::OnTerrain(route), Some(terrain)) => {
            compare(&terrain, route, |_| (), |by| by.to_string(), true)
        }
        (Walked::OnTerrain(_), None) => Ok(()),
        (Walked::InWorld(world, route), _) => {
            // Moves that are written alike are the same to a reader.
            let has_letters = rules.asks_for(AnswerField::Letters)
                || rules.cell.contains(&Piece::Field(CellField::Move));
            let letter =
                |step: Step| rules.letters.of_way[step.way as usize].filter(|_| has_letters);
            let name = |step: Step| rules.mechanics.ways[step.way as usize].name.clone();
            compare(&**world, route, letter, name, rules.asks_for(AnswerField::Route))
        }
    }
}

fn compare<S: Space, Letter: PartialEq>(
    space: &S,
    route: &Route<S::Move>,
    letter: impl Fn(S::Move) -> Letter,
    name: impl Fn(S::Move) -> String,
    compares_cells: bool,
) -> Result<(), Rejection> {
    let first = general_search(space).or_else(|_| space.best_route()).ok().flatten();
    let Some(first) = first.filter(|first| route.cost() <= first.cost()) else { return Ok(()) };
    let (moves, enough) = (route.moves().len(), first.moves().len());
    if space.prefers_fewest_moves() && moves > enough {
        return Err(Rejection::illegal(format!(
            "the route is a cheapest one, but has {moves} moves where {enough} are enough"
        )));
    }
    if route.start() != first.start() {
        return Err(
            Rejection::illegal(format!("{NOT_FIRST}: an earlier start is as good")).at_step(0)
        );
    }
    let [theirs, ours] = [route, &first].map(|route| {
        let cells = space.cells(route.start(), route.moves().iter().copied());
        route.moves().iter().copied().zip(cells.skip(1))
    });
    for (step, ((taken, there), (first, here))) in (1..).zip(theirs.zip(ours)) {
        if letter(taken) != letter(first) || (compares_cells && there != here) {
            let (taken, first) = (name(taken), name(first));
            let reason = format!("{NOT_FIRST}: step {step} goes {taken} where {first} comes first");
            return Err(Rejection::illegal(reason).at_step(step));
        }
    }
    Ok(())
}
