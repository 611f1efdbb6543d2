//! What a statement calls the numbers, the marks and the values of one declaration.

use puzzle_core::host::markdown::{code, listed};

use crate::expression::{Expr, Fact, Measure, Property};
use crate::kinds::Kinds;
use crate::rules::{
    AnswerField, Cells, Change, Domain, End, InputField, Mechanics, Rule, Rules, Series, Symbol,
    Way,
};

pub struct Terms<'a> {
    pub rules: &'a Rules,
    pub values: Values,
    /// Whether a route's cost can differ from its number of moves.
    pub has_costs: bool,
}

/// What `cell` stands for in the rules.
#[derive(Clone, Copy, PartialEq)]
pub enum Values {
    Unused,
    /// Each cell is a number.
    Numbers,
    /// Letters only go into sets, where their case does not matter.
    Letters,
    /// The legend has to give them.
    Listed,
}

impl<'a> Terms<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        Self {
            rules,
            values: values(rules),
            has_costs: rules.uniform_cost() != Some(1) || rules.counts_start,
        }
    }

    /// The `letter`, unless the declaration uses it for a number of its own or to mark an end.
    pub fn name(&self, letter: &str, word: &str) -> String {
        let is_end = |end: End| {
            end.kinds()
                .only()
                .is_some_and(|it| self.rules.symbols()[usize::from(it)].mark == letter)
        };
        let is_taken = self.rules.numbers.iter().any(|own| own == letter)
            || is_end(self.rules.start)
            || is_end(self.rules.goal);
        (if is_taken { word } else { letter }).to_owned()
    }

    /// As it stands in a layout.
    pub fn of_field(&self, field: InputField) -> String {
        match field {
            InputField::Levels => self.name("L", "levels"),
            InputField::Rows => self.name("R", "rows"),
            InputField::Cols => self.name("C", "cols"),
            InputField::Size => self.name("N", "size"),
            InputField::Budget => self.name("B", "budget"),
            InputField::StartLevel => self.name("l1", "start_level"),
            InputField::StartRow => self.name("r1", "start_row"),
            InputField::StartCol => self.name("c1", "start_col"),
            InputField::StartHeading => self.name("d1", "start_heading"),
            InputField::GoalLevel => self.name("l2", "goal_level"),
            InputField::GoalRow => self.name("r2", "goal_row"),
            InputField::GoalCol => self.name("c2", "goal_col"),
            InputField::GoalHeading => self.name("d2", "goal_heading"),
            InputField::Grid => self.name("map", "grid"),
            InputField::Number(index) => self.rules.numbers[index].clone(),
            InputField::List(index) => self.rules.lists[index].name.clone(),
        }
    }

    pub fn term(&self, field: InputField) -> String {
        italic(&self.of_field(field))
    }

    fn side(&self, field: InputField) -> String {
        self.term(if self.rules.has(InputField::Size) { InputField::Size } else { field })
    }

    pub fn rows(&self) -> String {
        self.side(InputField::Rows)
    }

    pub fn cols(&self) -> String {
        self.side(InputField::Cols)
    }

    pub fn levels(&self) -> String {
        self.term(InputField::Levels)
    }

    pub fn budget(&self) -> String {
        self.term(InputField::Budget)
    }

    pub fn tests(&self) -> String {
        italic(&self.name("T", "tests"))
    }

    pub fn number(&self, index: usize) -> String {
        self.term(InputField::Number(index))
    }

    pub fn variable(&self, index: usize) -> String {
        italic(&self.rules.mechanics.variables[index].name)
    }

    /// The one that an answer's numbers are of.
    pub fn route(&self) -> &'static str {
        match (self.rules.shows_route(), self.has_costs) {
            (true, _) => "your route",
            (false, true) => "a cheapest route",
            (false, false) => "a shortest route",
        }
    }

    /// With its move's name, if another move has a way of the same name.
    pub fn way(&self, index: usize) -> String {
        let Mechanics { ways, moves, .. } = &self.rules.mechanics;
        let (way, of_move) = (&ways[index], &moves[ways[index].of_move].name);
        let name = match self.is_named(way) {
            true => format!("{of_move} {}", way.name),
            false => way.name.clone(),
        };
        name.replace('-', " ")
    }

    /// Whether the statement has to name the move of `way`.
    pub fn is_named(&self, way: &Way) -> bool {
        let Mechanics { ways, moves, .. } = &self.rules.mechanics;
        moves[way.of_move].name != way.name
            && ways.iter().any(|it| it.name == way.name && it.of_move != way.of_move)
    }

    pub fn value(&self) -> &'static str {
        match self.values {
            Values::Numbers => "number",
            Values::Letters => "letter",
            Values::Unused | Values::Listed => "value",
        }
    }

    pub fn marks(&self, kinds: Kinds, conjunction: &str) -> String {
        let symbols = kinds.iter().filter_map(|kind| self.rules.symbols().get(usize::from(kind)));
        marks(&Vec::from_iter(symbols), conjunction)
    }

    pub fn has_walls(&self) -> bool {
        self.rules.symbols().iter().any(|symbol| symbol.cost.is_none())
            || self.rules.mechanics.wall_if.is_some()
    }

    /// Whether an input, an answer or a rule names a cell by its row and column.
    pub fn has_coordinates(&self) -> bool {
        let rules = self.rules;
        let is_axis = |fact: &Fact| {
            matches!(fact, Fact::Cell(_, Property::Row | Property::Col | Property::Level))
        };
        rules.has(InputField::StartRow)
            || rules.has(InputField::GoalRow)
            || !rules.lists.is_empty()
            || rules.asks_for(AnswerField::Route)
            || rules.mechanics.asks(is_axis)
            || rules.mechanics.wall_if.iter().flat_map(Expr::facts).any(is_axis)
    }

    /// Whether anything depends on what routes cost, and not only on where they lead.
    pub fn minds_cost(&self) -> bool {
        let rules = self.rules;
        let is_of_cost = |measure: &Measure| {
            matches!(
                measure,
                Measure::Cost | Measure::Steps | Measure::Farthest | Measure::BestRoutes
            )
        };
        let fields = [AnswerField::Cost, AnswerField::Steps, AnswerField::Length];
        rules.shows_route()
            || fields.iter().any(|&field| rules.asks_for(field))
            || rules.asks_for(AnswerField::Series(Series::Distances))
            || (0..rules.lists.len())
                .any(|list| rules.asks_for(AnswerField::Series(Series::ListedDistances(list))))
            || rules.measures().iter().any(is_of_cost)
            || rules.has(InputField::Budget)
            || rules.mechanics.has_deadlines()
    }
}

