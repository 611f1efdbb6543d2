//! What a declaration says, once it has been checked.

mod answer;
mod cells;
mod input;
mod mechanics;

use std::sync::Arc;

use puzzle_core::grid::{Moves, Notation};
use puzzle_core::{Bounds, Description};

pub use self::answer::{Accept, AnswerField, CellField, Formula, Letters, Question, Series, Table};
pub use self::cells::{Cells, Count, End, Portal, Symbol};
pub use self::input::{InputField, List, Tests};
pub use self::mechanics::{
    Change, Condition, Distance, Domain, Effect, Mechanics, Move, Offset, Reach, Rule, Saying,
    Variable, Way,
};
use crate::expression::{Expr, Fact, Measure};
use crate::kinds::{Kind, Kinds};

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// One test's layout. It has each field at most once.
    pub input: Vec<Piece<InputField>>,
    /// The names of the input's own numbers.
    pub numbers: Vec<String>,
    pub lists: Vec<List>,
    /// How the input writes a heading, by direction.
    pub headings: [String; 4],
    pub cells: Cells,
    pub is_spaced: bool,
    pub has_blank_after_level: bool,
    pub tests: Tests,
    /// 0 or 1.
    pub count_from: usize,

    pub start: End,
    pub goal: End,
    pub counts_start: bool,
    /// Where a [`Terrain`](puzzle_core::space::Terrain) and a plain route say it all: its moves.
    /// The `mechanics` are then empty.
    pub terrain_moves: Option<Moves>,
    pub mechanics: Mechanics,

    pub question: Question,
    pub answer: Vec<Piece<AnswerField>>,
    pub formulas: Vec<Formula>,
    pub cell: Vec<Piece<CellField>>,
    pub between: String,
    pub letters: Letters,
    pub table: Table,
    pub modulus: Option<Expr>,
    /// It may hold `{test}`. Without it, every input has a route.
    pub no_route: Option<Vec<Piece<AnswerField>>>,
    pub no_route_if: Option<Expr>,
    pub accept: Accept,

    pub bounds: Bounds,
    /// What the bound `border` allows there.
    pub border: Option<Kinds>,
    /// The condition of the bound `holds`.
    pub promise: Option<Expr>,

    /// All of the above in words, from before they were simplified to a terrain.
    pub description: Arc<Description>,
}

/// A part of a template.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece<Field> {
    Text(String),
    Field(Field),
}

impl Rules {
    pub fn has(&self, field: InputField) -> bool {
        self.input.contains(&Piece::Field(field))
    }

    pub fn asks_for(&self, field: AnswerField) -> bool {
        self.answer.contains(&Piece::Field(field))
    }

    /// Whether the answer has the route itself, and not only numbers.
    pub fn shows_route(&self) -> bool {
        self.asks_for(AnswerField::Route) || self.asks_for(AnswerField::Letters)
    }

    pub fn has_series(&self) -> bool {
        self.answer.iter().any(|piece| matches!(piece, Piece::Field(AnswerField::Series(_))))
    }

    /// Whether the answer says only that there is a route.
    pub fn is_yes_or_no(&self) -> bool {
        self.answer
            .iter()
            .all(|piece| matches!(piece, Piece::Text(_) | Piece::Field(AnswerField::Test)))
    }

    /// Those that the answer's formulas ask for, and `no_route_if`.
    pub fn measures(&self) -> Vec<Measure> {
        let exprs = self.formulas.iter().map(|it| &it.expr).chain(&self.no_route_if);
        let measure = |fact: &Fact| if let Fact::Measure(it, _) = fact { Some(*it) } else { None };
        exprs.flat_map(Expr::facts).filter_map(measure).collect()
    }

