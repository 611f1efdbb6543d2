//! The cheapest way through states of any type, which a hash table numbers as they are met.

use std::hash::Hash;
use std::ops::Add;

use indexmap::IndexSet;

use super::first_path::{Graph, Move, MovesOf, Path, first_path};
use crate::SolveError;

/// A search that meets more states than this gives up, at a few hundred megabytes.
pub const MAX_STATES: usize = 1 << 22;

/// The cheapest path from `start` to any goal, or `None` if there is none.
///
/// Of several, it is the one whose moves come first in dictionary order, in the order that `moves`
/// gives them. Moves may be free; a path never visits a state twice, and ends at its first goal.
///
/// # Errors
/// If there are over [`MAX_STATES`] states within reach at the cost of the best path.
///
/// ```
/// use puzzle_core::search::{Move, cheapest_path};
///
/// fn moves(&n: &u32) -> [Move<&'static str, u32, u32>; 2] {
///     [Move { label: "+1", to: n + 1, cost: 1 }, Move { label: "*2", to: n * 2, cost: 1 }]
/// }
///
/// let path = cheapest_path(1, moves, |&n| n == 10)?.unwrap();
/// assert_eq!((path.labels, path.cost), (vec!["+1", "*2", "+1", "*2"], 4));
/// # Ok::<(), puzzle_core::SolveError>(())
/// ```
pub fn cheapest_path<Label, State, Cost, Moves>(
    start: State,
    moves: impl Fn(&State) -> Moves,
    is_goal: impl Fn(&State) -> bool,
) -> Result<Option<Path<Label, Cost>>, SolveError>
where
    State: Eq + Hash,
    Cost: Copy + Ord + Default + Add<Output = Cost>,
    Moves: IntoIterator<Item = Move<Label, State, Cost>>,
{
    let states = IndexSet::from([start]);
    first_path(&mut Hashed { states, moves, is_goal, max_states: MAX_STATES }, false)
}

struct Hashed<State, MovesFn, IsGoal> {
    /// The start is the root.
    states: IndexSet<State>,
    moves: MovesFn,
    is_goal: IsGoal,
    max_states: usize,
}

impl<Label, State, Cost, Moves, MovesFn, IsGoal> Graph for Hashed<State, MovesFn, IsGoal>
where
    State: Eq + Hash,
    Cost: Copy + Ord + Default + Add<Output = Cost>,
    Moves: IntoIterator<Item = Move<Label, State, Cost>>,
    MovesFn: Fn(&State) -> Moves,
    IsGoal: Fn(&State) -> bool,
{
    type Label = Label;
    type Cost = Cost;

    fn count(&self) -> usize {
        self.states.len()
    }

    fn add_moves(
        &mut self,
        state: usize,
        _: Self::Cost,
        moves: &mut MovesOf<Self>,
    ) -> Result<(), SolveError> {
        for Move { label, to, cost } in (self.moves)(&self.states[state]) {
            let (to, _) = self.states.insert_full(to);
            if to == self.max_states {
                return Err(SolveError::new(format!(
                    "the search is over the limit of {to} states"
                )));
            }
            moves.push(Move { label, to, cost });
        }
        Ok(())
    }

    fn is_goal(&self, state: usize) -> bool {
        (self.is_goal)(&self.states[state])
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// For each state, where its moves lead and what they cost.
    type Edges = Vec<Vec<(usize, u32)>>;

    /// The least of all paths by cost and then by labels, found by trying each.
    fn best_by_trying_all(
        graph: &Edges,
        visited: &[usize],
        here: usize,
    ) -> Option<(u32, Vec<usize>)> {
        if here >= 5 {
            return Some((0, Vec::new()));
        }
        let visited = [visited, &[here]].concat();
        let mut paths = Vec::new();
        for (label, &(to, price)) in graph[here].iter().enumerate() {
            if !visited.contains(&to)
                && let Some((cost, labels)) = best_by_trying_all(graph, &visited, to)
            {
                paths.push((price + cost, [vec![label], labels].concat()));
            }
        }
        paths.into_iter().min()
    }

    fn moves(graph: &Edges, here: usize) -> impl Iterator<Item = Move<usize, usize, u32>> {
        graph[here].iter().enumerate().map(|(label, &(to, cost))| Move { label, to, cost })
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn agrees_with_trying_every_path_even_with_free_cycles(graph in vec(vec((0..7_usize, 0..3_u32), 0..5), 7)) {
            let found = cheapest_path(0, |&here| moves(&graph, here), |&state| state >= 5).unwrap();
            prop_assert_eq!(found.map(|path| (path.cost, path.labels)), best_by_trying_all(&graph, &[], 0));
        }
    }

    #[test]
    fn an_endless_space_is_an_error_that_names_the_limit() {
        let mut graph = Hashed {
            states: IndexSet::from([0]),
            max_states: 100,
            moves: |&n: &u32| [Move { label: (), to: n + 1, cost: 0 }],
            is_goal: |_: &u32| false,
        };
        assert!(
            first_path(&mut graph, false).unwrap_err().to_string().contains("limit of 100 states")
        );
    }
}
