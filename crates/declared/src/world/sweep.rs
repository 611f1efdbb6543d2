//! Breadth-first search, for a world whose steps all cost the same.
//!
//! Most steps are read from a table that is filled beforehand. The rest go through [`Exits`].

use std::array;
use std::ops::ControlFlow;

use super::board::Spot;
use super::exits::{Exits, Sink};
use super::moment::Moment;
use super::step::{Node, Step};
use super::whole::World;
use crate::expression::{Expr, Fact, Side};
use crate::rules::Rule;

/// Entries of the table that are no layer.
const REFUSED: u32 = u32::MAX - 1;
const ASK: u32 = u32::MAX;
/// A larger table would take longer to fill than many a search.
const MAX_ENTRIES: usize = 1 << 18;

/// The states that are one step further than those being visited.
struct Frontier {
    /// A state's number is its spot, shifted by this, and its layer.
    shift: u32,
    /// A bit for each state.
    seen: Vec<u64>,
    /// By layer, modulo 64: the bits of a cell that are set when it is reached in that layer.
    covered: [u64; 64],
    states: Vec<u32>,
}

pub struct Sweep<'w> {
    world: &'w World,
    /// Each a way, and what it adds to a spot.
    lanes: Vec<(usize, isize)>,
    /// By layer, kind and lane: the layer after the step.
    table: Vec<u32>,
    /// By layer, those that are better. It is empty if none is.
    betters: Vec<u64>,
    /// Those of `rules`, where they depend on the cell and the time alone.
    deadlines: Vec<&'w Expr>,
    others: Exits<'w>,
    next: Frontier,
}

impl<'w> Sweep<'w> {
    pub fn new(world: &'w World) -> Self {
        let mut others = Exits::in_order_of_cost(world);
        let deadlines =
            Vec::from_iter(world.rules.mechanics.step_rules.iter().filter_map(Rule::deadline));
        let is_of_cell = |fact: &&Fact| {
            matches!(fact, Fact::Time | Fact::Given(_) | Fact::Cell(Side::Entered, _))
        };
        let entries = world.layer_count() * world.rules.mechanics.ways.len() * world.kind_count();
        let has_table = entries <= MAX_ENTRIES.min(8 * world.node_count())
            && deadlines.iter().all(|deadline| deadline.facts().iter().all(is_of_cell));
        let lanes = if has_table { others.hand_over_lanes() } else { Vec::new() };
        let table = table(world, &others, &lanes);

        let layers = world.layer_count();
        let shift = layers.next_power_of_two().ilog2();
        let is_whole = others.is_empty() && !table.contains(&ASK) && layers <= 64;
        let found = if is_whole { covered(world, &table) } else { Vec::new() };
        let covered = array::from_fn(|layer| found.get(layer).copied().unwrap_or(1 << layer));
        let is_better =
            |one: usize, other: usize| found[one] >> other & 1 > found[other] >> one & 1;
        let betters = |layer| {
            (0..found.len()).filter(|&it| is_better(it, layer)).fold(0, |bits, it| bits | 1 << it)
        };
        let mut betters = Vec::from_iter((0..found.len()).map(betters));
        if betters.iter().all(|&bits| bits == 0) {
            betters.clear();
        }
        let seen = vec![0; (world.board.kinds.len() << shift).div_ceil(64)];
        let deadlines = if lanes.is_empty() { Vec::new() } else { deadlines };
        Self {
            world,
            lanes,
            table,
            betters,
            deadlines,
            others,
            next: Frontier { shift, seen, covered, states: Vec::new() },
        }
    }

    /// `visit` gets states with their least costs, in order. It gets none that is no better than one
    /// before it on the same cell.
    #[inline]
    pub fn run(
        mut self,
        starts: &[(Node, u64)],
        step_cost: u64,
        mut visit: impl FnMut(Node, u64) -> ControlFlow<()>,
    ) {
        let (mut level, mut cost) = (Vec::new(), 0);
        for &(start, paid) in starts {
            self.next.add(start, 0);
            cost = paid;
        }
        while !self.next.states.is_empty() {
            level.clear();
            std::mem::swap(&mut level, &mut self.next.states);
            let shift = self.next.shift;
            if level.iter().try_for_each(|&state| visit(node(state, shift), cost)).is_break() {
                return;
            }
            self.advance(&level, cost, step_cost);
            cost += step_cost;
        }
    }

    /// Gives the states and the ways that the table cannot answer for.
    #[inline(always)]
    fn follow_lanes(&mut self, states: &[u32], count: usize) -> Vec<(u32, usize)> {
        let (lanes, kinds, table) =
            (&self.lanes[..count], &self.world.board.kinds[..], &self.table[..]);
        let (row_length, shift) = (self.world.kind_count() * count, self.next.shift);
        // Locals, so that no store makes the compiler read them again.
        let (seen, covered) = (&mut self.next.seen[..], self.next.covered);
        let (mut next, mut asked) = (std::mem::take(&mut self.next.states), Vec::new());
        for &state in states {
            let Node { spot, layer } = node(state, shift);
            for (lane, &(way, delta)) in lanes.iter().enumerate() {
                let there = spot.wrapping_add_signed(delta);
                let entry = table[layer * row_length + usize::from(kinds[there]) * count + lane];
                if entry >= REFUSED {
                    asked.extend((entry == ASK).then_some((state, way)));
                    continue;
                }
                let number = there << shift | entry as usize;
                let word = &mut seen[number / 64];
                if *word >> (number % 64) & 1 == 0 {
                    *word |= covered[entry as usize % 64] << ((there << shift) % 64);
                    next.push(number as u32);
                }
            }
        }
        self.next.states = next;
        asked
    }

