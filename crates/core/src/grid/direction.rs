//! The eight ways to leave a cell.

use std::fmt::{self, Display};

use self::Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
use super::Cell;

/// One step on a grid. The straight ones come first, so that `direction as usize` indexes a table
/// of four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
    UpRight,
    DownRight,
    DownLeft,
    UpLeft,
}

impl Direction {
    /// The straight ones, clockwise from `Up`.
    pub const FOUR: [Self; 4] = [Up, Right, Down, Left];
    /// Clockwise from `UpRight`.
    pub const DIAGONALS: [Self; 4] = [UpRight, DownRight, DownLeft, UpLeft];
    /// All, clockwise from `Up`.
    pub const EIGHT: [Self; 8] = [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft];

    /// In lower case, as in `up-left`.
    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"]
            [self as usize]
    }

    /// Rows down and columns right.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        // A table, so that following a winding route takes no branch. Without the reference, it would
        // be built on the stack at every step.
        const OFFSETS: &[(isize, isize); 8] =
            &[(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];
        OFFSETS[self as usize]
    }

    /// Whether it changes both the row and the column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= 4
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        [Down, Left, Up, Right, DownLeft, UpLeft, UpRight, DownRight][self as usize]
    }

    /// Its index in [`Self::EIGHT`]: the eighths of a turn from `Up`, clockwise.
    #[inline]
    pub const fn eighths(self) -> usize {
        self as usize % 4 * 2 + self as usize / 4
    }

    /// The step that leads from one cell to the other, if they touch at a side or a corner.
    pub fn between(from: Cell, to: Cell) -> Option<Self> {
        Self::EIGHT.into_iter().find(|&direction| from.step(direction) == to)
    }
}

impl Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree() {
        for (eighths, direction) in Direction::EIGHT.into_iter().enumerate() {
            let (down, right) = direction.offset();
            assert_eq!(direction.eighths(), eighths);
            assert_eq!(direction.opposite().offset(), (-down, -right));
            assert_eq!(direction.is_diagonal(), down != 0 && right != 0);
            let words =
                [(down < 0, "up"), (down > 0, "down"), (right < 0, "left"), (right > 0, "right")];
            let named = words.iter().filter(|(holds, _)| *holds).map(|(_, word)| *word);
            assert_eq!(direction.name(), Vec::from_iter(named).join("-"));
        }
    }
}
