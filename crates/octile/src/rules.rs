//! What a step does.

use puzzle_core::SolveError;
use puzzle_core::grid::{Cell, Direction, Grid, Route};
use puzzle_core::space::{Space, State};

use crate::chart::{WATER, is_wall};
use crate::search::Length;
use crate::{Query, wading};

/// A cost is the integer inside a [`Length`].
impl Space for Query {
    type Move = Direction;
    type Refusal = &'static str;

    fn grid(&self) -> &Grid {
        self.chart.land_and_water()
    }

    fn starts(&self) -> impl IntoIterator<Item = Cell> {
        [self.start]
    }

    fn goals(&self) -> impl IntoIterator<Item = Cell> {
        [self.goal]
    }

    fn moves(&self) -> &[Direction] {
        &Direction::EIGHT
    }

    fn target(&self, from: State, way: Direction) -> Cell {
        from.cell.step(way)
    }

    fn step(&self, from: State, way: Direction) -> Result<(State, u64), &'static str> {
        let (from, to) = (from.cell, from.cell.step(way));
        let entry = |cell| match self.chart.symbol(cell) {
            WATER if self.chart.symbol(from) != WATER => Err("enters water from land"),
            symbol if is_wall(symbol) => Err("enters a wall"),
            _ => Ok(()),
        };
        entry(to)?;
        let beside = entry(Cell::new(from.row, to.col)).and(entry(Cell::new(to.row, from.col)));
        beside.or(Err("cuts a corner"))?;
        Ok((State { cell: to, layer: 0 }, Length::of_step(way).0))
    }

    fn why_cut_off(&self) -> &'static str {
        match self.chart.symbol(self.goal) {
            WATER => "the goal is in water, which is reached only from water",
            _ if self.chart.has_water() => "walls or water cut the goal off from the start",
            _ => "walls cut the goal off from the start",
        }
    }

    fn cheapest_within(&self, most: u64) -> Result<Option<Route>, SolveError> {
        let route = if self.starts_in_water() {
            wading::search(self)?
        } else {
            self.chart.map().shortest_route(self.start, self.goal)?
        };
        Ok(route.filter(|route| route.cost() <= most))
    }
}

impl Query {
    /// To any other route, water is a wall.
    pub fn starts_in_water(&self) -> bool {
        self.chart.symbol(self.start) == WATER
    }

    /// That of the best route, found more quickly.
    pub fn length(&self) -> Result<Option<Length>, SolveError> {
        if self.starts_in_water() {
            return Ok(self.best_route()?.as_ref().map(Length::of));
        }
        self.chart.map().shortest_length(self.start, self.goal)
    }
}
