//! Counts routes. A route ends at the first goal that it comes to.

use std::ops::ControlFlow;

use puzzle_core::SolveError;
use puzzle_core::space::Space;

use super::exits::{Exits, Sink};
use super::step::Node;
use super::whole::World;

/// The most steps that may be tried to count routes that enter no cell twice.
pub const MAX_COUNTED_STEPS: u64 = 1 << 26;

/// A number of routes. Past 2^63 it is only known to be large, unless there is a modulus.
#[derive(Clone, Copy, Default)]
pub struct Routes {
    pub count: u64,
    /// Whether there is one, which a remainder of 0 does not say.
    pub exist: bool,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    routes: Routes,
    stage: Stage,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    New,
    Open,
    /// Open, and a route has come back to it.
    Circled,
    Done,
}

/// A state on the way, with the steps out of it that are left in a stack of them all.
struct Frame {
    node: Node,
    cost: u64,
    first_step: usize,
}

struct Steps(Vec<(Node, u64)>);

impl Sink for Steps {
    fn wants(&self, _: Node) -> bool {
        true
    }

    fn add(&mut self, to: Node, cost: u64) {
        self.0.push((to, cost));
    }
}

impl Routes {
    fn add(&mut self, more: Self, modulus: Option<u64>) {
        let sum = self.count.saturating_add(more.count);
        *self = Self { count: modulus.map_or(sum, |it| sum % it), exist: self.exist || more.exist };
    }
}

const ONE: Routes = Routes { count: 1, exist: true };

impl World {
    /// All the routes. Those that enter no cell twice are tried one by one, in at most `most_steps`.
    pub fn routes(&self, modulus: Option<u64>, most_steps: u64) -> Result<Routes, SolveError> {
        match self.rules.mechanics.is_once {
            true => self.list_routes(modulus, most_steps),
            false => self.add_up(modulus, |_| 0, |_, _| true),
        }
    }

    /// Those that cost the least.
    pub fn best_routes(&self, modulus: Option<u64>) -> Result<Routes, SolveError> {
        let mut costs = vec![u64::MAX; self.node_count()];
        let mut least = self.most_cost();
        self.cheapest_first(|node, cost| {
            if cost > least {
                return ControlFlow::Break(());
            }
            costs[self.number(node)] = cost;
            let is_goal = self.is_goal_node(node);
            least = if is_goal { cost } else { least };
            ControlFlow::Continue(!is_goal)
        })?;
        let cost_of = |node| costs[self.number(node)];
        self.add_up(modulus, cost_of, |node, cost| cost_of(node) == cost)
    }

    /// The routes from a state are the sum of those after each step. `counts` gets a state and what
    /// it costs by this step.
    fn add_up(
        &self,
        modulus: Option<u64>,
        cost_of: impl Fn(Node) -> u64,
        counts: impl Fn(Node, u64) -> bool,
    ) -> Result<Routes, SolveError> {
        let (mut exits, mut steps) = (Exits::new(self), Steps(self.begun()));
        let mut tallies = vec![Tally::default(); self.node_count()];
        let (mut trail, mut total) = (Vec::<Frame>::new(), Routes::default());
        loop {
            let (first_step, spent) = trail.last().map_or((0, 0), |top| (top.first_step, top.cost));
            let found = if steps.0.len() > first_step
                && let Some((node, cost)) = steps.0.pop()
            {
                let tally = &mut tallies[self.number(node)];
                match tally.stage {
                    _ if !counts(node, spent + cost) => continue,
                    Stage::New if self.is_goal_node(node) => ONE,
                    Stage::New => {
                        tally.stage = Stage::Open;
                        trail.push(Frame { node, cost: cost_of(node), first_step: steps.0.len() });
                        exits.of(node, cost_of(node), &mut steps);
                        continue;
                    }
                    Stage::Open | Stage::Circled => {
                        tally.stage = Stage::Circled;
                        continue;
                    }
                    Stage::Done => tally.routes,
                }
            } else {
                let Some(Frame { node, .. }) = trail.pop() else { return self.trusted(total) };
                let tally = &mut tallies[self.number(node)];
                if std::mem::replace(&mut tally.stage, Stage::Done) == Stage::Circled
                    && tally.routes.exist
                {
                    return Err(SolveError::new(
                        "there is no end of routes, since one can go round in a circle; `once = true` \
                         counts those that enter no cell twice",
                    ));
                }
                tally.routes
            };
            let sum =
                trail.last().map_or(&mut total, |top| &mut tallies[self.number(top.node)].routes);
            sum.add(found, modulus);
        }
    }

    fn list_routes(&self, modulus: Option<u64>, most_steps: u64) -> Result<Routes, SolveError> {
        let (mut exits, mut steps) = (Exits::new(self), Steps(self.begun()));
        let mut is_on_trail = vec![false; self.board.kinds.len()];
        let (mut trail, mut total) = (Vec::<Frame>::new(), Routes::default());
        let budget = self.most_cost();
        for _ in 0..most_steps {
            while let Some(done) = trail.pop_if(|top| top.first_step == steps.0.len()) {
                is_on_trail[done.node.spot] = false;
            }
            let Some((node, cost)) = steps.0.pop() else { return self.trusted(total) };
            let cost = trail.last().map_or(0, |top| top.cost) + cost;
            if cost > budget || (is_on_trail[node.spot] && node.layer != self.outside_layer()) {
                continue;
            }
            if self.is_goal_node(node) {
                total.add(ONE, modulus);
            } else {
                is_on_trail[node.spot] = true;
                trail.push(Frame { node, cost, first_step: steps.0.len() });
                exits.of(node, cost, &mut steps);
            }
        }
        Err(SolveError::new(format!(
            "counting the routes that enter no cell twice takes over {most_steps} steps, the limit"
        )))
    }
}
