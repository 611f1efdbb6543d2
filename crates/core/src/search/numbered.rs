//! Dijkstra's search and A*, over states that are numbered from 0.

use std::ops::Add;

use super::queue::{Queue, Waiting};
use crate::SolveError;

/// Finds cheapest ways through states that the caller numbers, such as `row * cols + col`.
///
/// It takes 12 to 20 bytes for each state that it reaches. Of several cheapest ways it finds the
/// same one on every run. It can be used again, and then clears only what it reached.
///
/// ```
/// use puzzle_core::search::{Exits, NumberedSearch};
///
/// fn exits(n: usize, exits: &mut Exits<u32>) {
///     if n < 10 {
///         exits.add(n + 1, 2);
///         exits.add(n * 2, 3);
///     }
/// }
///
/// let mut search = NumberedSearch::new(20)?;
/// let found = search.cheapest(1, exits, |n| n == 10).unwrap();
/// assert_eq!((found.cost(), found.states()), (10, vec![1, 2, 4, 5, 10]));
/// # Ok::<(), puzzle_core::SolveError>(())
/// ```
#[derive(Debug)]
pub struct NumberedSearch<Cost> {
    /// For each state, its least known cost and its *link*: one more than the state before it, or 0
    /// if it has not been reached. A tuple, since `vec!` then takes zeroed pages and touches none.
    records: Vec<(Cost, u32)>,
    reached: Vec<u32>,
    queue: Queue<Cost>,
}

/// Takes the moves out of one state.
pub struct Exits<'a, Cost> {
    search: &'a mut NumberedSearch<Cost>,
    estimate: Option<&'a dyn Fn(usize) -> Cost>,
    from: usize,
    cost_so_far: Cost,
}

/// A cheapest way to a goal.
#[derive(Debug)]
pub struct Found<'a, Cost> {
    records: &'a [(Cost, u32)],
    goal: usize,
}

impl<Cost: Copy + Ord + Default + Add<Output = Cost>> NumberedSearch<Cost> {
    /// For the states `0..count`. `Cost::default()` stands for zero.
    ///
    /// # Errors
    /// If there is no memory for so many, or they are 2^32 or more.
    pub fn new(count: usize) -> Result<Self, SolveError> {
        // Asked for first, since `vec!` would end the process.
        let has_room = || Vec::<(Cost, [u32; 2])>::new().try_reserve_exact(count).is_ok();
        if u32::try_from(count).is_err() || !has_room() {
            return Err(SolveError::new(format!("there is no memory to search {count} states")));
        }
        let records = vec![(Cost::default(), 0); count];
        Ok(Self { records, reached: Vec::new(), queue: Queue::default() })
    }

    /// The cheapest way from `start` to any goal, or `None` if there is none. `exits_of` adds the
    /// moves out of a state.
    ///
    /// # Panics
    /// If a state's number is not below the count.
    pub fn cheapest(
        &mut self,
        start: usize,
        exits_of: impl FnMut(usize, &mut Exits<Cost>),
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<Found<'_, Cost>> {
        self.run(start, exits_of, is_goal, None)
    }

    /// Like [`Self::cheapest`], with a heuristic: an `estimate` of the cost from a state to the
    /// nearest goal. The closer it is, the quicker the search. It must never be too high.
    pub fn cheapest_with_estimate(
        &mut self,
        start: usize,
        exits_of: impl FnMut(usize, &mut Exits<Cost>),
        is_goal: impl Fn(usize) -> bool,
        estimate: impl Fn(usize) -> Cost,
    ) -> Option<Found<'_, Cost>> {
        self.run(start, exits_of, is_goal, Some(&estimate))
    }

    #[inline(always)]
    fn run(
        &mut self,
        start: usize,
        mut exits_of: impl FnMut(usize, &mut Exits<Cost>),
        is_goal: impl Fn(usize) -> bool,
        estimate: Option<&dyn Fn(usize) -> Cost>,
    ) -> Option<Found<'_, Cost>> {
        self.queue.clear();
        for state in self.reached.drain(..) {
            self.records[state as usize].1 = 0;
        }
        let zero = Cost::default();
        Exits { search: self, estimate, from: start, cost_so_far: zero }.add(start, zero);

        while let Some(Waiting { state, link, .. }) = self.queue.pop() {
            let state = state as usize;
            let (cost, best_link) = self.records[state];
            // A cheaper way to it was found after this entry was queued.
            if link != best_link {
                continue;
            }
            if is_goal(state) {
                return Some(Found { records: &self.records, goal: state });
            }
            exits_of(state, &mut Exits { search: self, estimate, from: state, cost_so_far: cost });
        }
        None
    }

    /// How many states it has room for.
    pub fn count(&self) -> usize {
        self.records.len()
    }

    /// By the last search.
    pub fn states_reached(&self) -> usize {
        self.reached.len()
    }

    /// The least cost of a state, after a search that met no goal. `None` if it was not reached.
    pub fn cost_of(&self, state: usize) -> Option<Cost> {
        let (cost, link) = self.records[state];
        (link != 0).then_some(cost)
    }
}

