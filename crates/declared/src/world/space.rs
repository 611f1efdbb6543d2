//! A world as a space, for routes: to find, check, draw and get wrong.

use puzzle_core::SolveError;
use puzzle_core::grid::{Cell, CellCosts, Grid, Route};
use puzzle_core::space::{Budget, Space, State, Terrain, general_search};

use super::board::{NOWHERE, OUTSIDE};
use super::step::{MAX_STEP_COST, Node, Step};
use super::whole::World;
use crate::rules::{End, Reach};

impl World {
    #[inline]
    pub(super) fn node_of(&self, State { cell, layer }: State) -> Node {
        Node { spot: self.board.spot(cell), layer }
    }

    #[inline]
    fn state_of(&self, Node { spot, layer }: Node) -> State {
        State { cell: self.board.cell(spot), layer }
    }

    /// For a node that is on one of the goals.
    #[inline]
    pub(super) fn may_end(&self, node: Node) -> bool {
        let condition = self.rules.mechanics.goal_rule.condition.as_ref();
        self.has_goal_heading(node)
            && condition.is_none_or(|it| it.formula.expr.holds(&self.at(node)))
    }

    pub(super) fn has_goal_heading(&self, node: Node) -> bool {
        self.goal_heading
            .is_none_or(|it| self.layers.heading(node.layer).is_none_or(|now| now == it))
    }

    pub(super) fn is_goal_node(&self, node: Node) -> bool {
        node.layer == self.outside_layer()
            || (self.goals.binary_search(&node.spot).is_ok() && self.may_end(node))
    }

    pub fn has_left(&self, state: State) -> bool {
        state.layer == self.outside_layer()
    }

    /// Whether `step` is what its move does from the heading of `state`.
    pub fn suits_heading(&self, state: State, step: Step) -> bool {
        let needed = self.rules.mechanics.ways[step.way as usize].facing;
        needed.zip(self.layers.heading(state.layer)).is_none_or(|(needed, now)| needed == now)
    }

    /// The same rules for the tuned searches, if they are simple enough.
    pub fn as_terrain(&self) -> Option<Terrain> {
        let moves = self.rules.mechanics.as_terrain_moves()?;
        let (&[start], &[goal]) = (&self.starts[..], &self.goals[..]) else { return None };
        let cost = |cell| self.entry_cost(self.board.spot(cell)).unwrap_or(0);
        let [start, goal] = [start, goal].map(|spot| self.board.cell(spot));
        // Only a world's own search refuses a step that costs too much.
        let costliest = u64::from(self.board.values.iter().copied().max().unwrap_or(0));
        let is_affordable =
            moves.priced().all(|(_, price)| price.saturating_mul(costliest) <= MAX_STEP_COST);
        (self.board.levels == 1 && self.portals.is_empty() && is_affordable).then(|| Terrain {
            costs: self.rules.has_cell_costs().then(|| CellCosts::of(&self.grid, cost)),
            pays_start: self.rules.counts_start,
            prefers_fewest_moves: self.prefers_fewest_moves(),
            ..Terrain::new(self.grid.clone(), start, goal, moves)
        })
    }
}

impl Space for World {
    type Move = Step;
    type Refusal = String;

    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        self.starts.iter().map(|&spot| self.board.cell(spot))
    }

    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        self.goals.iter().map(|&spot| self.board.cell(spot))
    }

    fn moves(&self) -> &[Step] {
        &self.steps
    }

    fn choices(&self, from: State, by: Step) -> impl Iterator<Item = Step> {
        self.steps_by(self.node_of(from), by.way as usize)
    }

    fn target(&self, from: State, by: Step) -> Cell {
        if !self.grid.contains(from.cell) {
            return from.cell;
        }
        let node = self.node_of(from);
        if let Ok((to, _)) = self.make(node, by, None, &mut |_| {}) {
            return self.board.cell(to.spot);
        }
        let (mechanics, choice) = (&self.rules.mechanics, by.choice as usize);
        let way = &mechanics.ways[by.way as usize];
        if mechanics.moves[way.of_move].reach == Reach::Portal {
            return self.board.cell(choice);
        }
        match self.board.shifted(node.spot, way.offset, choice) {
            OUTSIDE if self.rules.goal == End::Outside => from.cell,
            OUTSIDE => match self.board.shifted_place(node.spot, way.offset, choice) {
                [0, row, col] if self.board.levels == 1 => Cell::new(row, col),
                _ => NOWHERE,
            },
            spot => self.board.cell(spot),
        }
    }

    fn step(&self, from: State, by: Step) -> Result<(State, u64), String> {
        self.step_after(from, by, 0)
    }

    fn step_after(&self, from: State, by: Step, spent: u64) -> Result<(State, u64), String> {
        match self.take(self.node_of(from), by, spent) {
            Ok((to, cost)) => Ok((self.state_of(to), cost)),
            Err(refusal) => Err(self.explain(&refusal)),
        }
    }

    /// It makes no words for a refusal.
    #[inline]
    fn try_step(&self, from: State, by: Step, spent: u64) -> Option<(State, u64)> {
        let (to, cost) = self.take(self.node_of(from), by, spent).ok()?;
        Some((self.state_of(to), cost))
    }

    fn layers(&self) -> usize {
        self.layer_count()
    }

    fn begin(&self, start: Cell) -> Option<(State, u64)> {
        let (node, cost) =
            self.begin_at(self.grid.contains(start).then(|| self.board.spot(start))?)?;
        Some((self.state_of(node), cost))
    }

    fn is_goal(&self, state: State) -> bool {
        self.is_goal_node(self.node_of(state))
    }

    fn why_no_goal(&self, state: State) -> String {
        self.explain_no_goal(self.node_of(state))
    }

    fn budget(&self) -> Option<Budget> {
        let most = self.board.budget;
        (most < u64::MAX).then_some(Budget { name: "budget", most })
    }

    /// Where a step may be free, the order of moves alone could pick a long way round.
    fn prefers_fewest_moves(&self) -> bool {
        self.rules.may_have_free_cells()
            || self.rules.mechanics.moves.iter().any(|it| it.cost.constant().unwrap_or(0) == 0)
    }

    fn why_cut_off(&self) -> &'static str {
        "no route that obeys the rules leads from the start to the goal"
    }

    fn cheapest_within(&self, most: u64) -> Result<Option<Route<Step>>, SolveError> {
        let Some(terrain) = self.as_terrain() else {
            return self.trusted(general_search(self)?.filter(|route| route.cost() <= most));
        };
        let mut by_direction = [Step::by(0); 8];
        for (index, &direction) in terrain.moves.order().iter().enumerate() {
            by_direction[direction as usize] = Step::by(index);
        }
        Ok(terrain.cheapest_within(most)?.map(|route| {
            let steps = route.moves().iter().map(|&direction| by_direction[direction as usize]);
            Route::new(route.start(), steps.collect(), route.cost())
        }))
    }
}
