//! Of the cheapest paths through numbered states, the one that the order of moves picks.
//!
//! It takes two passes. The first finds the least cost of each state. The second goes from the start
//! along the moves that waste nothing, which settles ties in a way that the order of a heap cannot.

use std::collections::VecDeque;
use std::ops::Add;

use super::numbered::{Exits, NumberedSearch};
use crate::SolveError;

/// The state from which every path begins.
pub const ROOT: usize = 0;

/// One way out of a state.
#[derive(Clone, Debug)]
pub struct Move<Label, State, Cost> {
    /// What the answer calls this move.
    pub label: Label,
    /// Where it leads.
    pub to: State,
    /// Never less than `Cost::default()`, which stands for zero.
    pub cost: Cost,
}

/// A way from the start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path<Label, Cost> {
    /// The moves, in order.
    pub labels: Vec<Label>,
    /// The sum of their costs.
    pub cost: Cost,
}

pub trait Graph {
    type Label;
    type Cost: Copy + Ord + Default + Add<Output = Self::Cost>;

    /// Above every number that has been given out so far.
    fn count(&self) -> usize;

    /// Adds the moves out of `state`, which costs `spent` to reach, in the order that breaks ties.
    fn add_moves(
        &mut self,
        state: usize,
        spent: Self::Cost,
        moves: &mut MovesOf<Self>,
    ) -> Result<(), SolveError>;

    fn is_goal(&self, state: usize) -> bool;
}

pub type MovesOf<G> = Vec<Move<<G as Graph>::Label, usize, <G as Graph>::Cost>>;
type PathOf<G> = Path<<G as Graph>::Label, <G as Graph>::Cost>;

/// The cheapest path from [`ROOT`] whose moves come first in dictionary order, after the fewest moves
/// if those are preferred. It visits no state twice, and ends at its first goal.
pub fn first_path<G: Graph>(
    graph: &mut G,
    prefers_fewest_moves: bool,
) -> Result<Option<PathOf<G>>, SolveError> {
    let mut search = NumberedSearch::new(graph.count())?;
    let Some(least) = least_cost(graph, &mut search)? else { return Ok(None) };

    // Free moves can form a cycle that wastes nothing.
    let mut is_visited = vec![false; graph.count()];
    // For each state entered, the entry before it and the move between them.
    let mut trail: Vec<(u32, Option<G::Label>)> = Vec::new();
    let mut waiting = VecDeque::from([(0, None, ROOT)]);
    let mut moves = Vec::new();
    // Breadth first for the fewest moves, else depth first. Both meet paths in dictionary order.
    while let Some((before, label, state)) = waiting.pop_front() {
        if std::mem::replace(&mut is_visited[state], true) {
            continue;
        }
        if !prefers_fewest_moves {
            trail.truncate(before as usize + 1);
        }
        let entry = trail.len() as u32;
        trail.push((before, label));
        if graph.is_goal(state) {
            return Ok(Some(Path { labels: labels_along(trail), cost: least }));
        }
        let here = search.cost_of(state).unwrap_or_default();
        graph.add_moves(state, here, &mut moves)?;
        moves.retain(|way| {
            here + way.cost <= least && search.cost_of(way.to) == Some(here + way.cost)
        });
        let onward = moves.drain(..).map(|way| (entry, Some(way.label), way.to));
        if prefers_fewest_moves {
            waiting.extend(onward);
        } else {
            onward.rev().for_each(|next| waiting.push_front(next));
        }
    }
    Ok(None)
}

/// It goes on through all states as cheap as the first goal, since a free move from any of them may
/// be part of the path that wins the tie.
fn least_cost<G: Graph>(
    graph: &mut G,
    search: &mut NumberedSearch<G::Cost>,
) -> Result<Option<G::Cost>, SolveError> {
    let mut least = Ok(None);
    let mut moves = Vec::new();
    let exits_of = |state: usize, exits: &mut Exits<G::Cost>| {
        let cost = exits.cost_so_far();
        if !least.as_ref().is_ok_and(|least: &Option<_>| least.is_none_or(|least| cost <= least)) {
            return;
        }
        if graph.is_goal(state) {
            least = Ok(Some(cost));
        } else if let Err(error) = graph.add_moves(state, cost, &mut moves) {
            least = Err(error);
        }
        exits.make_room(graph.count());
        for way in moves.drain(..) {
            exits.add(way.to, way.cost);
        }
    };
    search.cheapest(ROOT, exits_of, |_| false);
    least
}

/// Up to the last entry.
fn labels_along<Label>(mut trail: Vec<(u32, Option<Label>)>) -> Vec<Label> {
    let mut labels = Vec::new();
    while let Some((before, Some(label))) = trail.pop() {
        labels.push(label);
        trail.truncate(before as usize + 1);
    }
    labels.reverse();
    labels
}
