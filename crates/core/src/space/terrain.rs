//! The rules of a maze with no state.

use super::rules::{Budget, Space, State};
use crate::SolveError;
use crate::grid::{Cell, CellCosts, Direction, Grid, Moves, Route};

/// Steps between neighbouring cells, from one start to one goal.
#[derive(Clone, Debug)]
pub struct Terrain {
    /// No step enters a wall.
    pub grid: Grid,
    /// On a wall, there is no route.
    pub start: Cell,
    /// On a wall, there is no route.
    pub goal: Cell,
    /// A step costs its price times the cost of the cell that it enters.
    pub moves: Moves,
    /// They must be those of `grid`. With none, each cell costs 1.
    pub costs: Option<CellCosts>,
    /// Whether the start cell's cost is paid.
    pub pays_start: bool,
    /// The most that a route may cost.
    pub budget: Option<Budget>,
    /// Whether the fewest moves win a tie. They do in any case where a route could go round in a
    /// circle for nothing, since no route would come first there.
    pub prefers_fewest_moves: bool,
}

impl Terrain {
    /// Each cell costs 1, the start is free, and there is no budget.
    pub fn new(grid: Grid, start: Cell, goal: Cell, moves: Moves) -> Self {
        let (costs, budget) = (None, None);
        Self {
            grid,
            start,
            goal,
            moves,
            costs,
            pays_start: false,
            budget,
            prefers_fewest_moves: false,
        }
    }

    /// [`Space::best_route`], which cannot fail here.
    pub fn route(&self) -> Option<Route> {
        self.route_within(self.most_cost())
    }

    /// What the cheapest route costs, the budget aside.
    pub fn least_cost(&self) -> Option<u64> {
        Some(self.route_within(u64::MAX)?.cost)
    }

    fn route_within(&self, most: u64) -> Option<Route> {
        let Self { ref grid, start, goal, ref moves, .. } = *self;
        let (_, paid) = self.begin(start)?;
        let most = most.checked_sub(paid)?;
        let mut route = if self.costs.is_none() && !self.prefers_fewest_moves {
            grid.cheapest_route(start, goal, moves, most)?
        } else {
            let prefers_fewest = Space::prefers_fewest_moves(self);
            grid.weighted_route([start, goal], moves, self.costs.as_ref(), most, prefers_fewest)?
        };
        route.cost += paid;
        Some(route)
    }

    /// Whether neither end is on a wall.
    pub fn has_open_ends(&self) -> bool {
        self.grid.is_open(self.start) && self.grid.is_open(self.goal)
    }

    /// What it costs to enter an open cell.
    #[inline]
    pub fn cost(&self, cell: Cell) -> u32 {
        self.costs.as_ref().map_or(1, |costs| costs.get(cell))
    }

    /// The same rules on other cells. A `cost` is asked for only if cells have costs.
    #[must_use]
    pub fn on(&self, grid: Grid, cost: impl Fn(Cell) -> u32) -> Self {
        Self { costs: self.costs.as_ref().map(|_| CellCosts::of(&grid, cost)), grid, ..*self }
    }

    /// With other walls. A cell that was a wall, or outside, costs 1.
    #[must_use]
    pub fn with_grid(&self, grid: Grid) -> Self {
        self.on(grid, |cell| if self.grid.is_open(cell) { self.cost(cell) } else { 1 })
    }

    /// A step that way, wherever it is taken to lead.
    #[inline]
    pub(super) fn enter(
        &self,
        from: Cell,
        by: Direction,
        to: Cell,
    ) -> Result<(State, u64), &'static str> {
        let price = self.moves.price(by).ok_or("is not a move")?;
        if !self.grid.is_open(to) {
            return Err("enters a wall");
        }
        if by.is_diagonal() && !self.moves.cuts_corners() && self.walls_beside(from, to) > 0 {
            return Err("cuts the corner of a wall");
        }
        Ok((State { cell: to, layer: 0 }, price.saturating_mul(self.cost(to).into())))
    }

    /// How many of the two cells that a diagonal passes between are walls.
    pub fn walls_beside(&self, from: Cell, to: Cell) -> usize {
        let beside = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
        beside.into_iter().filter(|&cell| !self.grid.is_open(cell)).count()
    }
}