    /// How `{route}` is written, if its cells have only a row and a column.
    pub fn notation(&self) -> Option<Notation<'_>> {
        let (mut around, mut fields, mut last) = ([""; 3], 0, CellField::Col);
        for piece in &self.cell {
            match piece {
                Piece::Text(text) => around[fields] = text,
                Piece::Field(CellField::Level | CellField::Move) => return None,
                Piece::Field(field) => (fields, last) = (fields + 1, *field),
            }
        }
        let notation = Notation::new(around, &self.between, self.count_from);
        Some(if last == CellField::Row { notation.col_first() } else { notation })
    }

    /// Whether some cell may cost other than 1.
    pub fn has_cell_costs(&self) -> bool {
        matches!(self.cells, Cells::Costs)
            || self.symbols().iter().any(|symbol| symbol.cost.unwrap_or(1) != 1)
    }

    /// Then the fewest moves win a tie. It goes by the declaration, so that all its mazes break ties
    /// alike: `"costs"` may be 0 unless the bounds say otherwise.
    pub fn may_have_free_cells(&self) -> bool {
        match &self.cells {
            Cells::Symbols(symbols) => symbols.iter().any(|symbol| symbol.cost == Some(0)),
            Cells::Costs => self.bounds.nearest("costs", 0) == 0,
            Cells::Numbers => false,
        }
    }

    /// What every step costs, if all cost the same.
    pub fn uniform_cost(&self) -> Option<u64> {
        let entry = match &self.cells {
            Cells::Symbols(symbols) => the_same(symbols.iter().filter_map(|it| it.cost))?.into(),
            Cells::Costs => {
                self.bounds.range("costs").filter(|it| it.start() == it.end())?.min()?
            }
            Cells::Numbers => 1,
        };
        let Mechanics { moves, ways, .. } = &self.mechanics;
        let cost = |way: &Way| {
            let price = moves[way.of_move].cost.constant()?.cast_unsigned();
            Some(if way.stays() { price } else { price * entry })
        };
        // A step off the map enters no cell.
        let leaves_alike = entry == 1 || self.goal != End::Outside;
        the_same(ways.iter().map(cost))?.filter(|_| leaves_alike)
    }

    pub fn symbols(&self) -> &[Symbol] {
        match &self.cells {
            Cells::Symbols(symbols) => symbols,
            Cells::Costs | Cells::Numbers => &[],
        }
    }

    pub fn kinds_where(&self, holds: impl Fn(&Symbol) -> bool) -> Kinds {
        Kinds::of((0..=Kind::MAX).zip(self.symbols()).filter(|(_, it)| holds(it)).map(|it| it.0))
    }

    /// The open kinds that are no more than ground to walk on.
    pub fn floors(&self) -> Kinds {
        let plain = self.kinds_where(|symbol| symbol.cost.is_some() && symbol.is_plain());
        let sources = Vec::from_iter(self.mechanics.distances.iter().map(|it| it.from.kinds()));
        Kinds::of(plain.iter().filter(|&kind| !sources.iter().any(|it| it.has(kind))))
    }

    /// As a declaration would write them.
    pub fn marks_of(&self, kinds: Kinds) -> String {
        let marks = kinds.iter().filter_map(|kind| self.symbols().get(usize::from(kind)));
        Vec::from_iter(marks.map(|symbol| symbol.mark.as_str())).join(" ")
    }

    /// Keeps the ways whose numbers `change` leaves, in its order.
    pub fn reorder_ways(&mut self, change: impl FnOnce(&mut Vec<usize>)) {
        let mut order = Vec::from_iter(0..self.mechanics.ways.len());
        change(&mut order);
        self.mechanics.ways = order.iter().map(|&way| self.mechanics.ways[way].clone()).collect();
        self.letters.of_way = order.iter().map(|&way| self.letters.of_way[way]).collect();
        let of_moves = self.mechanics.moves.iter_mut().map(|it| &mut it.cost);
        of_moves.for_each(|cost| cost.renumber_ways(&order));
        for rule in self.mechanics.rules_mut() {
            let effects = rule.effects.iter_mut().map(|effect| &mut effect.value);
            let condition = rule.condition.iter_mut().map(|it| &mut it.formula.expr);
            condition.chain(effects).for_each(|expr| expr.renumber_ways(&order));
        }
    }

    /// Its ways have no letters.
    pub fn add_move(&mut self, new: Move, ways: impl IntoIterator<Item = Way>) {
        let of_move = self.mechanics.moves.len();
        self.mechanics.ways.extend(ways.into_iter().map(|way| Way { of_move, ..way }));
        self.mechanics.moves.push(new);
        self.letters.of_way.resize(self.mechanics.ways.len(), None);
    }

    /// Whether one character for open cells and at most one for walls are all that there is.
    pub fn is_binary(&self) -> bool {
        let open = self.symbols().iter().filter(|symbol| symbol.cost.is_some()).count();
        open == 1 && self.symbols().len() <= 2 && !self.has_words()
    }

    /// Whether some cell is written with several characters.
    pub fn has_words(&self) -> bool {
        self.symbols().iter().any(|symbol| symbol.character().is_none())
    }
}

fn the_same<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|other| other == first).then_some(first)
}
