//! What is asked, and how it is answered.

use puzzle_core::grid::Direction;

use crate::expression::{Expr, Measure};

/// It follows from the fields of the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Question {
    /// Whether there is a route, what the best costs, or the route itself.
    #[default]
    Route,
    /// How far each cell is from the starts.
    Distances,
    Regions,
    /// How many routes there are.
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerField {
    Cost,
    Steps,
    Length,
    Letters,
    Route,
    Test,
    /// An index into the rules' formulas.
    Formula(usize),
    Series(Series),
}

/// A field of many numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Series {
    /// Of every cell, as a table.
    Distances,
    /// Of the cells in this list.
    ListedDistances(usize),
    /// Of the regions.
    Sizes { largest_first: bool },
    /// Of the regions that this list's cells are in.
    ListedSizes(usize),
}

/// An expression, with its text for messages.
#[derive(Clone, Debug)]
pub struct Formula {
    pub text: String,
    pub expr: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellField {
    Level,
    Row,
    Col,
    /// The letter of the move that leaves the cell.
    Move,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Accept {
    #[default]
    Any,
    First,
    Legal,
}

/// How moves are written.
#[derive(Clone, Debug)]
pub struct Letters {
    /// The longest first, so that none is read from the front of another.
    pub texts: Vec<String>,
    /// An index into the texts for each way. On a terrain, a way is its direction's number.
    pub of_way: Vec<Option<usize>>,
    /// The index of what `{move}` is in the last cell.
    pub end: Option<usize>,
    pub between: String,
}

/// How distances are written.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub unreached: String,
    pub wall: String,
    /// What joins those of one row.
    pub between: String,
}

impl Letters {
    /// Only a wrong solver makes a move that has none.
    #[inline]
    pub fn text(&self, way: usize) -> &str {
        self.of_way.get(way).copied().flatten().map_or("?", |letter| &self.texts[letter])
    }
}

/// Those of a terrain.
impl Default for Letters {
    fn default() -> Self {
        let initial = |way: Direction| way.name()[..1].to_uppercase();
        let texts = Vec::from(Direction::FOUR.map(initial));
        Self {
            of_way: (0..texts.len()).map(Some).collect(),
            texts,
            end: None,
            between: String::new(),
        }
    }
}

impl Measure {
    pub fn question(self) -> Question {
        match self {
            Self::Cost | Self::Steps => Question::Route,
            Self::Reached | Self::Unreached | Self::Farthest => Question::Distances,
            Self::Regions | Self::Largest | Self::Smallest => Question::Regions,
            Self::Routes | Self::BestRoutes => Question::Count,
        }
    }
}

impl Series {
    pub fn question(self) -> Question {
        match self {
            Self::Distances | Self::ListedDistances(_) => Question::Distances,
            Self::Sizes { .. } | Self::ListedSizes(_) => Question::Regions,
        }
    }
}
