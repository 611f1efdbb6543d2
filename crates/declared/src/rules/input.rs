//! What an input holds.

use super::{CellField, Piece};
use crate::kinds::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputField {
    Levels,
    Rows,
    Cols,
    Size,
    StartLevel,
    StartRow,
    StartCol,
    StartHeading,
    GoalLevel,
    GoalRow,
    GoalCol,
    GoalHeading,
    Budget,
    Grid,
    /// An index into the rules' numbers.
    Number(usize),
    /// An index into the rules' lists.
    List(usize),
}

/// Coordinates, one cell to a line.
#[derive(Clone, Debug)]
pub struct List {
    pub name: String,
    /// The number that says how many there are.
    pub count: usize,
    pub item: Vec<Piece<CellField>>,
    /// What its cells become.
    pub mark: Option<Kind>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tests {
    #[default]
    One,
    Counted,
    UntilZero,
    UntilEnd,
}
