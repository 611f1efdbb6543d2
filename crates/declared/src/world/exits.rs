//! The steps out of a state, quickly.
//!
//! Most steps depend only on the layer, the way and the kind of the cell that they enter. `step.rs`
//! is asked about each such case once, and its answer is kept in a table.

use std::collections::HashMap;

use super::board::Spot;
use super::moment::Moment;
use super::step::{Node, Step};
use super::whole::{World, are_jumps_shared};
use crate::expression::{Expr, Fact, Property, Side};
use crate::rules::{Cells, Portal, Reach, Rule, Symbol, Way};

const MAX_ENTRIES: usize = 1 << 22;

/// What a search does with a step.
pub trait Sink {
    /// Whether a step to `node` could matter. If not, its deadlines are not tested.
    fn wants(&self, node: Node) -> bool;

    /// It may get a step that it does not want.
    fn add(&mut self, to: Node, cost: u64);
}

pub struct Exits<'w> {
    world: &'w World,
    lanes: Vec<Lane<'w>>,
    /// The ways that no table can answer for.
    other_ways: Vec<usize>,
    /// By layer, lane and kind.
    table: Vec<Entry>,
    kind_count: usize,
    /// By kind, whether the table may answer for it.
    is_local: [bool; 256],
    /// By lane, layer and kind: the portal from which the jumps were first tried, until another has
    /// tried the jump back to it. `None` if each portal tries its own.
    first_portals: Option<HashMap<[usize; 3], Option<Spot>>>,
    /// The last key of `first_portals` that had nothing left to try, by kind.
    spent_portals: Vec<Option<[usize; 2]>>,
    /// By kind: it is no optional portal, or none of its jumps is left in any layer.
    has_no_jumps: [bool; 256],
}

struct Lane<'w> {
    way: usize,
    /// `None` for a portal.
    delta: Option<isize>,
    deadlines: Vec<&'w Expr>,
}

#[derive(Clone, Copy)]
enum Entry {
    Unknown,
    Refused,
    Leads { layer: u32, cost: u32 },
}

impl<'w> Exits<'w> {
    /// For a search that asks about each state once, the cheapest first.
    pub fn in_order_of_cost(world: &'w World) -> Self {
        Self {
            first_portals: are_jumps_shared(&world.rules).then(HashMap::new),
            ..Self::new(world)
        }
    }

    pub fn new(world: &'w World) -> Self {
        let mechanics = &world.rules.mechanics;
        let kind_count = world.kind_count();
        let has_room = world.layer_count() * mechanics.ways.len() * kind_count <= MAX_ENTRIES;
        let (mut lanes, mut other_ways) = (Vec::new(), Vec::new());
        for (index, way) in mechanics.ways.iter().enumerate() {
            match lane(world, index, way).filter(|_| has_room) {
                Some(lane) => lanes.push(lane),
                None => other_ways.push(index),
            }
        }
        let mut is_local = [true; 256];
        for (slot, symbol) in is_local.iter_mut().zip(world.rules.symbols()) {
            *slot = is_local_symbol(world, symbol);
        }
        // A step off the map ends where it began, and asks what a goal must.
        is_local[kind_count - 1] = world.layer_count() == world.layers.count;
        let table = vec![Entry::Unknown; world.layer_count() * lanes.len() * kind_count];
        let spent_portals = vec![None; kind_count];
        Self {
            world,
            lanes,
            other_ways,
            table,
            kind_count,
            is_local,
            first_portals: None,
            spent_portals,
            has_no_jumps: std::array::from_fn(|kind| {
                world.rules.symbols().get(kind).is_none_or(|it| it.portal != Some(Portal::Optional))
            }),
        }
    }

    /// Takes out the ways that go a fixed step and have no deadline of their own. Each comes with what
    /// it adds to a spot.
    pub fn hand_over_lanes(&mut self) -> Vec<(usize, isize)> {
        let mechanics = &self.world.rules.mechanics;
        let is_fixed = |lane: &mut Lane| {
            let way = &mechanics.ways[lane.way];
            lane.delta.is_some() && mechanics.moves[way.of_move].rule.deadline().is_none()
        };
        let taken = self.lanes.extract_if(.., is_fixed);
        taken.filter_map(|lane| Some((lane.way, lane.delta?))).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.lanes.is_empty() && self.other_ways.is_empty()
    }

    /// Whether all cells of this kind are alike to enter.
    pub fn is_local(&self, kind: usize) -> bool {
        self.is_local[kind]
    }

    /// Gives `sink` the steps out of `from`, for a route that has cost `spent`.
    #[inline(always)]
    pub fn of(&mut self, from: Node, spent: u64, sink: &mut impl Sink) {
        for lane in 0..self.lanes.len() {
            match self.lanes[lane].delta {
                Some(delta) => {
                    self.follow(lane, from, from.spot.wrapping_add_signed(delta), spent, sink)
                }
                None if self.has_no_jumps[usize::from(self.world.board.kinds[from.spot])] => {}
                None => self.jump(lane, from, spent, sink),
            }
        }
        for index in 0..self.other_ways.len() {
            self.try_each(self.other_ways[index], from, spent, sink);
        }
    }