pub fn italic(name: &str) -> String {
    format!("*{}*", name.replace('_', "\\_"))
}

/// Three or more characters in a row become a range.
pub fn marks(symbols: &[&Symbol], conjunction: &str) -> String {
    let follows = |one: &&Symbol, next: &&Symbol| match (one.character(), next.character()) {
        (Some(one), Some(next)) => one.is_ascii_alphanumeric() && one as u32 + 1 == next as u32,
        _ => false,
    };
    let mut items = Vec::new();
    for run in symbols.chunk_by(follows) {
        match run {
            [first, _, .., last] => {
                items.push(format!("{} to {}", code(&first.mark), code(&last.mark)))
            }
            _ => items.extend(run.iter().map(|symbol| code(&symbol.mark))),
        }
    }
    listed(&items, conjunction)
}

fn values(rules: &Rules) -> Values {
    let Cells::Symbols(symbols) = &rules.cells else { return Values::Numbers };
    let mechanics = &rules.mechanics;
    let is_value = |fact: &Fact| matches!(fact, Fact::Cell(_, Property::Value));
    if !mechanics.asks(is_value) && !mechanics.wall_if.iter().flat_map(Expr::facts).any(is_value) {
        return Values::Unused;
    }
    let is_in_set = |kind: usize| {
        let holds = |domain: &Domain| matches!(domain, Domain::Marks(it) if it.has(kind as u8));
        mechanics.variables.iter().any(|variable| holds(&variable.domain))
    };
    let is_own_letter = |symbol: &Symbol| {
        let letter = symbol.character().filter(char::is_ascii_alphabetic);
        letter.is_some_and(|it| symbol.value == i64::from(it.to_ascii_lowercase() as u8 - b'a'))
    };
    let mut used =
        symbols.iter().enumerate().filter(|(kind, it)| it.rule.is_some() || is_in_set(*kind));
    let of_moves = mechanics.moves.iter().flat_map(|it| it.reach.exprs().iter().chain([&it.cost]));
    let is_computed =
        mechanics.rules().any(computes_in_rule) || of_moves.chain(&mechanics.wall_if).any(computes);
    if !is_computed && used.all(|(_, symbol)| is_own_letter(symbol)) {
        Values::Letters
    } else {
        Values::Listed
    }
}

fn computes_in_rule(rule: &Rule) -> bool {
    let mut effects = rule.effects.iter();
    rule.condition.iter().any(|it| computes(&it.formula.expr))
        || effects.any(|it| match (it.change, &it.value) {
            (Change::Insert | Change::Remove, Expr::Fact(_)) => false,
            (Change::Insert | Change::Remove, _) => true,
            (_, value) => computes(value),
        })
}

/// Whether it does more with a cell's value than look for it in a set.
fn computes(expr: &Expr) -> bool {
    match expr {
        Expr::In(member, _) => !matches!(**member, Expr::Fact(_)),
        Expr::Fact(fact) => matches!(fact, Fact::Cell(_, Property::Value)),
        _ => expr.parts().iter().any(computes),
    }
}
