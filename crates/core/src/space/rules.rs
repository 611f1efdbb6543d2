//! The trait for the rules of one input.

use std::fmt::Display;
use std::iter;

use super::general_search;
use crate::grid::{Cell, Grid, Route};
use crate::{Numbering, Scene, SolveError};

/// A cell, and whatever else matters there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// Where the mover is.
    pub cell: Cell,
    /// What it remembers, such as its keys or its heading, as a number below [`Space::layers`].
    pub layer: usize,
}

/// The most that a route may cost.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The statement's word for it, such as "stamina".
    pub name: &'static str,
    /// A route may cost exactly this.
    pub most: u64,
}

/// The rules of one input: where routes begin and end, and what each step does.
pub trait Space {
    /// To name mistakes, it must print as lower-case words joined by hyphens, as in
    /// `never-moves-up-left`.
    type Move: Copy + PartialEq + Send + Sync + 'static;
    /// Why a step is not allowed. It completes "step 3, (0,1) to (0,2), ...", as "enters a wall" does.
    type Refusal: Display;

    /// The maze's size, and the walls that a picture shows.
    fn grid(&self) -> &Grid;

    /// In the order that breaks ties.
    fn starts(&self) -> impl IntoIterator<Item = Cell>;

    /// The cells on which a route may end.
    fn goals(&self) -> impl IntoIterator<Item = Cell>;

    /// In the order that breaks ties.
    fn moves(&self) -> &[Self::Move];

    /// Where a move leads if nothing forbids it. That may be outside the grid.
    fn target(&self, from: State, by: Self::Move) -> Cell;

    /// The state after a move, and what the move costs. It is asked only about moves whose
    /// [target](Self::target) is inside the grid.
    fn step(&self, from: State, by: Self::Move) -> Result<(State, u64), Self::Refusal>;

    /// [`Self::step`], for a route that has cost `spent` so far. A space with deadlines puts them
    /// here. To have spent less must never forbid a step, or change where it leads or what it costs.
    #[inline]
    fn step_after(
        &self,
        from: State,
        by: Self::Move,
        _spent: u64,
    ) -> Result<(State, u64), Self::Refusal> {
        self.step(from, by)
    }

    /// What one of the [moves](Self::moves) stands for at `from`, such as a stride of each length.
    /// By default, itself.
    #[inline]
    fn choices(&self, _from: State, by: Self::Move) -> impl Iterator<Item = Self::Move> {
        iter::once(by)
    }

    /// How many states a cell has.
    fn layers(&self) -> usize {
        1
    }

    /// The state at a start, and what it costs to be there. `None` on a wall.
    fn begin(&self, start: Cell) -> Option<(State, u64)> {
        self.grid().is_open(start).then_some((State { cell: start, layer: 0 }, 0))
    }

    /// By default, any state on one of the [goals](Self::goals).
    fn is_goal(&self, state: State) -> bool {
        self.goals().into_iter().any(|goal| goal == state.cell)
    }

    /// What a state lacks that is on one of the goals and yet is none. It completes "ends at
    /// (2,2), ...".
    fn why_no_goal(&self, _state: State) -> String {
        "but in a state that is no goal".to_owned()
    }

    /// By default there is none.
    fn budget(&self) -> Option<Budget> {
        None
    }

    /// Whether the fewest moves win a tie, before the order of moves does.
    fn prefers_fewest_moves(&self) -> bool {
        false
    }

