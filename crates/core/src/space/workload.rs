//! How much work an input is, counted in steps and never by a clock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::rules::{Space, State, StateNumbers};
use crate::Rng;

/// A count ends after this many moves, which is enough to tell that an input is much work.
const MAX_MOVES: u64 = 1 << 20;
const MAX_STATES: usize = 1 << 27;
/// Random routes from which the number of all routes is estimated, and the moves that they may try.
const PROBES: u64 = 128;
const PROBED_MOVES: u64 = 1 << 17;

/// What a plain search does on one input, and what it would do with a habit that makes it slow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Workload {
    /// Rows and columns.
    pub sides: [u64; 2],
    /// The states that it comes to.
    pub reached: u64,
    /// The moves of the best route.
    pub depth: u64,
    /// What that costs.
    pub cost: u64,
    /// The largest number that it must hold. That is mostly the cost.
    pub largest_number: u64,
    /// Its steps if it backtracks through every route: an estimate, from seeded random routes.
    pub trying_every_route: u64,
    /// If it looks each state up in a list of those that it has seen.
    pub searching_a_list: u64,
    /// If it marks a state only when that leaves the queue. It is 0 where moves differ in cost.
    pub marking_late: u64,
    /// If it scans all states for the nearest.
    pub scanning: u64,
    /// If each entry of its queue has a copy of the route.
    pub copying_routes: u64,
    /// If it tries the jumps between portals again from each of them. A variant with portals sets it.
    pub repeating_jumps: u64,
}

#[derive(Clone, Copy)]
struct Label {
    cost: u64,
    depth: u32,
    /// How many cheapest routes lead here.
    routes: u64,
}

impl Workload {
    /// `None` if the space has too many states, or cannot be solved.
    pub fn of(space: &impl Space) -> Option<Self> {
        let best = space.best_route().ok()?;
        Self::knowing(space, best.map(|route| [route.cost(), route.moves().len() as u64]))
    }

    /// With the cost of the `best` route, and its moves or else 0.
    pub fn knowing(space: &impl Space, best: Option<[u64; 2]>) -> Option<Self> {
        let (numbers, grid) = (StateNumbers::of(space), space.grid());
        let [cost, depth] = best.unwrap_or_default();
        let mut workload = Self {
            sides: [grid.rows() as u64, grid.cols() as u64],
            depth,
            cost,
            largest_number: cost,
            ..Self::default()
        };
        if numbers.count > MAX_STATES {
            return None;
        }
        workload.search(space, numbers);
        workload.trying_every_route = every_route(space, numbers);
        Some(workload)
    }

    /// Of an input that has this test and then another.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            sides: [0, 1].map(|axis| self.sides[axis].max(next.sides[axis])),
            reached: self.reached.max(next.reached),
            depth: self.depth.max(next.depth),
            cost: self.cost.max(next.cost),
            largest_number: self.largest_number.max(next.largest_number),
            trying_every_route: self.trying_every_route.saturating_add(next.trying_every_route),
            searching_a_list: self.searching_a_list.saturating_add(next.searching_a_list),
            marking_late: self.marking_late.saturating_add(next.marking_late),
            scanning: self.scanning.saturating_add(next.scanning),
            copying_routes: self.copying_routes.saturating_add(next.copying_routes),
            repeating_jumps: self.repeating_jumps.saturating_add(next.repeating_jumps),
        }
    }

    /// Dijkstra's, as far as the first goal.
    fn search(&mut self, space: &impl Space, numbers: StateNumbers) {
        // Each state's place among the labels, from 1. Zeroed memory costs nothing until it is used.
        let mut places = vec![0_u32; numbers.count];
        let (mut labels, mut queue) = (Vec::<Label>::new(), BinaryHeap::new());
        for (state, cost) in space.starts().into_iter().filter_map(|start| space.begin(start)) {
            labels.push(Label { cost, depth: 0, routes: 1 });
            places[numbers.number(state)] = labels.len() as u32;
            queue.push(Reverse((cost, numbers.number(state))));
        }
        let (mut moves, mut one_price, mut has_prices) = (0, None, false);
        while moves < MAX_MOVES
            && let Some(Reverse((cost, number))) = queue.pop()
        {
            let (here, label) = (numbers.state(number), labels[places[number] as usize - 1]);
            if cost > label.cost {
                continue;
            }
            if space.is_goal(here) {
                self.depth = self.depth.max(label.depth.into());
                break;
            }
            self.scanning += numbers.count as u64;
            self.marking_late = self.marking_late.saturating_add(label.routes);
            for (to, price) in steps(space, here, cost, &mut moves) {
                has_prices |= *one_price.get_or_insert(price) != price;
                self.searching_a_list += labels.len() as u64 / 2;
                let new =
                    Label { cost: cost.saturating_add(price), depth: label.depth + 1, ..label };
                let place = &mut places[numbers.number(to)];
                match (*place as usize).checked_sub(1).map(|index| &mut labels[index]) {
                    Some(known) if known.cost < new.cost => continue,
                    Some(known) if known.cost == new.cost => {
                        known.routes = known.routes.saturating_add(new.routes);
                        continue;
                    }
                    Some(known) => *known = new,
                    None => {
                        labels.push(new);
                        *place = labels.len() as u32;
                    }
                }
                self.copying_routes += u64::from(new.depth);
                queue.push(Reverse((new.cost, numbers.number(to))));
            }
        }
        self.reached = labels.len() as u64;
        if has_prices {
            self.marking_late = 0;
        }
    }
}

