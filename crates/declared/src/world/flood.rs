//! Visits the states of a world, the cheapest first, and keeps no routes.

use std::ops::ControlFlow;

use puzzle_core::SolveError;
use puzzle_core::search::{self, NumberedSearch};
use puzzle_core::space::Space;

use super::exits::{Exits, Sink};
use super::per_cell::PerCell;
use super::step::Node;
use super::whole::World;

impl World {
    /// What the best route costs, the budget aside.
    pub fn least_cost(&self) -> Result<Option<u64>, SolveError> {
        if let Some(terrain) = self.as_terrain() {
            return Ok(terrain.least_cost());
        }
        let mut is_goal = vec![false; self.board.kinds.len()];
        for &goal in &self.goals {
            is_goal[goal] = true;
        }
        let mut least = None;
        self.flood(|node, cost| {
            if node.layer == self.outside_layer() || (is_goal[node.spot] && self.may_end(node)) {
                least = Some(cost);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(true)
        })?;
        Ok(least)
    }

    /// What it costs to reach each cell in any state, within the budget.
    pub fn distances(&self) -> Result<PerCell, SolveError> {
        let mut costs = PerCell::new(&self.board);
        let most = self.most_cost();
        self.flood(|node, cost| {
            if cost > most {
                return ControlFlow::Break(());
            }
            if self.layers.count == 1 || costs.at(node.spot).is_none() {
                costs.set(node.spot, cost);
            }
            ControlFlow::Continue(true)
        })?;
        Ok(costs)
    }

    /// `visit` gets each state with its least cost, and says whether to go on from there.
    #[inline]
    pub(super) fn flood(
        &self,
        visit: impl FnMut(Node, u64) -> ControlFlow<(), bool>,
    ) -> Result<(), SolveError> {
        let starts = Vec::from_iter(self.starts.iter().filter_map(|&spot| self.begin_at(spot)));
        match self.rules.uniform_cost() {
            Some(step_cost) if self.board.values.is_empty() || !self.rules.has_cell_costs() => {
                self.breadth_first(&starts, step_cost, visit);
            }
            _ => self.cheapest_first(&starts, visit)?,
        }
        self.trusted(())
    }

    #[inline]
    fn breadth_first(
        &self,
        starts: &[(Node, u64)],
        step_cost: u64,
        mut visit: impl FnMut(Node, u64) -> ControlFlow<(), bool>,
    ) {
        let mut exits = Exits::in_order_of_cost(self);
        let spots = self.board.kinds.len();
        let mut next =
            Level { spots, seen: vec![0; self.node_count().div_ceil(64)], nodes: Vec::new() };
        let (mut level, mut cost) = (Vec::new(), 0);
        for &(start, paid) in starts {
            next.add(start, 0);
            cost = paid;
        }
        while !next.nodes.is_empty() {
            std::mem::swap(&mut level, &mut next.nodes);
            for [spot, layer] in level.drain(..) {
                let node = Node { spot: spot as usize, layer: layer as usize };
                match visit(node, cost) {
                    ControlFlow::Continue(true) => exits.of(node, cost, &mut next),
                    ControlFlow::Continue(false) => {}
                    ControlFlow::Break(()) => return,
                }
            }
            cost += step_cost;
        }
    }

    fn cheapest_first(
        &self,
        starts: &[(Node, u64)],
        mut visit: impl FnMut(Node, u64) -> ControlFlow<(), bool>,
    ) -> Result<(), SolveError> {
        let mut exits = Exits::in_order_of_cost(self);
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
        Ok(())
    }
}

/// The states that are one step further than those being visited.
struct Level {
    spots: usize,
    /// A bit for each state.
    seen: Vec<u64>,
    nodes: Vec<[u32; 2]>,
}

impl Sink for Level {
    #[inline(always)]
    fn wants(&self, node: Node) -> bool {
        let number = node.layer * self.spots + node.spot;
        self.seen[number / 64] >> (number % 64) & 1 == 0
    }

    #[inline(always)]
    fn add(&mut self, to: Node, _: u64) {
        if self.wants(to) {
            let number = to.layer * self.spots + to.spot;
            self.seen[number / 64] |= 1 << (number % 64);
            self.nodes.push([to.spot as u32, to.layer as u32]);
        }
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
