//! What a declaration says, once it has been checked.

use puzzle_core::Bounds;
use puzzle_core::grid::{Cell, Moves, Notation};

/// Those of `{letters}` by direction, in either letter case.
pub const LETTERS: &str = "URDLurdl";

#[derive(Clone, Debug)]
pub struct Rules {
    /// One test's layout. It has `{grid}` once, and each other field at most once.
    pub input: Vec<Piece<InputField>>,
    pub cells: Cells,
    pub is_spaced: bool,
    pub start: End,
    pub goal: End,
    /// 0 or 1.
    pub count_from: usize,
    pub moves: Moves,
    pub counts_start: bool,
    pub answer: Vec<Piece<AnswerField>>,
    pub cell: Vec<Piece<CellField>>,
    pub between: String,
    /// It may hold `{test}`. Without it, every input has a route.
    pub no_route: Option<Vec<Piece<AnswerField>>>,
    pub accept: Accept,
    pub tests: Tests,
    pub bounds: Bounds,
}

/// A part of a template.
#[derive(Clone, Debug, PartialEq)]
pub enum Piece<Field> {
    Text(String),
    Field(Field),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputField {
    Rows,
    Cols,
    Size,
    StartRow,
    StartCol,
    GoalRow,
    GoalCol,
    Budget,
    Grid,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerField {
    Cost,
    Steps,
    Length,
    Letters,
    Route,
    Test,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellField {
    Row,
    Col,
}

#[derive(Clone, Debug)]
pub enum Cells {
    /// At most 255, without the marks of the ends, sorted by character.
    Symbols(Vec<Symbol>),
    /// Each cell is a number, its own cost.
    Costs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Symbol {
    pub character: char,
    /// `None` for a wall.
    pub cost: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// This character marks it: an open cell of cost 1.
    Mark(char),
    Corner {
        is_bottom: bool,
        is_right: bool,
    },
    /// The input's fields give it.
    Given,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Accept {
    Any,
    First,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tests {
    One,
    Counted,
    UntilZero,
    UntilEnd,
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

    /// How `{route}` is written.
    pub fn notation(&self) -> Notation<'_> {
        let (mut around, mut fields, mut last) = ([""; 3], 0, CellField::Col);
        for piece in &self.cell {
            match piece {
                Piece::Text(text) => around[fields] = text,
                Piece::Field(field) => (fields, last) = (fields + 1, *field),
            }
        }
        let notation = Notation::new(around, &self.between, self.count_from);
        if last == CellField::Row { notation.col_first() } else { notation }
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
        }
    }

    pub fn symbols(&self) -> &[Symbol] {
        match &self.cells {
            Cells::Symbols(symbols) => symbols,
            Cells::Costs => &[],
        }
    }

    /// Whether one character for open cells and at most one for walls are all that there is.
    pub fn is_binary(&self) -> bool {
        let open = self.symbols().iter().filter(|symbol| symbol.cost.is_some()).count();
        open == 1 && self.symbols().len() <= 2
    }
}

impl End {
    /// Where it is in a maze of this size, if that alone decides.
    pub fn corner(self, rows: usize, cols: usize) -> Option<Cell> {
        let Self::Corner { is_bottom, is_right } = self else { return None };
        Some(Cell::new(if is_bottom { rows - 1 } else { 0 }, if is_right { cols - 1 } else { 0 }))
    }
}
