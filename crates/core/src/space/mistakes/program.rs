//! How one program moves about a maze, whatever its method of search.

use super::best_first::BestFirst;
use crate::grid::{Cell, Direction, Route};
use crate::space::rules::StateNumbers;
use crate::space::{Space, State};

/// A program's idea of a space. By default it is the right one.
pub struct Program<'a, S: Space> {
    /// The rules, as it has read them.
    pub space: &'a S,
    /// In the order in which it tries them.
    pub moves: &'a [S::Move],
    /// It enters no state that costs more to reach.
    pub budget: u64,
    /// The layer in which it marks a state as seen, if it leaves something out.
    pub marked_layer: Option<&'a dyn Fn(usize) -> usize>,
    /// What it takes a step to do, if not what the space says.
    pub step: Option<StepFn<S>>,
    /// It is A*, with this heuristic.
    pub estimate: Option<fn(&S, State) -> u64>,
}

type StepFn<S> = fn(&S, State, <S as Space>::Move) -> Option<(State, u64)>;

/// A route as a program believes in it, legal or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk<Move = Direction> {
    /// By the program's own prices.
    pub route: Route<Move>,
    /// From the start on. They need not be where the moves really lead.
    pub cells: Vec<Cell>,
}

impl<Move: Copy> Walk<Move> {
    /// A route that `space` allows.
    pub fn along(space: &impl Space<Move = Move>, route: Route<Move>) -> Self {
        let cells = space.cells(route.start, route.moves.iter().copied()).collect();
        Self { route, cells }
    }

    /// From each cell and the move that led to it, the start first.
    pub(super) fn through(steps: impl Iterator<Item = (Cell, Option<Move>)>, cost: u64) -> Self {
        let (mut cells, mut moves) = (Vec::new(), Vec::new());
        for (cell, by) in steps {
            cells.push(cell);
            moves.extend(by);
        }
        Self { route: Route { start: cells[0], moves, cost }, cells }
    }
}

impl<'a, S: Space> Program<'a, S> {
    /// One that follows the rules.
    pub fn new(space: &'a S) -> Self {
        let budget = space.most_cost();
        Self { space, moves: space.moves(), budget, marked_layer: None, step: None, estimate: None }
    }

    /// With these moves alone, in this order.
    #[must_use]
    pub fn trying(self, moves: &'a [S::Move]) -> Self {
        Self { moves, ..self }
    }

    /// With another budget.
    #[must_use]
    pub fn within(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// What it finds with a search that is done rightly.
    pub fn search(&self) -> Option<Walk<S::Move>> {
        BestFirst::RIGHT.search(self)
    }

    /// The starts that it can afford, each with its cost.
    pub(super) fn starts(&self) -> impl Iterator<Item = (State, u64)> {
        let begun = self.space.starts().into_iter().filter_map(|start| self.space.begin(start));
        begun.filter(|&(_, cost)| cost <= self.budget)
    }

    #[inline]
    pub(super) fn take(&self, from: State, by: S::Move, spent: u64) -> Option<(State, u64)> {
        match self.step {
            Some(step) => step(self.space, from, by),
            None => self.space.try_step(from, by, spent),
        }
    }

    /// Where it notes that it has seen `state`.
    #[inline]
    pub(super) fn mark(&self, numbers: StateNumbers, state: State) -> usize {
        let layer = self.marked_layer.map_or(state.layer, |marked| marked(state.layer));
        numbers.number(State { layer, ..state })
    }
}
