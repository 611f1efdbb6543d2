//! Dijkstra's search from the goal, on flat arrays. A step that lowers the distance by just what it
//! costs is on a cheapest route, and the route is then chosen among such steps.

use std::collections::VecDeque;
use std::hint::select_unpredictable;

use super::Query;
use super::cell_costs::{CellCosts, Width};
use super::frontier::{Buckets, Frontier, Heap};
use super::steps::{Fan, Step};
use crate::grid::{Cell, Direction, Moves, Route};

pub(super) fn search(
    query: Query<Moves>,
    costs: &CellCosts,
    prefers_fewest_moves: bool,
) -> Option<Route> {
    let (moves, cost) = match &costs.cells {
        Width::Narrow(cells) => search_in(query, costs, cells, prefers_fewest_moves),
        Width::Wide(cells) => search_in(query, costs, cells, prefers_fewest_moves),
    }?;
    Some(Route { start: query.start, moves, cost })
}

fn search_in<T: Copy + Into<u64>>(
    query: Query<Moves>,
    costs: &CellCosts,
    cells: &[T],
    prefers_fewest: bool,
) -> Option<(Vec<Direction>, u64)> {
    let highest_price = query.moves.priced().map(|(_, price)| price).max().unwrap_or(0);
    let costliest_step = highest_price.saturating_mul(costs.most.into());
    // Narrow labels are faster and smaller, and nearly always enough.
    Board::<T, u16>::new(query, costs, cells)
        .search(costliest_step, prefers_fewest)
        .or_else(|TooFar| {
            Board::<T, u32>::new(query, costs, cells).search(costliest_step, prefers_fewest)
        })
        .or_else(|TooFar| {
            Board::<T, u64>::new(query, costs, cells).search(costliest_step, prefers_fewest)
        })
        .unwrap_or(None)
}

/// The start may be farther than a label can say.
struct TooFar;

/// A cell's distance from the goal plus [`AT_GOAL`], or [`WALL`].
trait Label: Copy + Into<u64> {
    const UNREACHED: Self;
    fn of(value: u64) -> Self;
}

/// Less than any distance, so that the search needs no other test for a wall.
const WALL: u64 = 0;
const AT_GOAL: u64 = 1;

impl Label for u16 {
    const UNREACHED: Self = Self::MAX;
    #[inline]
    fn of(value: u64) -> Self {
        value as Self
    }
}

impl Label for u32 {
    const UNREACHED: Self = Self::MAX;
    #[inline]
    fn of(value: u64) -> Self {
        value as Self
    }
}

impl Label for u64 {
    const UNREACHED: Self = Self::MAX;
    #[inline]
    fn of(value: u64) -> Self {
        value
    }
}

struct Board<'a, T, L> {
    costs: &'a [T],
    labels: Vec<L>,
    steps: Vec<Step>,
    start: usize,
    goal: usize,
    /// The label of a cell that is as far as the budget allows.
    affordable: u64,
}

impl<'a, T: Copy + Into<u64>, L: Label> Board<'a, T, L> {
    fn new(query: Query<Moves>, costs: &CellCosts, cells: &'a [T]) -> Self {
        let Query { grid, start, goal, moves, budget } = query;
        let mut labels = vec![L::of(WALL); cells.len()];
        for row in 0..grid.rows() {
            let first = costs.index(Cell::new(row, 0));
            for (col, label) in labels[first..][..grid.cols()].iter_mut().enumerate() {
                *label = if grid.is_open(Cell::new(row, col)) { L::UNREACHED } else { L::of(WALL) };
            }
        }
        Self {
            costs: cells,
            labels,
            steps: Step::all(moves, costs.stride),
            start: costs.index(start),
            goal: costs.index(goal),
            affordable: budget.saturating_add(AT_GOAL),
        }
    }

    fn search(
        mut self,
        costliest_step: u64,
        prefers_fewest_moves: bool,
    ) -> Result<Option<(Vec<Direction>, u64)>, TooFar> {
        let farthest = match Buckets::for_steps_up_to(costliest_step) {
            Some(buckets) => self.settle(buckets),
            None => self.settle(Heap::default()),
        };
        let (label, unreached) = (self.label(self.start), L::UNREACHED.into());
        if label == unreached
            && farthest.saturating_add(costliest_step).min(self.affordable) >= unreached
        {
            return Err(TooFar);
        }
        if label == unreached || label > self.affordable {
            return Ok(None);
        }
        let moves = if prefers_fewest_moves { self.shortest_walk() } else { self.first_walk() };
        Ok(moves.map(|moves| (moves, label - AT_GOAL)))
    }