/// Those that are allowed and within the budget. It counts the `moves` that it tries.
fn steps<S: Space>(
    space: &S,
    from: State,
    spent: u64,
    moves: &mut u64,
) -> impl Iterator<Item = (State, u64)> {
    let choices = space.moves().iter().flat_map(move |&by| space.choices(from, by));
    let made =
        choices.inspect(|_| *moves += 1).filter_map(move |by| space.try_step(from, by, spent));
    made.filter(move |&(_, price)| spent.saturating_add(price) <= space.most_cost())
}

/// Knuth's estimate: along a random route, each state stands for the product of the choices so far.
fn every_route(space: &impl Space, numbers: StateNumbers) -> u64 {
    let starts = Vec::from_iter(space.starts().into_iter().filter_map(|start| space.begin(start)));
    let (mut rng, mut probe_of) = (Rng::new(0), vec![0_u8; numbers.count]);
    let (mut probes, mut moves, mut total) = (0, 0, 0_u128);
    let mut choices = Vec::new();
    while probes < PROBES && moves < PROBED_MOVES {
        probes += 1;
        choices.clone_from(&starts);
        let (mut weight, mut spent) = (1_u64, 0_u64);
        while !choices.is_empty() && moves < PROBED_MOVES {
            weight = weight.saturating_mul(choices.len() as u64);
            let (here, price) = choices[rng.below(choices.len())];
            if space.is_goal(here) {
                break;
            }
            (probe_of[numbers.number(here)], spent) = (probes as u8, spent.saturating_add(price));
            let before = moves;
            choices.clear();
            let onward = steps(space, here, spent, &mut moves);
            choices.extend(onward.filter(|&(to, _)| probe_of[numbers.number(to)] != probes as u8));
            total += u128::from(weight) * u128::from(moves - before);
        }
    }
    u64::try_from(total / u128::from(probes)).unwrap_or(u64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Cell, Direction, Grid, Moves};
    use crate::space::Terrain;

    fn open(rows: usize, cols: usize) -> Workload {
        let (grid, moves) =
            (Grid::from_fn(rows, cols, |_| true), Direction::FOUR.map(|way| (way, 1)));
        let goal = Cell::new(rows - 1, cols - 1);
        Workload::of(&Terrain::new(grid, Cell::new(0, 0), goal, Moves::new(moves))).unwrap()
    }

    #[test]
    fn a_corridor_is_counted_exactly() {
        let corridor = open(1, 101);
        assert_eq!((corridor.reached, corridor.depth, corridor.marking_late), (101, 100, 100));
        assert_eq!((corridor.trying_every_route, corridor.scanning), (4 * 100, 101 * 100));
        assert_eq!(corridor.copying_routes, 100 * 101 / 2);
    }

    #[test]
    fn an_open_field_is_exponential() {
        // The binomial coefficients of each cell but the last add up to that of 20 and 10, less one
        // and less the last's.
        assert_eq!(open(10, 10).marking_late, 184_756 - 1 - 48_620);
        // There are 8512 routes across five by five, and 4 * 10^19 across ten by ten.
        assert!((8512..10_000_000).contains(&open(5, 5).trying_every_route));
        assert!(open(10, 10).trying_every_route > 10_u64.pow(15));
    }
}
