//! What the mover remembers, how it moves, and what each step must obey.

use puzzle_core::grid::{Direction, Moves};

use super::{End, Formula, Piece};
use crate::expression::{Expr, Fact};
use crate::kinds::Kinds;

#[derive(Clone, Debug, Default)]
pub struct Mechanics {
    pub variables: Vec<Variable>,
    pub has_heading: bool,
    /// Without one, from here or the input, the first move sets the heading.
    pub start_heading: Option<Direction>,
    pub distances: Vec<Distance>,
    pub moves: Vec<Move>,
    /// In the order that breaks ties.
    pub ways: Vec<Way>,
    pub cuts_corners: bool,
    /// Cells for which it holds are walls, whatever stands in them.
    pub wall_if: Option<Expr>,
    /// Each is that of some symbols.
    pub cell_rules: Vec<Rule>,
    /// Those of every step.
    pub step_rules: Vec<Rule>,
    /// What must hold on a goal. It has no effects.
    pub goal_rule: Rule,
    /// Whether a route may not come to a cell twice.
    pub is_once: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub domain: Domain,
    /// Of a step that takes it out of its domain.
    pub says: Option<Saying>,
}

#[derive(Clone, Debug)]
pub enum Domain {
    Counter {
        least: Expr,
        most: Expr,
        start: Expr,
    },
    Flag {
        start: bool,
    },
    /// A set of the values that these kinds have.
    Marks(Kinds),
    /// A set of the cells of these kinds.
    Cells(Kinds),
}

/// The steps to each cell from the nearest of some others, worked out beforehand.
#[derive(Clone, Debug)]
pub struct Distance {
    pub name: String,
    pub from: End,
    pub offsets: Vec<Offset>,
    /// By default, the walls.
    pub blocked_by: Option<Kinds>,
}

/// One entry of `moves`.
#[derive(Clone, Debug)]
pub struct Move {
    pub name: String,
    pub reach: Reach,
    /// It is multiplied by the cost of the cell where the step ends.
    pub cost: Expr,
    pub rule: Rule,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reach {
    One,
    /// The least and the most times its offset, over anything.
    Jump([Expr; 2]),
    /// Likewise, entering each cell on the way.
    Stride([Expr; 2]),
    /// It goes on for as long as this holds and it can.
    Slide(Expr),
    /// To another cell with the same mark.
    Portal,
}

/// One way to make a move, such as a knight's jump up and to the left.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    pub of_move: usize,
    /// As `move` and `letters` know it.
    pub name: String,
    pub offset: Offset,
    /// For a move that is relative to the heading: the heading that makes it go this way.
    pub facing: Option<Direction>,
    /// The heading after it, if it sets one.
    pub faces: Option<Direction>,
    /// Whether it is a diagonal, which walls at its sides may stop.
    pub has_corners: bool,
    pub is_portal: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Offset {
    pub levels: isize,
    pub rows: isize,
    pub cols: isize,
}

#[derive(Clone, Debug, Default)]
pub struct Rule {
    pub condition: Option<Condition>,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub formula: Formula,
    /// Whether it asks for the time, which is known only once a step is made.
    pub is_deadline: bool,
    pub says: Option<Saying>,
}

/// Completes "step 3 ...". `{cell}` and `{from}` print as marks.
pub type Saying = Vec<Piece<Formula>>;

#[derive(Clone, Debug)]
pub struct Effect {
    pub text: String,
    pub variable: usize,
    pub change: Change,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Assign,
    Insert,
    Remove,
    /// Only a mistake has it.
    Toggle,
}

impl Mechanics {
    pub fn has_state(&self) -> bool {
        self.has_heading || !self.variables.is_empty()
    }

    /// All of them, in an order that never changes.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        let of_moves = self.moves.iter().map(|it| &it.rule);
        self.cell_rules.iter().chain(of_moves).chain(&self.step_rules).chain([&self.goal_rule])
    }

    /// In the order of [`Self::rules`].
    pub fn rules_mut(&mut self) -> impl Iterator<Item = &mut Rule> {
        let of_moves = self.moves.iter_mut().map(|it| &mut it.rule);
        let of_steps = self.step_rules.iter_mut().chain([&mut self.goal_rule]);
        self.cell_rules.iter_mut().chain(of_moves).chain(of_steps)
    }

    pub fn has_deadlines(&self) -> bool {
        self.rules().any(|rule| rule.deadline().is_some())
    }

    /// Whether a rule or a cost asks for a fact that is `wanted`.
    pub fn asks(&self, wanted: impl Fn(&Fact) -> bool) -> bool {
        let of_moves = self.moves.iter().flat_map(|it| it.reach.exprs().iter().chain([&it.cost]));
        let mut exprs = self.rules().flat_map(Rule::exprs).chain(of_moves);
        exprs.any(|expr| expr.facts().into_iter().any(&wanted))
    }

    /// The moves, if steps to neighbours at fixed prices are all that there is.
    pub fn as_terrain_moves(&self) -> Option<Moves> {
        if self.has_state() || !self.rules().all(Rule::is_empty) {
            return None;
        }
        let mut priced = Vec::new();
        for way in &self.ways {
            let Move { reach: Reach::One, cost, .. } = &self.moves[way.of_move] else {
                return None;
            };
            let direction = way.direction()?;
            if priced.iter().any(|&(known, _)| known == direction) {
                return None;
            }
            priced.push((direction, cost.constant()?.cast_unsigned()));
        }
        Some(Moves::of(&priced).cutting_corners(self.cuts_corners))
    }
}

impl Reach {
    pub fn exprs(&self) -> &[Expr] {
        match self {
            Self::One | Self::Portal => &[],
            Self::Jump(lengths) | Self::Stride(lengths) => lengths,
            Self::Slide(condition) => std::slice::from_ref(condition),
        }
    }
}

impl Way {
    /// A step to a neighbour, of move 0.
    pub fn towards(direction: Direction) -> Self {
        let is_diagonal = direction.is_diagonal();
        Self {
            of_move: 0,
            name: direction.name().to_owned(),
            offset: Offset::of(direction),
            facing: None,
            faces: (!is_diagonal).then_some(direction),
            has_corners: is_diagonal,
            is_portal: false,
        }
    }

    /// Whether it is a turn or a wait.
    #[inline]
    pub fn stays(&self) -> bool {
        !self.is_portal && self.offset == Offset::default()
    }

    /// `None` unless it leads to a neighbour as a terrain's step does.
    pub fn direction(&self) -> Option<Direction> {
        let found = Direction::EIGHT.into_iter().find(|&way| Offset::of(way) == self.offset);
        found.filter(|direction| direction.is_diagonal() == self.has_corners)
    }
}

impl Offset {
    pub fn of(direction: Direction) -> Self {
        let (rows, cols) = direction.offset();
        Self { levels: 0, rows, cols }
    }
}

impl Rule {
    pub fn is_empty(&self) -> bool {
        self.condition.is_none() && self.effects.is_empty()
    }

    pub fn deadline(&self) -> Option<&Expr> {
        self.condition.as_ref().filter(|it| it.is_deadline).map(|it| &it.formula.expr)
    }

    pub fn exprs(&self) -> impl Iterator<Item = &Expr> {
        let condition = self.condition.iter().map(|it| &it.formula.expr);
        condition.chain(self.effects.iter().map(|effect| &effect.value))
    }
}
