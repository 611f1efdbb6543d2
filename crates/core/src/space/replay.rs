//! The checker for any space. It shares the rules with the solver, but not the search.

use std::fmt::Display;

use super::rules::{Budget, Space, State};
use crate::Rejection;
use crate::grid::{Cell, Route};

const OUTSIDE: &str = "leaves the maze";

/// Follows someone's route step by step, and says which rule the first bad step breaks.
pub struct Replay<'a, S: Space, Name> {
    space: &'a S,
    name: Name,
    here: State,
    route: Route<S::Move>,
}

impl<'a, S: Space, Name: Fn(Cell) -> String> Replay<'a, S, Name> {
    /// Stands at `start`. `name` is what messages call a cell.
    pub fn new(space: &'a S, start: Cell, name: Name) -> Result<Self, Rejection> {
        let fault = if !space.starts().into_iter().any(|known| known == start) {
            match only(space.starts()) {
                Some(right) => format!("not at {}", name(right)),
                None => "which is no start".to_owned(),
            }
        } else if let Some((here, cost)) = space.begin(start) {
            return Ok(Self { space, name, here, route: Route { start, moves: Vec::new(), cost } });
        } else {
            "which is a wall".to_owned()
        };
        Err(Rejection::illegal(format!("starts at {}, {fault}", name(start))).at_step(0))
    }

    /// Where the route has come to.
    pub fn state(&self) -> State {
        self.here
    }

    /// Whether the route may end here.
    pub fn is_at_goal(&self) -> bool {
        self.space.is_goal(self.here)
    }

    /// Makes one of the space's moves. A rejected one changes nothing.
    pub fn take(&mut self, by: S::Move) -> Result<(), Rejection> {
        self.go_by(self.space.target(self.here, by), [by].into_iter())
    }

    /// Makes the first move that leads to `cell` and is allowed. A rejected one changes nothing.
    pub fn go_to(&mut self, cell: Cell) -> Result<(), Rejection> {
        let (space, here) = (self.space, self.here);
        let moves = space.moves().iter().flat_map(|&by| space.choices(here, by));
        self.go_by(cell, moves.filter(|&by| space.target(here, by) == cell))
    }

    fn go_by(&mut self, to: Cell, moves: impl Iterator<Item = S::Move>) -> Result<(), Rejection> {
        if !self.space.grid().contains(to) {
            return Err(self.bad_step(to, &OUTSIDE));
        }
        let mut first_refusal = None;
        for by in moves {
            match self.space.step_after(self.here, by, self.route.cost) {
                Ok((there, cost)) => {
                    self.here = there;
                    self.route.moves.push(by);
                    self.route.cost = self.route.cost.saturating_add(cost);
                    return Ok(());
                }
                Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
            }
        }
        Err(match first_refusal {
            Some(refusal) => self.bad_step(to, &refusal),
            None => self.bad_step(to, &"is not a move"),
        })
    }

    /// Rejects the next step, to `to`. `fault` is as a [refusal](Space::Refusal) is.
    #[cold]
    pub fn bad_step(&self, to: Cell, fault: &dyn Display) -> Rejection {
        let step = self.route.moves.len() + 1;
        let [from, to] = [self.here.cell, to].map(&self.name);
        Rejection::illegal(format!("step {step}, {from} to {to}, {fault}")).at_step(step)
    }

    /// The route, if it ends at a goal and is within the budget.
    pub fn finish(self) -> Result<Route<S::Move>, Rejection> {
        let Self { space, name, here, route } = self;
        if !space.is_goal(here) {
            let fault = match only(space.goals()) {
                _ if space.goals().into_iter().any(|goal| goal == here.cell) => {
                    space.why_no_goal(here)
                }
                Some(goal) => format!("not at the goal {}", name(goal)),
                None => "which is no goal".to_owned(),
            };
            let reason = format!("ends at {}, {fault}", name(here.cell));
            return Err(Rejection::illegal(reason).at_step(route.moves.len()));
        }
        match space.budget() {
            Some(Budget { name, most }) if route.cost > most => Err(Rejection::illegal(format!(
                "the route costs {}, but the {name} is {most}",
                route.cost
            ))),
            _ => Ok(route),
        }
    }
}

fn only(cells: impl IntoIterator<Item = Cell>) -> Option<Cell> {
    let mut cells = cells.into_iter();
    cells.next().filter(|_| cells.next().is_none())
}
