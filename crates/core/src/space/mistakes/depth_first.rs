//! Backtracking, in the two ways that it goes wrong.

use super::list::Outcome;
use super::program::{Program, Walk};
use crate::Attempt;
use crate::space::rules::StateNumbers;
use crate::space::{Space, State};

/// Backtracking can take exponential time. It gets this many steps, and a few more for each open state.
const STEP_BUDGET: usize = 4000;

struct Frame<Move> {
    state: State,
    /// `None` at the start.
    by: Option<Move>,
    cost: u64,
    moves_tried: usize,
    /// Of the move that is being tried.
    choices_tried: usize,
}

impl<S: Space> Program<'_, S> {
    /// Goes depth first, and stops at the first route within the budget.
    pub fn first_route(&self) -> Attempt<Option<Walk<S::Move>>> {
        // With no budget, a state that led nowhere once would lead nowhere again.
        let unmarks = self.budget != u64::MAX;
        // Trying every route to find that none is affordable would use up the steps.
        if unmarks && self.search().is_none() {
            return Attempt::Answers(None);
        }
        self.backtrack(true, unmarks)
    }

    /// Keeps the best route that it sees, but never enters a state a second time.
    pub(super) fn never_unmarking(&self) -> Outcome<S> {
        self.backtrack(false, false)
    }

    fn backtrack(&self, stops_at_first: bool, unmarks: bool) -> Outcome<S> {
        let numbers = StateNumbers::of(self.space);
        let mut is_marked = vec![false; numbers.count];
        let mut starts = self.starts();
        let mut trail: Vec<Frame<S::Move>> = Vec::new();
        let mut best: Option<Walk<S::Move>> = None;

        for _ in 0..=STEP_BUDGET + 20 * self.space.grid().open_count() * self.space.layers() {
            let Some(top) = trail.last_mut() else {
                let Some((state, cost)) = starts.next() else { return Attempt::Answers(best) };
                is_marked[self.mark(numbers, state)] = true;
                trail.push(Frame { state, by: None, cost, moves_tried: 0, choices_tried: 0 });
                continue;
            };
            let (here, so_far) = (top.state, top.cost);
            if self.space.is_goal(here) {
                if best.as_ref().is_none_or(|best| so_far < best.route.cost) {
                    let steps = trail.iter().map(|frame| (frame.state.cell, frame.by));
                    best = Some(Walk::through(steps, so_far));
                }
                if stops_at_first {
                    return Attempt::Answers(best);
                }
                is_marked[self.mark(numbers, here)] = false;
                trail.pop();
                continue;
            }
            let Some(&by) = self.moves.get(top.moves_tried) else {
                is_marked[self.mark(numbers, here)] = !unmarks;
                trail.pop();
                continue;
            };
            let mut choices = self.space.choices(here, by).skip(top.choices_tried);
            let by = choices.next();
            top.choices_tried += 1;
            if choices.next().is_none() {
                (top.moves_tried, top.choices_tried) = (top.moves_tried + 1, 0);
            }
            let Some(by) = by else { continue };
            let Some((state, cost)) = self.take(here, by, so_far) else { continue };
            let (mark, cost) = (self.mark(numbers, state), so_far.saturating_add(cost));
            if !is_marked[mark] && cost <= self.budget {
                is_marked[mark] = true;
                trail.push(Frame { state, by: Some(by), cost, moves_tried: 0, choices_tried: 0 });
            }
        }
        Attempt::Unknown
    }
}
