//! Turns the tree of an expression into an [`Expr`]: resolves its names and checks its types.

use puzzle_core::host;

use super::fault::Fault;
use super::names::{self, Meaning, Place};
use super::shapes::{Amount, At};
use super::{cells, ways};
use crate::expression::syntax::{self, Assignment, Form, Node, SyntaxError};
use crate::expression::{Expr, Fact, Given, Operator, Property, Side};
use crate::kinds::Kinds;
use crate::rules::{Change, Domain, Effect, Formula, Question, Rules};

const FUNCTIONS: [&str; 8] =
    ["abs", "all", "count", "max", "min", "reached", "unreached", "farthest"];
const DEADLINE: &str = "`time` stands only in a deadline, in the `if` of a move or of `rules`, as in \
                        `time < fire` or `cell != 'k' or time <= 9`; for a clock that goes round, \
                        use a counter";

type Checked<T> = Result<T, SyntaxError>;

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub file: &'a str,
    pub rules: &'a Rules,
    pub place: Place,
}

impl Scope<'_> {
    /// Those that it knows.
    pub fn names(self) -> Vec<(String, Meaning)> {
        let seen = Place::ALL.into_iter().filter(|&place| self.place.sees(place));
        seen.flat_map(|place| names::of_place(self.rules, place)).collect()
    }

    pub fn amount(self, key: &At<Amount>) -> Result<Expr, Fault> {
        match &**key {
            Amount::Number(number) => Ok(Expr::Number(*number)),
            Amount::Text(text) => Ok(self.formula(key, text)?.expr),
        }
    }

    /// `text` gives a number, and is somewhere in `key`.
    pub fn formula<T>(self, key: &At<T>, text: &str) -> Result<Formula, Fault> {
        self.compile(key, text, |node| self.number(node))
    }

    pub fn condition(self, key: &At<String>, may_be_deadline: bool) -> Result<Formula, Fault> {
        self.compile(
            key,
            key,
            |node| if may_be_deadline { self.deadline(node) } else { self.truth(node) },
        )
    }

    pub fn effects(self, key: &At<String>) -> Result<Vec<Effect>, Fault> {
        let effects = syntax::assignments(key)
            .and_then(|assignments| assignments.iter().map(|it| self.effect(key, it)).collect());
        effects.map_err(|error| self.placed(key, key, error))
    }

    fn compile<T>(
        self,
        key: &At<T>,
        text: &str,
        check: impl Fn(&Node) -> Checked<Expr>,
    ) -> Result<Formula, Fault> {
        match syntax::one_expression(text).and_then(|node| check(&node)) {
            Ok(expr) => Ok(Formula { text: text.trim().to_owned(), expr }),
            Err(error) => Err(self.placed(key, text, error)),
        }
    }

    fn placed<T>(self, key: &At<T>, text: &str, error: SyntaxError) -> Fault {
        Fault::at(key, error.message).within(self.file, text, error.span)
    }

    fn effect(self, text: &str, assignment: &Assignment) -> Checked<Effect> {
        let Assignment { span, variable: target, sign, value } = assignment;
        let (name, variables) = (&text[target.span.clone()], &self.rules.mechanics.variables);
        let Some(variable) = variables.iter().position(|it| it.name == name) else {
            let known = Vec::from_iter(variables.iter().map(|it| it.name.as_str()));
            return refuse(target, host::unknown("variable of [state]", name, &known));
        };
        let stepped = |operator| {
            Ok(Expr::binary(operator, Expr::Fact(Fact::Variable(variable)), self.number(value)?))
        };
        let (change, value) = match (&variables[variable].domain, *sign) {
            (Domain::Counter { .. }, "=") => (Change::Assign, self.number(value)?),
            (Domain::Counter { .. }, "+=") => (Change::Assign, stepped(Operator::Add)?),
            (Domain::Counter { .. }, _) => (Change::Assign, stepped(Operator::Subtract)?),
            (Domain::Flag { .. }, "=") => (Change::Assign, self.truth(value)?),
            (Domain::Flag { .. }, _) => {
                return refuse(target, format!("`{name}` is true or false; set it with `=`"));
            }
            (_, "+=") => (Change::Insert, self.member(value, variable)?),
            (_, "-=") => (Change::Remove, self.member(value, variable)?),
            _ => return refuse(target, format!("`{name}` is a set; change it with `+=` or `-=`")),
        };
        Ok(Effect { text: text[span.clone()].to_owned(), variable, change, value })
    }

    /// A condition that may ask for the time, but only so that sooner is never worse.
    fn deadline(self, node: &Node) -> Checked<Expr> {
        let is_time = |part: &Node| name_of(part) == Some("time");
        let before = |sign: &str, limit| {
            let operator = if sign.ends_with('=') { Operator::AtMost } else { Operator::Less };
            Ok(Expr::binary(operator, Expr::Fact(Fact::Time), self.number(limit)?))
        };
        match (&node.form, &node.parts[..]) {
            (&Form::Operator(word @ ("and" | "or")), [left, right]) => {
                let operator = if word == "and" { Operator::And } else { Operator::Or };
                Ok(Expr::binary(operator, self.deadline(left)?, self.deadline(right)?))
            }
            (&Form::Operator(sign @ ("<" | "<=")), [time, limit]) if is_time(time) => {
                before(sign, limit)
            }
            (&Form::Operator(sign @ (">" | ">=")), [limit, time]) if is_time(time) => {
                before(sign, limit)
            }
            _ => self.truth(node),
        }
    }

    fn number(self, node: &Node) -> Checked<Expr> {
        match self.meaning(node)? {
            Meaning::Number(expr) => Ok(expr),
            Meaning::Truth(_) => {
                refuse(node, "expected a number, found a condition; write `if ... then 1 else 0`")
            }
            Meaning::Set(_) => {
                refuse(node, "expected a number, found a set; `count(...)` is its size")
            }
        }
    }

    fn truth(self, node: &Node) -> Checked<Expr> {
        match self.meaning(node)? {
            Meaning::Truth(expr) => Ok(expr),
            Meaning::Number(_) => {
                refuse(node, "expected a condition, found a number; compare it, as in `... > 0`")
            }
            Meaning::Set(_) => refuse(node, "expected a condition, found a set; try `cell in ...`"),
        }
    }

    fn set(self, node: &Node) -> Checked<usize> {
        match self.meaning(node)? {
            Meaning::Set(variable) => Ok(variable),
            _ => refuse(node, "expected a set of [state], or marks in quotes"),
        }
    }

    fn member(self, node: &Node, set: usize) -> Checked<Expr> {
        match (&self.rules.mechanics.variables[set].domain, side_of(node)) {
            (Domain::Cells(_), Some(side)) => Ok(Expr::Fact(Fact::Cell(side, Property::Identity))),
            (Domain::Cells(_), None) => refuse(node, "a set of cells holds only `cell` or `from`"),
            _ => self.number(node),
        }
    }

    fn meaning(self, node: &Node) -> Checked<Meaning> {
        match (&node.form, &node.parts[..]) {
            (Form::Number(number), _) => Ok(Meaning::Number(Expr::Number(*number))),
            (Form::Name(name), _) => self.name(node, name),
            (Form::Quoted(mark), _) => match self.kinds(node, mark)?.only() {
                Some(kind) => {
                    Ok(Meaning::Number(Expr::Number(self.rules.symbols()[usize::from(kind)].value)))
                }
                None => refuse(node, "several marks stand only after `cell in` or `from in`"),
            },
            (Form::Call(name), parts) => self.call(node, name, parts),
            (Form::Operator("not"), [part]) => {
                Ok(Meaning::Truth(Expr::Not(self.truth(part)?.into())))
            }
            (Form::Operator(_), [part]) => Ok(Meaning::Number(Expr::binary(
                Operator::Subtract,
                Expr::Number(0),
                self.number(part)?,
            ))),
            (Form::Operator(sign), [left, right]) => self.binary(sign, left, right),
            (Form::Operator(_), parts) => {
                let choice =
                    |with, without| Ok(Expr::If([self.truth(&parts[0])?, with, without].into()));
                match self.meaning(&parts[1])? {
                    Meaning::Truth(with) => {
                        choice(with, self.truth(&parts[2])?).map(Meaning::Truth)
                    }
                    _ => choice(self.number(&parts[1])?, self.number(&parts[2])?)
                        .map(Meaning::Number),
                }
            }
        }
    }

    fn name(self, node: &Node, name: &str) -> Checked<Meaning> {
        let known = self.names();
        if let Some((_, meaning)) = known.iter().find(|(known, _)| known == name) {
            return Ok(meaning.clone());
        }
        let knows =
            |&place: &Place| names::of_place(self.rules, place).iter().any(|it| it.0 == name);
        let message = match (name, Place::ALL.into_iter().find(knows)) {
            ("time", _) => DEADLINE.to_owned(),
            ("move" | "heading", _) => {
                format!("`{name}` is compared with names, as in `{name} == 'up'`")
            }
            (_, Some(place)) => format!("`{name}` is known only {}", place.in_words()),
            _ => host::unknown("name", name, &Vec::from_iter(known.iter().map(|it| it.0.as_str()))),
        };
        refuse(node, message)
    }

    fn call(self, node: &Node, name: &str, parts: &[Node]) -> Checked<Meaning> {
        let number = |fact| Ok(Meaning::Number(Expr::Fact(fact)));
        match (name, parts) {
            ("abs", [part]) => Ok(Meaning::Number(Expr::Abs(self.number(part)?.into()))),
            ("min" | "max", [one, other]) => {
                let operator = if name == "min" { Operator::Min } else { Operator::Max };
                Ok(Meaning::Number(Expr::binary(operator, self.number(one)?, self.number(other)?)))
            }
            ("count", [part @ Node { form: Form::Quoted(marks), .. }]) => {
                number(Fact::Given(Given::Count(self.kinds(part, marks)?)))
            }
            ("count", [part]) => number(Fact::Held(self.set(part)?)),
            ("all", [part]) => Ok(Meaning::Truth(Expr::Fact(Fact::HoldsAll(self.set(part)?)))),
            _ if !FUNCTIONS.contains(&name) => {
                refuse(node, host::unknown("function", name, &FUNCTIONS))
            }
            ("min" | "max", _) => refuse(node, format!("`{name}` takes two numbers")),
            (_, [part @ Node { form: Form::Quoted(marks), .. }]) => match self.name(node, name)? {
                Meaning::Number(Expr::Fact(Fact::Measure(it, _)))
                    if it.question() == Question::Distances =>
                {
                    number(Fact::Measure(it, self.kinds(part, marks)?))
                }
                _ => refuse(part, format!("`{name}` takes no marks")),
            },
            ("abs" | "count" | "all", _) => refuse(node, format!("`{name}` takes one value")),
            _ => refuse(node, format!("`{name}` takes marks in quotes, as in `{name}('a')`")),
        }
    }

    fn binary(self, sign: &str, left: &Node, right: &Node) -> Checked<Meaning> {
        let of_numbers = |operator, left, right| {
            Ok(Expr::binary(operator, self.number(left)?, self.number(right)?))
        };
        let of_truths =
            |operator| Ok(Expr::binary(operator, self.truth(left)?, self.truth(right)?));
        match sign {
            "+" => of_numbers(Operator::Add, left, right).map(Meaning::Number),
            "-" => of_numbers(Operator::Subtract, left, right).map(Meaning::Number),
            "*" => of_numbers(Operator::Multiply, left, right).map(Meaning::Number),
            "/" => of_numbers(Operator::Divide, left, right).map(Meaning::Number),
            "%" => of_numbers(Operator::Remainder, left, right).map(Meaning::Number),
            "<" => of_numbers(Operator::Less, left, right).map(Meaning::Truth),
            "<=" => of_numbers(Operator::AtMost, left, right).map(Meaning::Truth),
            ">" => of_numbers(Operator::Less, right, left).map(Meaning::Truth),
            ">=" => of_numbers(Operator::AtMost, right, left).map(Meaning::Truth),
            "and" => of_truths(Operator::And).map(Meaning::Truth),
            "or" => of_truths(Operator::Or).map(Meaning::Truth),
            _ => {
                let matches = match self.is_one_of(left, right)? {
                    Some(matches) => matches,
                    None if sign.ends_with("in") => {
                        let set = self.set(right)?;
                        Expr::In(self.member(left, set)?.into(), set)
                    }
                    None if matches!(self.meaning(left)?, Meaning::Truth(_)) => {
                        of_truths(Operator::Equal)?
                    }
                    None => of_numbers(Operator::Equal, left, right)?,
                };
                let is_negated = matches!(sign, "!=" | "not in");
                Ok(Meaning::Truth(if is_negated { Expr::Not(matches.into()) } else { matches }))
            }
        }
    }

    /// `None` unless a cell, the move or the heading is compared with names in quotes.
    fn is_one_of(self, left: &Node, right: &Node) -> Checked<Option<Expr>> {
        let Form::Quoted(text) = &right.form else {
            let is_reversed = matches!(left.form, Form::Quoted(_));
            return if is_reversed { self.is_one_of(right, left) } else { Ok(None) };
        };
        let fault = |message| SyntaxError { span: right.span.clone(), message };
        let (place, expr) = match (name_of(left), side_of(left)) {
            (_, Some(side)) => {
                self.meaning(left)?;
                (
                    Place::Cell,
                    Expr::Fact(Fact::Cell(side, Property::IsOf(self.kinds(right, text)?))),
                )
            }
            (Some("move"), _) => {
                let ways = ways::called(&self.rules.mechanics, text).map_err(fault)?;
                (Place::Step, Expr::Fact(Fact::IsWay(ways)))
            }
            (Some("heading"), _) => {
                let mut faces = Expr::Number(0);
                for name in text.split_whitespace() {
                    let way = ways::heading(name).map_err(fault)?;
                    faces = Expr::binary(Operator::Or, faces, Expr::Fact(Fact::Faces(way)));
                }
                (Place::State, faces)
            }
            _ => return Ok(None),
        };
        if !self.place.sees(place) {
            return refuse(left, format!("this is known only {}", place.in_words()));
        }
        Ok(Some(expr))
    }

    fn kinds(self, node: &Node, marks: &str) -> Checked<Kinds> {
        cells::kinds(self.rules, marks).or_else(|message| refuse(node, message))
    }
}

fn name_of(node: &Node) -> Option<&str> {
    if let Form::Name(name) = &node.form { Some(name) } else { None }
}

fn side_of(node: &Node) -> Option<Side> {
    match name_of(node)? {
        "cell" => Some(Side::Entered),
        "from" => Some(Side::Left),
        _ => None,
    }
}

fn refuse<T>(node: &Node, message: impl Into<String>) -> Checked<T> {
    Err(SyntaxError { span: node.span.clone(), message: message.into() })
}