    /// What keeps open ends apart, given that something does.
    fn why_cut_off(&self) -> &'static str {
        "the allowed moves do not lead from the start to the goal"
    }

    /// A cheapest route, if one costs at most `most`. A space with a faster way than
    /// [`general_search`] puts it here.
    fn cheapest_within(&self, most: u64) -> Result<Option<Route<Self::Move>>, SolveError> {
        Ok(general_search(self)?.filter(|route| route.cost <= most))
    }

    /// The most that a route may cost.
    fn most_cost(&self) -> u64 {
        self.budget().map_or(u64::MAX, |budget| budget.most)
    }

    /// The answer: a cheapest route within the budget.
    fn best_route(&self) -> Result<Option<Route<Self::Move>>, SolveError> {
        self.cheapest_within(self.most_cost())
    }

    /// [`Self::step_after`] for any move, without the reason for a refusal.
    #[inline]
    fn try_step(&self, from: State, by: Self::Move, spent: u64) -> Option<(State, u64)> {
        let is_inside = self.grid().contains(self.target(from, by));
        if is_inside { self.step_after(from, by, spent).ok() } else { None }
    }

    /// The cells that anyone's moves visit, the start included. A refused move goes to its target.
    fn cells(
        &self,
        start: Cell,
        moves: impl IntoIterator<Item = Self::Move>,
    ) -> impl Iterator<Item = Cell> {
        let (mut here, mut spent) =
            self.begin(start).unwrap_or((State { cell: start, layer: 0 }, 0));
        iter::once(start).chain(moves.into_iter().map(move |by| {
            let legal = self.grid().contains(here.cell).then(|| self.try_step(here, by, spent));
            let (to, cost) = legal
                .flatten()
                .unwrap_or_else(|| (State { cell: self.target(here, by), ..here }, 0));
            (here, spent) = (to, spent.saturating_add(cost));
            here.cell
        }))
    }

    /// What `moves` cost from `start`, if they are all allowed. They need not end at a goal.
    fn cost_of(&self, start: Cell, moves: &[Self::Move]) -> Option<u64> {
        let (mut here, mut total) = self.begin(start)?;
        for &by in moves {
            let (to, cost) = self.try_step(here, by, total)?;
            (here, total) = (to, total.saturating_add(cost));
        }
        Some(total)
    }

    /// The maze with its ends, for [`Draw::scene`](crate::Draw::scene).
    fn scene(&self, numbering: Numbering) -> Scene {
        let starts = self.starts().into_iter().collect();
        Scene::of_maze(self.grid().clone(), starts, self.goals().into_iter().collect(), numbering)
    }

    /// For [`Draw::why_no_route`](crate::Draw::why_no_route), given that there is none.
    fn why_no_route(&self) -> String {
        if let Some(Budget { name, most }) = self.budget()
            && let Ok(Some(Route { cost, .. })) = self.cheapest_within(u64::MAX)
        {
            return format!("the cheapest route costs {cost}, but the {name} is {most}");
        }
        let reason = if self.starts().into_iter().all(|start| self.begin(start).is_none()) {
            "the start is on a wall"
        } else if !has_open_goal(self) {
            "the goal is on a wall"
        } else {
            self.why_cut_off()
        };
        reason.to_owned()
    }
}

pub(super) fn has_open_goal(space: &(impl Space + ?Sized)) -> bool {
    space.goals().into_iter().any(|goal| space.grid().is_open(goal))
}

/// Numbers the states of a space from 0, cell by cell.
#[derive(Clone, Copy)]
pub(super) struct StateNumbers {
    cols: usize,
    layers: usize,
    pub count: usize,
}

impl StateNumbers {
    pub fn of(space: &(impl Space + ?Sized)) -> Self {
        let (grid, layers) = (space.grid(), space.layers());
        Self {
            cols: grid.cols(),
            layers,
            count: (grid.rows() * grid.cols()).saturating_mul(layers),
        }
    }

    #[inline]
    pub fn number(self, State { cell, layer }: State) -> usize {
        assert!(layer < self.layers, "a state is in layer {layer}, of {}", self.layers);
        (cell.row * self.cols + cell.col) * self.layers + layer
    }

    #[inline]
    pub fn state(self, number: usize) -> State {
        let (index, layer) = (number / self.layers, number % self.layers);
        State { cell: Cell::new(index / self.cols, index % self.cols), layer }
    }
}