    #[inline(always)]
    fn follow(&mut self, lane: usize, from: Node, spot: Spot, spent: u64, sink: &mut impl Sink) {
        let kind = usize::from(self.world.board.kinds[spot]);
        let index = (from.layer * self.lanes.len() + lane) * self.kind_count + kind;
        match self.table[index] {
            Entry::Leads { layer, cost } => {
                let (to, lane) = (Node { spot, layer: layer as usize }, &self.lanes[lane]);
                if lane.deadlines.is_empty()
                    || (sink.wants(to)
                        && lane.is_in_time(self.world, from, spot, spent + u64::from(cost)))
                {
                    sink.add(to, cost.into());
                }
            }
            Entry::Refused => {}
            Entry::Unknown => {
                if let Some((to, cost)) = self.learn(index, lane, from, spot, spent) {
                    sink.add(to, cost);
                }
            }
        }
    }

    #[inline(never)]
    fn learn(
        &mut self,
        index: usize,
        lane: usize,
        from: Node,
        spot: Spot,
        spent: u64,
    ) -> Option<(Node, u64)> {
        let Lane { way, delta, .. } = self.lanes[lane];
        let step = Step { way: way as u32, choice: if delta.is_some() { 1 } else { spot as u32 } };
        if self.is_local[usize::from(self.world.board.kinds[spot])] {
            self.table[index] = match self.world.make(from, step, None, &mut |_| {}) {
                Ok((to, cost)) => u32::try_from(cost)
                    .map_or(Entry::Unknown, |cost| Entry::Leads { layer: to.layer as u32, cost }),
                Err(_) => Entry::Refused,
            };
        }
        self.world.take(from, step, spent).ok()
    }

    fn jump(&mut self, lane: usize, from: Node, spent: u64, sink: &mut impl Sink) {
        self.share_jumps(self.lanes[lane].way, from, |exits, twin| {
            exits.follow(lane, from, twin, spent, sink)
        });
    }

    #[inline(never)]
    fn try_each(&mut self, way: usize, from: Node, spent: u64, sink: &mut impl Sink) {
        let world = self.world;
        let mut take = |step| {
            if let Ok((to, cost)) = world.take(from, step, spent) {
                sink.add(to, cost);
            }
        };
        if world.rules.mechanics.ways[way].is_portal {
            self.share_jumps(way, from, |_, twin| {
                take(Step { way: way as u32, choice: twin as u32 })
            });
        } else {
            world.steps_by(from, way).for_each(take);
        }
    }

    /// Calls `jump` for each twin that no portal as cheap has tried to reach from this layer.
    #[inline]
    fn share_jumps(&mut self, way: usize, from: Node, mut jump: impl FnMut(&mut Self, Spot)) {
        let (world, kind) = (self.world, usize::from(self.world.board.kinds[from.spot]));
        let twins = world.optional_twins(from.spot);
        if twins.is_empty() || self.spent_portals[kind] == Some([way, from.layer]) {
            return;
        }
        if let Some(firsts) = &mut self.first_portals {
            let key = [way, from.layer, kind];
            if let Some(first) = firsts.get_mut(&key).map(Option::take) {
                self.spent_portals[kind] = Some([way, from.layer]);
                let portal_ways = world.rules.mechanics.ways.iter().filter(|way| way.is_portal);
                self.has_no_jumps[kind] = world.layers.count == 1 && portal_ways.count() == 1;
                return first.into_iter().for_each(|first| jump(self, first));
            }
            firsts.insert(key, Some(from.spot));
        }
        for twin in twins.iter().map(|&twin| twin as usize).filter(|&twin| twin != from.spot) {
            jump(self, twin);
        }
    }
}

impl Lane<'_> {
    #[inline]
    fn is_in_time(&self, world: &World, from: Node, cell: Spot, time: u64) -> bool {
        let length = usize::from(cell != from.spot);
        let moment = Moment { cell, way: self.way, length, time, ..world.at(from) };
        self.deadlines.iter().all(|deadline| deadline.holds(&moment))
    }
}

/// `None` if what the way does depends on more than the layer and the kind of cell.
fn lane<'w>(world: &'w World, index: usize, way: &Way) -> Option<Lane<'w>> {
    let mechanics = &world.rules.mechanics;
    let of_move = &mechanics.moves[way.of_move];
    let delta = match of_move.reach {
        Reach::One if !way.has_corners || mechanics.cuts_corners => {
            Some(world.board.delta(way.offset)?)
        }
        Reach::Portal => None,
        _ => return None,
    };
    let own_rules = || [&of_move.rule].into_iter().chain(&mechanics.step_rules);
    let is_local = !matches!(world.rules.cells, Cells::Costs)
        && is_local(world, &of_move.cost)
        && own_rules().all(|rule| is_local_rule(world, rule));
    is_local.then(|| Lane {
        way: index,
        delta,
        deadlines: own_rules().filter_map(Rule::deadline).collect(),
    })
}

fn is_local_symbol(world: &World, symbol: &Symbol) -> bool {
    symbol.portal != Some(Portal::Forced)
        && symbol
            .rule
            .is_none_or(|rule| is_local_rule(world, &world.rules.mechanics.cell_rules[rule]))
}

/// Its deadline aside.
fn is_local_rule(world: &World, rule: &Rule) -> bool {
    rule.exprs().all(|expr| Some(expr) == rule.deadline() || is_local(world, expr))
}

fn is_local(world: &World, expr: &Expr) -> bool {
    expr.facts().into_iter().all(|fact| match fact {
        Fact::Cell(Side::Entered, Property::IsOf(_)) => true,
        Fact::Cell(Side::Entered, Property::Value) => world.board.values.is_empty(),
        Fact::Cell(..) => false,
        _ => true,
    })
}