impl<Cost: Copy + Ord + Add<Output = Cost>> Exits<'_, Cost> {
    /// A move to the state `to`. Its `cost` is never less than zero.
    #[inline]
    pub fn add(&mut self, to: usize, cost: Cost) {
        let estimate = self.estimate;
        self.add_with(to, cost, |cost| estimate.map_or(cost, |estimate| cost + estimate(to)));
    }

    /// For a caller that has what the estimate needs at hand. `total` adds it to a cost.
    #[inline(always)]
    pub fn add_with(&mut self, to: usize, cost: Cost, total: impl FnOnce(Cost) -> Cost) {
        let cost = self.cost_so_far + cost;
        let (known, old_link) = self.search.records[to];
        if old_link == 0 {
            self.search.reached.push(to as u32);
        } else if known <= cost {
            return;
        }
        let link = self.from as u32 + 1;
        self.search.records[to] = (cost, link);
        self.search.queue.push(Waiting { total: total(cost), state: to as u32, link });
    }

    /// Whether that move is the best way to `to` so far. It takes no branch.
    #[inline]
    pub fn improves(&self, to: usize, cost: Cost) -> bool {
        let (known, link) = self.search.records[to];
        (link == 0) | (self.cost_so_far + cost < known)
    }

    /// The least cost of this state.
    pub fn cost_so_far(&self) -> Cost {
        self.cost_so_far
    }

    /// For states that are numbered as they are met.
    pub(super) fn make_room(&mut self, count: usize) {
        if self.search.records.len() < count {
            self.search.records.resize(count, (self.cost_so_far, 0));
        }
    }

    /// The state before this one on the way here. The start's is itself.
    pub fn came_from(&self) -> usize {
        self.search.records[self.from].1 as usize - 1
    }
}

impl<Cost: Copy> Found<'_, Cost> {
    /// The sum of the costs of its moves.
    pub fn cost(&self) -> Cost {
        self.records[self.goal].0
    }

    /// From the start to the goal, with both.
    pub fn states(&self) -> Vec<usize> {
        let mut states = vec![self.goal];
        let mut here = self.goal;
        while self.records[here].1 as usize - 1 != here {
            here = self.records[here].1 as usize - 1;
            states.push(here);
        }
        states.reverse();
        states
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    const STATES: usize = 9;
    const FIRST_GOAL: usize = 7;

    /// From each state to the nearest goal, by Bellman and Ford's method.
    fn distances(graph: &[Vec<(usize, u32)>]) -> Vec<Option<u32>> {
        let mut known: Vec<_> =
            (0..STATES).map(|state| (state >= FIRST_GOAL).then_some(0)).collect();
        for _ in 0..STATES {
            for state in 0..FIRST_GOAL {
                let onward = graph[state].iter().filter_map(|&(to, cost)| Some(known[to]? + cost));
                known[state] = onward.min();
            }
        }
        known
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn finds_a_cheapest_way_with_any_estimate_that_is_not_too_high(
            graph in vec(vec((0..STATES, 0..5_u32), 0..5), STATES),
            shortfalls in vec(0..6_u32, STATES),
        ) {
            let distances = distances(&graph);
            let exits_of = |state: usize, exits: &mut Exits<u32>| {
                for &(to, cost) in &graph[state] {
                    exits.add(to, cost);
                }
            };
            let is_goal = |state| state >= FIRST_GOAL;
            let estimate = |state: usize| distances[state].unwrap_or(9).saturating_sub(shortfalls[state]);
            let mut search = NumberedSearch::new(STATES).unwrap();
            for (start, &distance) in distances.iter().enumerate() {
                let plain = search.cheapest(start, exits_of, is_goal).map(|found| found.cost());
                prop_assert_eq!(plain, distance);
                let found = search.cheapest_with_estimate(start, exits_of, is_goal, estimate);
                prop_assert_eq!(found.as_ref().map(Found::cost), distance);
                if let Some(states) = found.as_ref().map(Found::states) {
                    let mut paid = 0;
                    for pair in states.windows(2) {
                        let moves = graph[pair[0]].iter().filter(|&&(to, _)| to == pair[1]);
                        paid += moves.map(|&(_, cost)| cost).min().unwrap();
                    }
                    prop_assert_eq!((states[0], Some(paid)), (start, distance));
                }
            }
        }
    }

    #[test]
    fn more_states_than_memory_is_an_error() {
        let error = NumberedSearch::<u32>::new(usize::MAX / 2).unwrap_err();
        assert!(error.to_string().contains("no memory"));
    }
}
