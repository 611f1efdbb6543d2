//! Expressions, conditions and effects in words.

use puzzle_core::host::markdown::{code, escaped, listed};

use super::terms::{Terms, Values, italic};
use crate::expression::{Expr, Fact, Given, Measure, Operator, Property, Side};
use crate::kinds::Kinds;
use crate::rules::{Change, Domain, Effect, Piece, Saying};

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub terms: &'a Terms<'a>,
    /// What `cell` and `from` are called here.
    pub cells: [&'static str; 2],
}

impl<'a> Wording<'a> {
    pub fn at_rest(terms: &'a Terms<'a>) -> Self {
        Self { terms, cells: ["your cell"; 2] }
    }

    pub fn of_step(terms: &'a Terms<'a>) -> Self {
        Self { terms, cells: ["the cell that you enter", "the cell that you leave"] }
    }

    pub fn of_cell(terms: &'a Terms<'a>) -> Self {
        Self { terms, cells: ["that cell", "the cell that you leave"] }
    }

    fn cell(self, side: Side) -> &'static str {
        self.cells[usize::from(side == Side::Left)]
    }

    /// A clause.
    pub fn truth(self, expr: &Expr) -> String {
        self.claim(expr, true)
    }

    /// That `expr` holds, or that it does not.
    fn claim(self, expr: &Expr, holds: bool) -> String {
        let either = |yes, no| if holds { yes } else { no };
        match expr {
            Expr::Number(value) => {
                (if (*value != 0) == holds { "always" } else { "never" }).to_owned()
            }
            Expr::Not(inner) => self.claim(inner, !holds),
            Expr::In(member, set) => {
                let verb = either("holds", "does not hold");
                format!("{} {verb} {}", self.terms.variable(*set), self.number(member))
            }
            Expr::If(parts) => format!(
                "({}, where {}; elsewhere {})",
                self.claim(&parts[1], holds),
                self.truth(&parts[0]),
                self.claim(&parts[2], holds)
            ),
            Expr::Binary(operator @ (Operator::And | Operator::Or), sides) => {
                let word = if (*operator == Operator::And) == holds { "and" } else { "or" };
                let [left, right] = sides.each_ref().map(|side| match side {
                    Expr::Binary(inner, _) if inner == operator => self.claim(side, holds),
                    _ if is_compound(side) => format!("({})", self.claim(side, holds)),
                    _ => self.claim(side, holds),
                });
                match sides[0].constant() {
                    // A list of headings begins with a nothing.
                    Some(0) if *operator == Operator::Or => right,
                    _ => format!("{left} {word} {right}"),
                }
            }
            Expr::Binary(operator, sides) => self.comparison(*operator, sides, holds),
            Expr::Fact(fact) => self.claim_of(fact, holds),
            Expr::Abs(_) => format!("{} {} 0", self.number(expr), either("is not", "is")),
        }
    }

    fn comparison(self, operator: Operator, [left, right]: &[Expr; 2], holds: bool) -> String {
        if let (Expr::Fact(Fact::Time), Expr::Fact(Fact::Cell(side, Property::Distance(index)))) =
            (left, right)
            && *side == Side::Entered
            && holds
        {
            let when = if operator == Operator::Less { "strictly before" } else { "no later than" };
            let name = italic(&self.terms.rules.mechanics.distances[*index].name);
            return format!("it ends on its cell {when} the {name} can get there");
        }
        if self.is_truth(left) {
            let how = if holds { "both or neither" } else { "exactly one" };
            return format!("{how} of these hold: ({}), ({})", self.truth(left), self.truth(right));
        }
        let is_reversed = left.constant().is_some();
        let relation = match (operator, holds, is_reversed) {
            (Operator::Less, true, false) | (Operator::AtMost, false, true) => "is less than",
            (Operator::Less, false, false) | (Operator::AtMost, true, true) => "is at least",
            (Operator::AtMost, true, false) | (Operator::Less, false, true) => "is at most",
            (Operator::AtMost, false, false) | (Operator::Less, true, true) => "is more than",
            (_, true, _) => "equals",
            (_, false, _) => "differs from",
        };
        let [first, second] = if is_reversed { [right, left] } else { [left, right] };
        format!("{} {relation} {}", self.number(first), self.number(second))
    }

    fn claim_of(self, fact: &Fact, holds: bool) -> String {
        let terms = self.terms;
        let either = |yes, no| if holds { yes } else { no };
        match fact {
            Fact::Variable(flag) => format!("{} is {}", terms.variable(*flag), either("on", "off")),
            Fact::HoldsAll(set) => {
                let members = match terms.rules.mechanics.variables[*set].domain {
                    Domain::Marks(kinds) => {
                        format!("the {} of every {}", terms.value(), terms.marks(kinds, "and"))
                    }
                    Domain::Cells(kinds) => format!("every {}", terms.marks(kinds, "and")),
                    _ => "everything".to_owned(),
                };
                let verb = either("holds", "does not yet hold");
                format!("{} {verb} {members} on the map", terms.variable(*set))
            }
            Fact::Faces(way) => format!("you {} {}", either("face", "do not face"), way.name()),
            Fact::Cell(side, Property::IsOf(kinds)) => {
                format!(
                    "{} {} {}",
                    self.cell(*side),
                    either("is", "is not"),
                    terms.marks(*kinds, "or")
                )
            }
            Fact::IsWay(ways) => {
                let mut names = Vec::new();
                for &way in ways {
                    let name = terms.way(way);
                    if !names.contains(&name) {
                        names.push(name);
                    }
                }
                format!("the move {} {}", either("is", "is not"), listed(&names, "or"))
            }
            _ => format!("{} {} 0", self.fact(fact), either("is not", "is")),
        }
    }

    fn is_truth(self, expr: &Expr) -> bool {
        let variables = &self.terms.rules.mechanics.variables;
        match expr {
            Expr::Not(_) | Expr::In(..) => true,
            Expr::Binary(operator, _) => {
                use Operator::{And, AtMost, Equal, Less, Or};
                matches!(operator, And | Or | Less | AtMost | Equal)
            }
            Expr::Fact(Fact::Variable(it)) => matches!(variables[*it].domain, Domain::Flag { .. }),
            Expr::Fact(fact) => matches!(
                fact,
                Fact::HoldsAll(_)
                    | Fact::Faces(_)
                    | Fact::IsWay(_)
                    | Fact::Cell(_, Property::IsOf(_))
            ),
            Expr::If(parts) => parts[1..].iter().any(|part| self.is_truth(part)),
            Expr::Number(_) | Expr::Abs(_) => false,
        }
    }

    /// A noun phrase.
    pub fn number(self, expr: &Expr) -> String {
        let (operator, sides) = match expr {
            Expr::Number(number) => return number.to_string(),
            Expr::Fact(fact) => return self.fact(fact),
            Expr::Abs(inner) => return format!("the absolute value of {}", self.operand(inner)),
            Expr::If(parts) => {
                let [with, without] = [1, 2].map(|at| self.operand(&parts[at]));
                return format!("{with} if {}, and otherwise {without}", self.truth(&parts[0]));
            }
            Expr::Binary(operator, sides) if !self.is_truth(expr) => (*operator, sides),
            _ => return format!("1 if {}, and otherwise 0", self.truth(expr)),
        };
        let [left, right] = sides.each_ref().map(|side| self.operand(side));
        match operator {
            Operator::Add => format!("{left} plus {right}"),
            Operator::Subtract if left == "0" => format!("minus {right}"),
            Operator::Subtract => format!("{left} minus {right}"),
            Operator::Multiply => format!("{left} × {right}"),
            Operator::Divide => format!("{left} divided by {right}, rounded down"),
            Operator::Remainder => format!("{left} modulo {right}"),
            Operator::Min => format!("the smaller of {left} and {right}"),
            _ => format!("the larger of {left} and {right}"),
        }
    }

    fn operand(self, expr: &Expr) -> String {
        match expr {
            Expr::Number(_) | Expr::Fact(_) => self.number(expr),
            _ => format!("({})", self.number(expr)),
        }
    }

    fn fact(self, fact: &Fact) -> String {
        let terms = self.terms;
        match fact {
            Fact::Given(Given::Rows) => terms.rows(),
            Fact::Given(Given::Cols) => terms.cols(),
            Fact::Given(Given::Levels) => terms.levels(),
            Fact::Given(Given::Budget) => terms.budget(),
            Fact::Given(Given::Number(index)) => terms.number(*index),
            Fact::Given(Given::Count(kinds)) => {
                format!("the number of cells that are {}", terms.marks(*kinds, "or"))
            }
            Fact::Variable(index) => terms.variable(*index),
            Fact::Held(set) => format!("the size of {}", terms.variable(*set)),
            Fact::Cell(side, property) => {
                let what = match property {
                    Property::Value => terms.value().to_owned(),
                    Property::Level => "level".to_owned(),
                    Property::Row => "row".to_owned(),
                    Property::Col => "column".to_owned(),
                    Property::Distance(index) => {
                        format!(
                            "{} distance",
                            italic(&terms.rules.mechanics.distances[*index].name)
                        )
                    }
                    Property::Identity | Property::IsOf(_) => return self.cell(*side).to_owned(),
                };
                let of = if *property == Property::Value && terms.values == Values::Numbers {
                    "in"
                } else {
                    "of"
                };
                format!("the {what} {of} {}", self.cell(*side))
            }
            Fact::Turns => "the number of quarter turns that it makes".to_owned(),
            Fact::Length => "the number of cells that it goes".to_owned(),
            Fact::Time => "the time".to_owned(),
            Fact::Measure(measure, kinds) => self.measure(*measure, *kinds),
            Fact::HoldsAll(_) | Fact::Faces(_) | Fact::IsWay(_) => {
                format!("1 if {}, and otherwise 0", self.claim_of(fact, true))
            }
        }
    }

    pub fn measure(self, measure: Measure, kinds: Kinds) -> String {
        let terms = self.terms;
        let cells = match kinds {
            Kinds::ALL if terms.has_walls() => "open cells".to_owned(),
            Kinds::ALL => "cells".to_owned(),
            _ => format!("cells marked {}", terms.marks(kinds, "or")),
        };
        match measure {
            Measure::Cost if terms.has_costs => format!("the cost of {}", terms.route()),
            Measure::Cost | Measure::Steps => format!("the number of moves in {}", terms.route()),
            Measure::Reached if kinds == Kinds::ALL => {
                "the number of cells that can be reached, counting where you start".to_owned()
            }
            Measure::Reached => format!("the number of {cells} that can be reached"),
            Measure::Unreached => format!("the number of {cells} that cannot be reached"),
            Measure::Farthest => {
                format!("the largest distance among the {cells} that can be reached")
            }
            Measure::Regions => "the number of regions".to_owned(),
            Measure::Largest => "the number of cells in the largest region (0 if none)".to_owned(),
            Measure::Smallest => {
                "the number of cells in the smallest region (0 if none)".to_owned()
            }
            Measure::Routes => "the number of routes".to_owned(),
            Measure::BestRoutes if terms.has_costs => "the number of cheapest routes".to_owned(),
            Measure::BestRoutes => "the number of shortest routes".to_owned(),
        }
    }

    /// Completes "it ...".
    pub fn effects(self, effects: &[Effect]) -> String {
        listed(&Vec::from_iter(effects.iter().map(|it| self.effect(it))), "and then")
    }

    fn effect(self, Effect { variable, change, value, .. }: &Effect) -> String {
        let (name, itself) =
            (self.terms.variable(*variable), Expr::Fact(Fact::Variable(*variable)));
        let is_flag = self.is_truth(&itself);
        match (change, value) {
            (Change::Remove, _) => format!("takes {} out of {name}", self.number(value)),
            (Change::Insert | Change::Toggle, _) => {
                format!("puts {} into {name}", self.number(value))
            }
            (_, Expr::Number(0)) if is_flag => format!("turns {name} off"),
            (_, Expr::Number(_)) if is_flag => format!("turns {name} on"),
            (_, Expr::Not(inner)) if **inner == itself => {
                format!("switches {name}, from off to on or from on to off")
            }
            _ if is_flag => format!("turns {name} on if {}, and otherwise off", self.truth(value)),
            (_, Expr::Binary(Operator::Add, sides)) if sides[0] == itself => {
                format!("adds {} to {name}", self.number(&sides[1]))
            }
            (_, Expr::Binary(Operator::Subtract, sides)) if sides[0] == itself => {
                format!("takes {} from {name}", self.number(&sides[1]))
            }
            _ => format!("sets {name} to {}", self.number(value)),
        }
    }

    /// The declaration's own words for a breach, with `example` for the mark of the cell. `None` if
    /// they name what only a route can fill in.
    pub fn saying(self, says: Option<&Saying>, example: Option<&str>) -> Option<String> {
        let mut words = String::new();
        for piece in says? {
            words += &match piece {
                Piece::Text(text) => escaped(text),
                Piece::Field(it) if it.text == "cell" => code(example?),
                Piece::Field(it)
                    if it.expr.facts().iter().all(|it| matches!(it, Fact::Given(_))) =>
                {
                    self.number(&it.expr)
                }
                Piece::Field(_) => return None,
            };
        }
        Some(words)
    }
}

fn is_compound(expr: &Expr) -> bool {
    match expr {
        Expr::Not(inner) => is_compound(inner),
        _ => matches!(expr, Expr::Binary(Operator::And | Operator::Or, _)),
    }
}
