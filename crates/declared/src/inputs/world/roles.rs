//! What each kind of cell is good for, to one who makes up a maze.

use puzzle_core::{Bounds, Rng};

use crate::declaration::MAX_CELL_COST;
use crate::kinds::Kind;
use crate::rules::{Cells, Change, Count, Rules, Symbol};

pub struct Roles {
    floors: Floors,
    /// Those that may be anywhere and in any number.
    pub walls: Vec<u32>,
    /// Likewise, and open, but not to everyone or not for nothing: a door, or a wall to break.
    pub gates: Vec<u32>,
    /// The others and the gates, each with how many there may be.
    pub features: Vec<(u32, Count)>,
}

enum Floors {
    /// The cheapest and lowest first.
    Kinds(Vec<u32>),
    Numbers {
        least: u32,
        most: u32,
    },
}

impl Roles {
    pub fn new(rules: &Rules, bounds: &Bounds) -> Self {
        let symbols = rules.symbols();
        let kinds = || 0..symbols.len() as u32;
        let count =
            |kind: u32| match rules.lists.iter().find(|list| list.mark == Some(kind as Kind)) {
                Some(list) => {
                    let name = &rules.numbers[list.count];
                    Count::Within(bounds.nearest(name, 0), bounds.nearest(name, u64::MAX - 1))
                }
                None => symbols[kind as usize].count,
            };
        let free = |is_wanted: &dyn Fn(&Symbol, u32) -> bool| {
            Vec::from_iter(
                kinds()
                    .filter(|&it| count(it) == Count::ANY && is_wanted(&symbols[it as usize], it)),
            )
        };
        let mut floors = free(&|_, kind| rules.floors().has(kind as Kind));
        if floors.is_empty() {
            floors = free(&|symbol, _| symbol.cost.is_some());
        }
        floors.sort_by_key(|&kind| (symbols[kind as usize].cost, symbols[kind as usize].value));
        let walls = free(&|symbol, _| symbol.cost.is_none());
        let gates = free(&|symbol, kind| !floors.contains(&kind) && is_gate(rules, symbol));
        let features = kinds().filter(|kind| !floors.contains(kind) && !walls.contains(kind));
        let features = features.map(|kind| (kind, count(kind))).collect();
        let floors = match rules.cells {
            Cells::Symbols(_) if floors.is_empty() => Floors::Kinds(vec![0]),
            Cells::Symbols(_) => Floors::Kinds(floors),
            Cells::Costs => numbers(rules, bounds, "costs", 1),
            Cells::Numbers => numbers(rules, bounds, "values", 0),
        };
        Self { floors, walls, gates, features }
    }

    pub fn floor_count(&self) -> usize {
        match &self.floors {
            Floors::Kinds(kinds) => kinds.len(),
            Floors::Numbers { least, most } => (most - least) as usize + 1,
        }
    }

    /// The first is the plainest.
    pub fn floor(&self, index: usize) -> u32 {
        match &self.floors {
            Floors::Kinds(kinds) => kinds[index],
            Floors::Numbers { least, .. } => least + index as u32,
        }
    }

    pub fn is_floor(&self, value: u32) -> bool {
        match &self.floors {
            Floors::Kinds(kinds) => kinds.contains(&value),
            Floors::Numbers { .. } => true,
        }
    }

    /// A floor, a wall or a feature, about equally often.
    pub fn any(&self, rng: &mut Rng) -> u32 {
        match rng.below(3) {
            0 if !self.walls.is_empty() => pick(&self.walls, rng),
            1 if !self.features.is_empty() => pick(&self.features, rng).0,
            _ => self.floor(rng.below(self.floor_count())),
        }
    }
}

fn is_gate(rules: &Rules, symbol: &Symbol) -> bool {
    let rule = symbol.rule.map(|rule| &rules.mechanics.cell_rules[rule]);
    rule.is_some_and(|it| {
        it.condition.is_some() || it.effects.iter().any(|it| it.change == Change::Assign)
    })
}

/// Single digits, unless the bounds say otherwise.
fn numbers(rules: &Rules, bounds: &Bounds, name: &str, usual_least: u64) -> Floors {
    let (least, most) = bounds.range(name).unwrap_or(usual_least..=9).into_inner();
    let most = most.min(if rules.is_spaced { MAX_CELL_COST.into() } else { 9 });
    Floors::Numbers { least: least.min(most) as u32, most: most as u32 }
}

pub fn pick<T: Copy>(values: &[T], rng: &mut Rng) -> T {
    values[rng.below(values.len())]
}

/// From `least` to `most`, with each number of binary digits in the excess equally likely.
pub fn of_any_scale(least: u64, most: u64, rng: &mut Rng) -> u64 {
    let room = most.saturating_sub(least).min(u64::from(u32::MAX));
    let digits = rng.within(0..=(u64::BITS - room.leading_zeros()) as usize);
    least + rng.within(0..=((1 << digits) - 1).min(room) as usize) as u64
}
