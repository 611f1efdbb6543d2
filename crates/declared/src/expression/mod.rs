//! Expressions: small, typed and total.
//!
//! [`syntax`] reads their text, and `declaration/scope.rs` resolves names and checks types. By then
//! truth is 1 or 0, and nothing can fail.

pub mod syntax;

use puzzle_core::grid::Direction;

use crate::kinds::Kinds;

/// The distance of a cell that is out of reach.
pub const NEVER: i64 = i64::MAX;

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i64),
    Fact(Fact),
    Not(Box<Expr>),
    Abs(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// The condition, and the value with and without it.
    If(Box<[Expr; 3]>),
    /// Whether the set that is this variable holds the value.
    In(Box<Expr>, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    And,
    Or,
}

/// What an expression can ask about.
#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Given(Given),
    /// Of a counter or a flag.
    Variable(usize),
    /// How many members a set holds.
    Held(usize),
    HoldsAll(usize),
    Faces(Direction),
    Cell(Side, Property),
    /// Whether the step is made in one of these ways.
    IsWay(Vec<usize>),
    Turns,
    Length,
    Time,
    /// Of the cells of these kinds, where that has a meaning.
    Measure(Measure, Kinds),
}

/// What an input says.
#[derive(Clone, Debug, PartialEq)]
pub enum Given {
    Rows,
    Cols,
    Levels,
    Budget,
    Number(usize),
    /// How many cells are of these kinds.
    Count(Kinds),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    /// The cell that a step enters, or that the mover is on.
    Entered,
    Left,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Value,
    /// A number that only this cell has.
    Identity,
    Level,
    Row,
    Col,
    IsOf(Kinds),
    Distance(usize),
}

/// What a search finds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    Cost,
    Steps,
    Reached,
    Unreached,
    Farthest,
    Regions,
    Largest,
    Smallest,
    Routes,
    BestRoutes,
}

pub trait Facts {
    fn get(&self, fact: &Fact) -> i64;

    fn set_holds(&self, _variable: usize, _member: i64) -> bool {
        false
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, Box::new([left, right]))
    }

    #[inline]
    pub fn value(&self, facts: &impl Facts) -> i64 {
        match self {
            Self::Number(number) => *number,
            Self::Fact(fact) => facts.get(fact),
            _ => self.work_out(facts),
        }
    }

    fn work_out(&self, facts: &impl Facts) -> i64 {
        match self {
            Self::Number(_) | Self::Fact(_) => self.value(facts),
            Self::Not(inner) => (!inner.holds(facts)).into(),
            Self::Abs(inner) => inner.value(facts).saturating_abs(),
            Self::Binary(operator, sides) => {
                operator.apply(sides[0].value(facts), sides[1].value(facts))
            }
            Self::If(parts) => parts[if parts[0].holds(facts) { 1 } else { 2 }].value(facts),
            Self::In(member, variable) => facts.set_holds(*variable, member.value(facts)).into(),
        }
    }

    #[inline]
    pub fn holds(&self, facts: &impl Facts) -> bool {
        self.value(facts) != 0
    }

    pub fn constant(&self) -> Option<i64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Fact(_) => &[],
            Self::Not(inner) | Self::Abs(inner) | Self::In(inner, _) => std::slice::from_ref(inner),
            Self::Binary(_, sides) => &sides[..],
            Self::If(parts) => &parts[..],
        }
    }

    pub fn parts_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Number(_) | Self::Fact(_) => &mut [],
            Self::Not(inner) | Self::Abs(inner) | Self::In(inner, _) => std::slice::from_mut(inner),
            Self::Binary(_, sides) => &mut sides[..],
            Self::If(parts) => &mut parts[..],
        }
    }

    /// `order` has the old number of each way.
    pub fn renumber_ways(&mut self, order: &[usize]) {
        if let Self::Fact(Fact::IsWay(ways)) = self {
            *ways = (0..order.len()).filter(|&new| ways.contains(&order[new])).collect();
        }
        self.parts_mut().iter_mut().for_each(|part| part.renumber_ways(order));
    }

    pub fn facts(&self) -> Vec<&Fact> {
        match self {
            Self::Fact(fact) => vec![fact],
            _ => self.parts().iter().flat_map(Self::facts).collect(),
        }
    }

    pub fn asks(&self, fact: &Fact) -> bool {
        self.facts().contains(&fact)
    }
}

impl Operator {
    /// It saturates, so that [`NEVER`] stays large. Division rounds down, and gives 0 for 0.
    #[inline]
    fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left.checked_div_euclid(right).unwrap_or(0),
            Self::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
            Self::Min | Self::And => left.min(right),
            Self::Max | Self::Or => left.max(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Equal => (left == right).into(),
        }
    }
}
