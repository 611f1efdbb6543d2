//! What stands in the cells, and where routes begin and end.

use puzzle_core::grid::{Cell, Direction};

use crate::kinds::Kinds;

#[derive(Clone, Debug, Default)]
pub enum Cells {
    /// At most 255, sorted by mark. An [`End::Mark`] is none of them.
    Symbols(Vec<Symbol>),
    /// Each cell is a number, its own cost.
    Costs,
    /// Each cell is a number, and costs 1.
    #[default]
    Numbers,
}

/// One kind of cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub mark: String,
    /// `None` for a wall.
    pub cost: Option<u32>,
    /// What `cell` is in an expression.
    pub value: i64,
    pub count: Count,
    pub portal: Option<Portal>,
    /// An index into the rules of cells.
    pub rule: Option<usize>,
}

/// How often a mark stands in a maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Count {
    Within(u64, u64),
    /// Twice or never.
    Pairs,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Portal {
    /// To enter it is to be carried to its twin.
    Forced,
    /// A move of its own leads to any other cell with the mark.
    Optional,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum End {
    /// On a terrain, this character marks it: an open cell of cost 1.
    Mark(char),
    Corner {
        is_bottom: bool,
        is_right: bool,
    },
    /// The input's fields give it.
    Given,
    /// Any cell of these kinds.
    Cells(Kinds),
    /// The first of them, row by row.
    First(Kinds),
    Last(Kinds),
    /// Any cell on this side of the map.
    Side(Direction),
    Border,
    Anywhere,
    /// A step off the map.
    Outside,
    /// The goal is where the route began.
    Start,
    /// The question has no such end.
    #[default]
    Nowhere,
}

impl Symbol {
    pub fn new(mark: &str, cost: Option<u32>) -> Self {
        Self { mark: mark.to_owned(), cost, value: 0, count: Count::ANY, portal: None, rule: None }
    }

    /// `None` for a word.
    pub fn character(&self) -> Option<char> {
        self.mark.parse().ok()
    }

    /// Whether it is only a cost, or a wall.
    pub fn is_plain(&self) -> bool {
        self.count == Count::ANY && self.portal.is_none() && self.rule.is_none()
    }
}

impl Count {
    pub const ANY: Self = Self::Within(0, u64::MAX);
    pub const ONE: Self = Self::Within(1, 1);

    pub fn allows(self, count: u64) -> bool {
        match self {
            Self::Within(least, most) => (least..=most).contains(&count),
            Self::Pairs => count == 0 || count == 2,
        }
    }

    pub fn least(self) -> u64 {
        if let Self::Within(least, _) = self { least } else { 0 }
    }

    pub fn most(self) -> u64 {
        if let Self::Within(_, most) = self { most } else { 2 }
    }

    /// Completes "`a` stands ...".
    pub fn in_words(self) -> String {
        let times = |count| match count {
            1 => "once".to_owned(),
            2 => "twice".to_owned(),
            _ => format!("{count} times"),
        };
        match self {
            Self::Pairs => "twice or never".to_owned(),
            Self::Within(least, u64::MAX) => format!("at least {}", times(least)),
            Self::Within(least, most) if least == most => format!("exactly {}", times(most)),
            Self::Within(0, most) => format!("at most {}", times(most)),
            Self::Within(least, most) => format!("from {least} to {most} times"),
        }
    }
}

impl End {
    /// Where it is in a maze of this size, if that alone decides.
    pub fn corner(self, rows: usize, cols: usize) -> Option<Cell> {
        let Self::Corner { is_bottom, is_right } = self else { return None };
        Some(Cell::new(if is_bottom { rows - 1 } else { 0 }, if is_right { cols - 1 } else { 0 }))
    }

    /// The kinds of cell that mark it.
    pub fn kinds(self) -> Kinds {
        match self {
            Self::Cells(kinds) | Self::First(kinds) | Self::Last(kinds) => kinds,
            _ => Kinds::default(),
        }
    }

    /// Whether it is never more than one cell.
    pub fn is_single(self, symbols: &[Symbol]) -> bool {
        match self {
            Self::Cells(kinds) => {
                kinds.only().is_some_and(|kind| symbols[usize::from(kind)].count.most() == 1)
            }
            Self::Side(_) | Self::Border | Self::Anywhere | Self::Outside => false,
            _ => true,
        }
    }
}
