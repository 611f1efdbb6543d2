//! Lengths of the form a + b√2, held exactly in one integer.

use std::fmt::{self, Display};
use std::ops::Add;

use puzzle_core::grid::{Cell, Direction, Route};

/// These solve Pell's equation, `DIAGONAL² - 2 STRAIGHT² = -1`, so no fraction with a smaller
/// denominator lies between theirs and √2. Sums of them therefore compare as the true lengths do.
const STRAIGHT: u64 = 1_311_738_121;
const DIAGONAL: u64 = 1_855_077_841;

/// The length of a route of straight and diagonal steps.
///
/// It is exact, and compares exactly, for up to a billion steps. It prints with eight decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub(crate) u64);

impl Length {
    /// `straight` + `diagonal`·√2.
    #[inline]
    pub const fn new(straight: u32, diagonal: u32) -> Self {
        Self(straight as u64 * STRAIGHT + diagonal as u64 * DIAGONAL)
    }

    /// Of a route that a [`Map`](super::Map) has found.
    pub fn of(route: &Route) -> Self {
        Self(route.cost())
    }

    /// 1 or √2.
    #[inline]
    pub const fn of_step(way: Direction) -> Self {
        if way.is_diagonal() { Self(DIAGONAL) } else { Self(STRAIGHT) }
    }

    /// With no wall in the way.
    #[inline]
    pub fn between(from: Cell, to: Cell) -> Self {
        Self::spanning(from.row.abs_diff(to.row) as u32, from.col.abs_diff(to.col) as u32)
    }

    #[inline]
    pub(super) fn spanning(rows: u32, cols: u32) -> Self {
        Self::new(rows.abs_diff(cols), rows.min(cols))
    }

    /// The number of straight steps.
    pub fn straight(self) -> u64 {
        self.0.saturating_sub(self.diagonal() * DIAGONAL) / STRAIGHT
    }

    /// The number of diagonal steps.
    pub fn diagonal(self) -> u64 {
        // Modulo STRAIGHT the straight steps vanish, and DIAGONAL² is -1.
        let negated = self.0 % STRAIGHT * DIAGONAL % STRAIGHT;
        (STRAIGHT - negated) % STRAIGHT
    }

    /// The nearest number of hundred-millionths. A float is not that exact for a long route.
    pub fn hundred_millionths(self) -> u64 {
        let diagonal = u128::from(self.diagonal()) * 100_000_000;
        let doubled = (8 * diagonal * diagonal).isqrt();
        self.straight() * 100_000_000 + doubled.div_ceil(2) as u64
    }
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let rounded = self.hundred_millionths();
        write!(f, "{}.{:08}", rounded / 100_000_000, rounded % 100_000_000)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_can_be_counted_again() {
        for (straight, diagonal) in [(0, 0), (1, 0), (0, 1), (7, 5), (999_999_999, 999_999_998)] {
            let length = Length::new(straight, diagonal);
            assert_eq!((length.straight(), length.diagonal()), (straight.into(), diagonal.into()));
        }
    }

    #[test]
    fn the_closest_lengths_are_told_apart() {
        // Each fraction is nearer to √2 than the last, and on its other side.
        let (mut straight, mut diagonal) = (1_u32, 1_u32);
        while straight < 1_000_000_000 {
            let truth = u64::from(straight).pow(2).cmp(&(2 * u64::from(diagonal).pow(2)));
            assert_eq!(Length::new(straight, 0).cmp(&Length::new(0, diagonal)), truth);
            (straight, diagonal) = (straight + 2 * diagonal, straight + diagonal);
        }
    }

    #[test]
    fn every_printed_digit_is_right() {
        // √2 = 1.41421356237309504880…
        assert_eq!(Length::new(1, 1).to_string(), "2.41421356");
        assert_eq!(Length::new(0, 3).to_string(), "4.24264069");
        assert_eq!(Length::new(0, 100_000_000).to_string(), "141421356.23730950");
    }
}