    fn advance(&mut self, states: &[u32], spent: u64, step_cost: u64) {
        let (world, shift) = (self.world, self.next.shift);
        // With a constant, the loop over the lanes is unrolled.
        let asked = match self.lanes.len() {
            4 => self.follow_lanes(states, 4),
            count => self.follow_lanes(states, count),
        };
        // A cell that is too late now is too late for good, so it stays seen.
        for deadline in &self.deadlines {
            self.next.retain(|_, node| {
                deadline.holds(&Moment { time: spent + step_cost, ..world.at(node) })
            });
        }
        if !self.betters.is_empty() {
            self.next.retain(|seen, Node { spot, layer }| {
                seen[(spot << shift) / 64] >> ((spot << shift) % 64) & self.betters[layer] == 0
            });
        }
        for (state, way) in asked {
            if let Ok((to, cost)) = world.take(node(state, shift), Step::by(way), spent) {
                self.next.add(to, cost);
            }
        }
        if !self.others.is_empty() {
            for &state in states {
                self.others.of(node(state, shift), spent, &mut self.next);
            }
        }
    }
}

impl Frontier {
    /// `keeps` also gets the bits of the states that have been seen.
    #[inline]
    fn retain(&mut self, keeps: impl Fn(&[u64], Node) -> bool) {
        self.states.retain(|&state| keeps(&self.seen, node(state, self.shift)));
    }
}

#[inline(always)]
fn node(state: u32, shift: u32) -> Node {
    Node { spot: (state >> shift) as usize, layer: (state & ((1 << shift) - 1)) as usize }
}

/// `step.rs` is asked about one cell of each kind.
fn table(world: &World, exits: &Exits, lanes: &[(usize, isize)]) -> Vec<u32> {
    let board = &world.board;
    let example = |kind: usize| match kind == usize::from(board.outside) {
        true => None,
        false if board.tally[kind] == 0 => None,
        false => memchr::memchr(kind as u8, &board.kinds),
    };
    let examples: Vec<Option<Spot>> = (0..world.kind_count()).map(example).collect();
    let entry = |layer, kind: usize, &(way, delta): &(usize, isize)| match examples[kind] {
        _ if !exits.is_local(kind) => ASK,
        Some(spot) => {
            let from = Node { spot: spot.wrapping_add_signed(-delta), layer };
            world
                .make(from, Step::by(way), None, &mut |_| {})
                .map_or(REFUSED, |(to, _)| to.layer as u32)
        }
        None => REFUSED,
    };
    let mut table = Vec::new();
    for layer in (0..world.layer_count()).take_while(|_| !lanes.is_empty()) {
        for kind in 0..examples.len() {
            table.extend(lanes.iter().map(|lane| entry(layer, kind, lane)));
        }
    }
    table
}

/// For each layer, those that it is as good as: it can make each of their steps, into a layer that is
/// as good again, and may end where they may. So having broken fewer walls covers having broken more.
fn covered(world: &World, table: &[u32]) -> Vec<u64> {
    let count = world.layer_count();
    let row = |layer: usize| &table[layer * table.len() / count..][..table.len() / count];
    let may_end = |layer| world.goals.iter().map(move |&spot| world.may_end(Node { spot, layer }));
    let is_free_to_end = world.rules.mechanics.goal_rule.is_empty() && world.goal_heading.is_none();
    let ends_as_well = |one, other| {
        is_free_to_end || may_end(one).zip(may_end(other)).all(|(one, other)| one >= other)
    };
    let mut covered = Vec::from_iter((0..count).map(|one| {
        (0..count)
            .filter(|&other| ends_as_well(one, other))
            .fold(0_u64, |bits, other| bits | 1 << other)
    }));
    loop {
        let follows = |(&own, &theirs): (&u32, &u32)| {
            theirs == REFUSED || (own != REFUSED && covered[own as usize] >> theirs & 1 == 1)
        };
        let narrowed = Vec::from_iter((0..count).map(|one| {
            let others = (0..count).filter(|&other| covered[one] >> other & 1 == 1);
            others
                .filter(|&other| row(one).iter().zip(row(other)).all(follows))
                .fold(0, |bits, other| bits | 1 << other)
        }));
        if narrowed == covered {
            return covered;
        }
        covered = narrowed;
    }
}

impl Sink for Frontier {
    #[inline]
    fn wants(&self, node: Node) -> bool {
        let number = node.spot << self.shift | node.layer;
        self.seen[number / 64] >> (number % 64) & 1 == 0
    }

    #[inline(always)]
    fn add(&mut self, to: Node, _: u64) {
        if self.wants(to) {
            let (cell, number) = (to.spot << self.shift, to.spot << self.shift | to.layer);
            self.seen[number / 64] |= self.covered[to.layer % 64] << (cell % 64);
            self.states.push(number as u32);
        }
    }
}