impl Space for Terrain {
    type Move = Direction;
    type Refusal = &'static str;

    #[inline]
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [self.start]
    }

    #[inline]
    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        [self.goal]
    }

    #[inline]
    fn moves(&self) -> &[Direction] {
        self.moves.order()
    }

    #[inline]
    fn target(&self, from: State, by: Direction) -> Cell {
        from.cell.step(by)
    }

    #[inline]
    fn step(&self, from: State, by: Direction) -> Result<(State, u64), &'static str> {
        self.enter(from.cell, by, from.cell.step(by))
    }

    fn begin(&self, start: Cell) -> Option<(State, u64)> {
        let paid = || if self.pays_start { self.cost(start).into() } else { 0 };
        self.grid.is_open(start).then(|| (State { cell: start, layer: 0 }, paid()))
    }

    fn budget(&self) -> Option<Budget> {
        self.budget
    }

    fn prefers_fewest_moves(&self) -> bool {
        self.prefers_fewest_moves
            || self.costs.as_ref().is_some_and(CellCosts::has_free_cell)
            || self.moves.has_free_round_trip()
    }

    fn why_cut_off(&self) -> &'static str {
        if Direction::FOUR.iter().all(|&way| self.moves.price(way).is_some()) {
            "walls cut the goal off from the start"
        } else {
            "the allowed moves do not lead from the start to the goal"
        }
    }

    fn cheapest_within(&self, most: u64) -> Result<Option<Route>, SolveError> {
        Ok(self.route_within(most))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;
    use crate::grid::mazes;
    use crate::space::general_search;

    fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
        choices[rng.below(choices.len())]
    }

    fn any_terrain(rng: &mut Rng) -> Terrain {
        let mut ways = Vec::from(Direction::EIGHT);
        let is_straight = rng.chance(40);
        ways.retain(|way| if is_straight { !way.is_diagonal() } else { rng.chance(70) });
        let prices = pick(rng, &[&[1][..], &[0, 1, 3], &[1, 2, 64], &[1, 3_000_000]]);
        let mut priced = Vec::new();
        while !ways.is_empty() {
            priced.push((ways.swap_remove(rng.below(ways.len())), pick(rng, prices)));
        }
        let (rows, cols, walls) = (rng.within(1..=12), rng.within(1..=12), rng.within(0..=30));
        let grid = mazes::random(rng, rows, cols, walls);
        let [start, goal] = [(); 2].map(|()| Cell::new(rng.below(rows), rng.below(cols)));
        let kinds = pick(rng, &[&[0, 1][..], &[1, 2, 9], &[1, 40_000]]);
        let costs = Vec::from_iter(grid.cells().map(|_| pick(rng, kinds)));
        Terrain {
            costs: rng
                .chance(60)
                .then(|| CellCosts::of(&grid, |cell| costs[cell.row * cols + cell.col])),
            pays_start: rng.chance(50),
            budget: rng.chance(30).then(|| Budget { name: "fuel", most: rng.below(30) as u64 }),
            prefers_fewest_moves: rng.chance(20),
            ..Terrain::new(grid, start, goal, Moves::of(&priced).cutting_corners(rng.chance(50)))
        }
    }

    #[test]
    fn the_fast_paths_give_the_route_of_the_general_search() {
        let (rng, mut routes) = (&mut Rng::new(1), 0);
        for _ in 0..10_000 {
            let terrain = any_terrain(rng);
            let general = general_search(&terrain).unwrap();
            assert_eq!(terrain.least_cost(), general.as_ref().map(Route::cost), "{terrain:?}");
            let affordable = general.filter(|route| route.cost <= terrain.most_cost());
            routes += usize::from(affordable.as_ref().is_some_and(|route| route.moves.len() > 3));
            assert_eq!(terrain.route(), affordable, "{terrain:?}");
        }
        assert!(routes > 1500, "{routes}");
    }
}
