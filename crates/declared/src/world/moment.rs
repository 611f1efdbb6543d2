//! What an expression sees of a step, or of a mover at rest.

use puzzle_core::grid::Direction;

use super::board::Spot;
use super::distances::UNREACHED;
use super::step::Node;
use super::whole::World;
use crate::expression::{Fact, Facts, NEVER, Property, Side};

#[derive(Clone, Copy)]
pub struct Moment<'w> {
    pub world: &'w World,
    pub layer: usize,
    pub from: Spot,
    pub cell: Spot,
    pub way: usize,
    /// How many cells the step has gone.
    pub length: usize,
    /// What the route costs with this step.
    pub time: u64,
}

impl World {
    #[inline]
    pub(super) fn at(&self, Node { spot, layer }: Node) -> Moment<'_> {
        Moment { world: self, layer, from: spot, cell: spot, way: 0, length: 0, time: 0 }
    }

    #[inline]
    fn property(&self, spot: Spot, property: &Property) -> i64 {
        let board = &self.board;
        let coordinate = |axis: usize| match board.is_inside(spot) {
            true => (board.place(spot)[axis] + self.rules.count_from) as i64,
            false => -1,
        };
        match *property {
            Property::Value => match self.symbol(spot) {
                Some(symbol) => symbol.value,
                None => board.values.get(spot).map_or(0, |&value| value.into()),
            },
            Property::Identity => spot as i64,
            Property::Level => coordinate(0),
            Property::Row => coordinate(1),
            Property::Col => coordinate(2),
            Property::IsOf(ref kinds) => kinds.has(board.kinds[spot]).into(),
            Property::Distance(index) => match self.distance(index)[spot] {
                UNREACHED => NEVER,
                steps => steps.into(),
            },
        }
    }
}

impl Facts for Moment<'_> {
    #[inline]
    fn get(&self, fact: &Fact) -> i64 {
        let Self { world, layer, .. } = *self;
        match fact {
            Fact::Given(given) => world.board.given(given),
            Fact::Variable(variable) => world.layers.value(layer, *variable),
            Fact::Held(variable) => world.layers.held_count(layer, *variable).into(),
            Fact::HoldsAll(variable) => world.layers.holds_all(layer, *variable).into(),
            Fact::Faces(way) => (world.layers.heading(layer) == Some(*way)).into(),
            Fact::Cell(Side::Entered, property) => world.property(self.cell, property),
            Fact::Cell(Side::Left, property) => world.property(self.from, property),
            Fact::IsWay(ways) => ways.contains(&self.way).into(),
            Fact::Turns => {
                let way = &world.rules.mechanics.ways[self.way];
                let before = way.facing.or(world.layers.heading(layer));
                before.zip(way.faces).map_or(0, |(before, after)| quarter_turns(before, after))
            }
            Fact::Length => self.length as i64,
            Fact::Time => i64::try_from(self.time).unwrap_or(i64::MAX),
            Fact::Measure(..) => 0,
        }
    }

    fn set_holds(&self, variable: usize, member: i64) -> bool {
        self.world.layers.holds(self.layer, variable, member)
    }
}

fn quarter_turns(before: Direction, after: Direction) -> i64 {
    [0, 1, 2, 1][(after as usize).abs_diff(before as usize)]
}
