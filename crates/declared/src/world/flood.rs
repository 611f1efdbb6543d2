//! Visits the states of a world, the cheapest first, and keeps no routes.

use std::ops::ControlFlow;

use puzzle_core::SolveError;
use puzzle_core::search::{self, NumberedSearch};
use puzzle_core::space::Space;

use super::board::Spot;
use super::exits::{Exits, Sink};
use super::per_cell::PerCell;
use super::step::Node;
use super::sweep::Sweep;
use super::whole::World;

impl World {
    /// What the best route costs, the budget aside.
    pub fn least_cost(&self) -> Result<Option<u64>, SolveError> {
        match self.as_terrain() {
            Some(terrain) => Ok(terrain.least_cost()),
            None => Ok(self.flood_to_goal()?.0),
        }
    }

    /// The least cost, and how many states are visited up to there.
    pub fn flood_to_goal(&self) -> Result<(Option<u64>, u64), SolveError> {
        let mut is_goal = vec![0_u64; self.board.kinds.len().div_ceil(64)];
        for &goal in &self.goals {
            is_goal[goal / 64] |= 1 << (goal % 64);
        }
        let (mut least, outside) = (None, self.outside_layer());
        let visited = self.flood(Some(&self.goals), |node, cost| {
            if node.layer == outside
                || (is_goal[node.spot / 64] >> (node.spot % 64) & 1 == 1 && self.may_end(node))
            {
                least = Some(cost);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        })?;
        Ok((least, visited))
    }

    /// What it costs to reach each cell in any state, within the budget.
    pub fn distances(&self) -> Result<PerCell, SolveError> {
        let mut costs = PerCell::new(&self.board);
        self.visit_cells(self.most_cost(), |spot, cost| costs.set(spot, cost))?;
        Ok(costs)
    }

    /// By kind, how many cells can be reached for at `most` this, and the most that one of them costs.
    pub fn reach_by_kind(&self, most: u64) -> Result<[[u64; 2]; 256], SolveError> {
        let mut reach = [[0; 2]; 256];
        self.visit_cells(most, |spot, cost| {
            let [count, most] = &mut reach[usize::from(self.board.kinds[spot])];
            (*count, *most) = (*count + 1, cost);
        })?;
        Ok(reach)
    }

    /// Each once, the cheapest first.
    #[inline]
    fn visit_cells(&self, most: u64, mut visit: impl FnMut(Spot, u64)) -> Result<(), SolveError> {
        let has_layers = self.layers.count > 1;
        let mut is_visited = vec![false; if has_layers { self.board.kinds.len() } else { 0 }];
        let flooded = self.flood(None, |node, cost| {
            if cost > most {
                return ControlFlow::Break(());
            }
            if !(has_layers && std::mem::replace(&mut is_visited[node.spot], true)) {
                visit(node.spot, cost);
            }
            ControlFlow::Continue(())
        });
        flooded.map(drop)
    }

    /// `visit` gets states with their least costs. It may miss those that others are as good as, and
    /// those that are not on a `watched` spot. It gives how many it has come to.
    #[inline]
    fn flood(
        &self,
        watched: Option<&[Spot]>,
        mut visit: impl FnMut(Node, u64) -> ControlFlow<()>,
    ) -> Result<u64, SolveError> {
        let step_cost = self
            .rules
            .uniform_cost()
            .filter(|_| self.board.values.is_empty() || !self.rules.has_cell_costs());
        let mut reached = 0;
        if let Some((step_cost, fires)) = step_cost.zip(self.fires_for_tiles()) {
            _ = self.flood_tiles(&fires, step_cost, watched, &mut reached, visit);
            return Ok(reached);
        }
        let mut counting = |node, cost| {
            reached += 1;
            visit(node, cost)
        };
        match step_cost {
            Some(step_cost) => Sweep::new(self).run(&self.begun(), step_cost, counting),
            None => {
                self.cheapest_first(|node, cost| counting(node, cost).map_continue(|()| true))?
            }
        }
        self.trusted(reached)
    }

    /// The starts, each with its cost.
    pub(super) fn begun(&self) -> Vec<(Node, u64)> {
        self.starts.iter().filter_map(|&spot| self.begin_at(spot)).collect()
    }

    /// `visit` gets each state with its least cost, and says whether to go on from there.
    pub(super) fn cheapest_first(
        &self,
        mut visit: impl FnMut(Node, u64) -> ControlFlow<(), bool>,
    ) -> Result<(), SolveError> {
        let (mut exits, starts) = (Exits::in_order_of_cost(self), self.begun());
        // It stands before the starts, and after whatever ends the search.
        let (root, stop) = (self.node_count(), self.node_count() + 1);
        let exits_of = |number, queue: &mut search::Exits<u64>| {
            if number == root {
                return starts
                    .iter()
                    .for_each(|&(start, cost)| queue.add(self.number(start), cost));
            }
            let (node, cost) = (self.node(number), queue.cost_so_far());
            match visit(node, cost) {
                ControlFlow::Continue(true) => {
                    exits.of(node, cost, &mut Queue { world: self, queue })
                }
                ControlFlow::Continue(false) => {}
                // Of states that cost the same, the newest comes first.
                ControlFlow::Break(()) => queue.add(stop, 0),
            }
        };
        NumberedSearch::new(stop + 1)?.cheapest(root, exits_of, |number| number == stop);
        self.trusted(())
    }
}

struct Queue<'a, 'q> {
    world: &'a World,
    queue: &'a mut search::Exits<'q, u64>,
}

impl Sink for Queue<'_, '_> {
    fn wants(&self, node: Node) -> bool {
        self.queue.improves(self.world.number(node), 0)
    }

    #[inline]
    fn add(&mut self, to: Node, cost: u64) {
        self.queue.add(self.world.number(to), cost);
    }
}