    #[inline]
    fn label(&self, at: usize) -> u64 {
        self.labels[at].into()
    }

    #[inline]
    fn has_room(&self, from: usize, step: &Step) -> bool {
        let Some(sides) = step.sides else { return true };
        sides.iter().all(|&side| self.label(from.wrapping_add_signed(side)) != WALL)
    }

    /// Labels every cell that is no farther than the start, and gives the last label.
    fn settle(&mut self, mut frontier: impl Frontier) -> u64 {
        let fans = Fan::all(&self.steps);
        self.labels[self.goal] = L::of(AT_GOAL);
        frontier.push(AT_GOAL, [self.goal as u32; 4], 1);
        let (mut nearest, mut farthest) = (Vec::new(), AT_GOAL);
        while let Some(label) = frontier.take_nearest(&mut nearest)
            && label <= self.label(self.start).min(self.affordable)
        {
            farthest = label;
            self.drop_stale(&mut nearest, label);
            for fan in &fans {
                self.spread(fan, &nearest, label, &mut frontier);
            }
        }
        farthest
    }

    /// Drops the cells that were reached more cheaply after they were queued. With no branch, the
    /// processor fetches many at once.
    fn drop_stale(&self, cells: &mut Vec<u32>, label: u64) {
        let mut kept = 0;
        for index in 0..cells.len() {
            cells[kept] = cells[index];
            kept += usize::from(self.label(cells[kept] as usize) == label);
        }
        cells.truncate(kept);
    }

    /// Labels and queues the cells from which `fan` leads to `cells`, where that is cheaper.
    /// Whether it is cannot be predicted, so nothing branches on it.
    #[inline]
    fn spread(&mut self, fan: &Fan, cells: &[u32], label: u64, frontier: &mut impl Frontier) {
        let labels = &mut self.labels[..];
        for &at in cells {
            let near = |offset: isize| (at as usize).wrapping_add_signed(offset);
            let offer = label.saturating_add(fan.cost * self.costs[at as usize].into());
            let (mut reached, mut count) = ([0; 4], 0);
            for (index, &back) in fan.back.iter().enumerate() {
                let old = labels[near(back)];
                let mut is_better = offer < old.into();
                if let Some(sides) = &fan.sides {
                    is_better &= sides[index].iter().all(|&side| labels[near(side)].into() != WALL);
                }
                labels[near(back)] = select_unpredictable(is_better, L::of(offer), old);
                reached[count] = near(back) as u32;
                count += usize::from(is_better);
            }
            frontier.push(offer, reached, count);
        }
    }

    /// Where `step` leads, if it stays on a cheapest route.
    #[inline]
    fn follow(&self, from: usize, step: &Step) -> Option<usize> {
        let to = from.wrapping_add_signed(step.offset);
        let by_this_step = self.label(to).saturating_add(step.cost * self.costs[to].into());
        let is_cheapest = self.label(to) != WALL && by_this_step == self.label(from);
        (is_cheapest && self.has_room(from, step)).then_some(to)
    }

    /// Always takes the first step that stays on a cheapest route.
    fn first_walk(&self) -> Option<Vec<Direction>> {
        let mut moves = Vec::new();
        let mut at = self.start;
        while at != self.goal {
            let (to, way) =
                self.steps.iter().find_map(|step| Some((self.follow(at, step)?, step.way)))?;
            moves.push(way);
            at = to;
        }
        Some(moves)
    }

    /// Breadth first along cheapest routes. Trying the moves in order keeps the queue in
    /// dictionary order, so the first way to reach a cell is the one that wins the tie.
    fn shortest_walk(&self) -> Option<Vec<Direction>> {
        // The step's number, from 1. Pages that stay zero take no memory.
        let mut reached_by = vec![0_u8; self.labels.len()];
        let mut queue = VecDeque::new();
        let mut at = self.start;
        while at != self.goal {
            for (step, number) in self.steps.iter().zip(1..=u8::MAX) {
                if let Some(to) = self.follow(at, step)
                    && reached_by[to] == 0
                {
                    reached_by[to] = number;
                    queue.push_back(to);
                }
            }
            at = queue.pop_front()?;
        }
        let mut moves = Vec::new();
        while at != self.start {
            let step = &self.steps[usize::from(reached_by[at]) - 1];
            moves.push(step.way);
            at = at.wrapping_add_signed(-step.offset);
        }
        moves.reverse();
        Some(moves)
    }
}
