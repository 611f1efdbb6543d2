//! The solver for any space.

use super::rules::{Space, StateNumbers};
use crate::SolveError;
use crate::grid::{Cell, Route};
use crate::search::Move;
use crate::search::first_path::{Graph, MovesOf, ROOT, first_path};

/// The cheapest route at any cost, by Dijkstra's search over every state. It takes no fast path, so
/// those can be tested against it.
///
/// Of several, it is the one whose start and moves come first in dictionary order, after
/// [`Space::prefers_fewest_moves`].
///
/// # Errors
/// If there is no memory for the states, at up to 21 bytes each, or they are 2^32 or more.
pub fn general_search<S: Space + ?Sized>(space: &S) -> Result<Option<Route<S::Move>>, SolveError> {
    let starts: Vec<_> = space.starts().into_iter().collect();
    let mut states = States { space, starts: &starts, numbers: StateNumbers::of(space) };
    let Some(path) = first_path(&mut states, space.prefers_fewest_moves())? else {
        return Ok(None);
    };
    let mut route = Route { start: starts[0], moves: Vec::new(), cost: path.cost };
    for label in path.labels {
        match label {
            Label::Start(index) => route.start = starts[index as usize],
            Label::Move(by) => route.moves.push(by),
        }
    }
    Ok(Some(route))
}

/// Each is numbered one higher than in `numbers`, after the [`ROOT`].
struct States<'a, S: ?Sized> {
    space: &'a S,
    starts: &'a [Cell],
    numbers: StateNumbers,
}

enum Label<Move> {
    Start(u32),
    Move(Move),
}

impl<S: Space + ?Sized> Graph for States<'_, S> {
    type Label = Label<S::Move>;
    type Cost = u64;

    fn count(&self) -> usize {
        self.numbers.count.saturating_add(1)
    }

    fn add_moves(
        &mut self,
        state: usize,
        spent: u64,
        moves: &mut MovesOf<Self>,
    ) -> Result<(), SolveError> {
        let Self { space, starts, numbers } = *self;
        let mut add = |label, outcome: Option<_>| {
            moves.extend(outcome.map(|(to, cost)| Move {
                label,
                to: numbers.number(to) + 1,
                cost,
            }));
        };
        if state == ROOT {
            for (index, &start) in (0..).zip(starts) {
                add(Label::Start(index), space.begin(start));
            }
        } else {
            let from = numbers.state(state - 1);
            for by in space.moves().iter().flat_map(|&by| space.choices(from, by)) {
                add(Label::Move(by), space.try_step(from, by, spent));
            }
        }
        Ok(())
    }

    fn is_goal(&self, state: usize) -> bool {
        state != ROOT && self.space.is_goal(self.numbers.state(state - 1))
    }
}
