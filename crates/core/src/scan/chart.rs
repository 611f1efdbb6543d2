//! A maze in any legend, and how its cells are collected.

use super::legend::{Legend, NO_VALUE};
use super::plain_rows;
use crate::Place;
use crate::grid::{Bits, Cell, Grid};

/// A maze as [`Scanner::chart`](super::Scanner::chart) read it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Chart {
    /// Which cells are open.
    pub grid: Grid,
    /// What stands in them.
    pub values: Values,
    /// Where each of the legend's marks is, in the order that they were added.
    pub marks: Vec<Cell>,
    /// Where its first row begins.
    pub place: Place,
}

/// The value of each cell of a maze, row by row.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// There is one kind of open cell and at most one of wall, so the grid says it all.
    Implied,
    /// All are at most 255.
    Narrow(Vec<u8>),
    /// At least one is over 255.
    Wide(Vec<u32>),
}

impl Values {
    /// Adds the next cell's, unless they are implied.
    #[inline]
    pub fn push(&mut self, value: u32) {
        match (&mut *self, u8::try_from(value)) {
            (Self::Implied, _) => {}
            (Self::Narrow(values), Ok(value)) => values.push(value),
            (Self::Narrow(values), Err(_)) => {
                *self =
                    Self::Wide(values.iter().map(|&narrow| narrow.into()).chain([value]).collect());
            }
            (Self::Wide(values), _) => values.push(value),
        }
    }
}

/// Collects cells as they come, so a header can promise any size at no cost in memory.
pub(super) struct Store {
    pub open: Bits,
    pub values: Values,
    /// The values of a plain row, until it is known to be one.
    row: Vec<u8>,
}

impl Store {
    pub fn new(legend: &Legend) -> Self {
        let values = if legend.is_binary() { Values::Implied } else { Values::Narrow(Vec::new()) };
        Self { open: Bits::default(), values, row: Vec::new() }
    }

    #[inline]
    pub fn push(&mut self, is_open: bool, value: u32) {
        self.open.push(is_open.into(), 1);
        self.values.push(value);
    }

    /// Appends a row of ASCII cells with no mark, packed or with single spaces. For a line in any
    /// other spelling, it gives false and changes nothing.
    pub fn push_plain_row(&mut self, legend: &Legend, line: &[u8], cols: usize) -> bool {
        if legend.is_of_bits() && legend.marks.iter().all(|(mark, _)| !matches!(mark, '0' | '1')) {
            let flip = legend.symbols.contains(&('0', true));
            return plain_rows::append(line, cols, flip, &mut self.open);
        }
        let has_space = legend.has(' ');
        let line = if has_space { line } else { line.trim_ascii_end() };
        let value = |byte: u8| legend.by_byte[usize::from(byte)];
        self.row.clear();
        if !legend.spellings.is_empty() {
            let value = |word| legend.value_of_word(word).unwrap_or(NO_VALUE);
            self.row.extend(line.split(|&byte| byte == b' ').map(value));
        } else if line.len() == cols {
            self.row.extend(line.iter().map(|&byte| value(byte)));
        } else if line.len() == 2 * cols - 1 && !has_space {
            let (pairs, last) = line.as_chunks();
            let spaced = |&[byte, gap]: &[u8; 2]| if gap == b' ' { value(byte) } else { NO_VALUE };
            self.row.extend(pairs.iter().map(spaced).chain([value(last[0])]));
        } else {
            return self.push_plain_numbers(legend, line, cols);
        }
        if self.row.len() != cols || self.row.contains(&NO_VALUE) {
            return false;
        }
        for cells in self.row.chunks(64) {
            let mut word = 0;
            for &value in cells.iter().rev() {
                word = (word << 1) | u64::from(legend.is_open[usize::from(value)]);
            }
            self.open.push(word, cells.len());
        }
        match &mut self.values {
            Values::Implied => {}
            Values::Narrow(values) => values.extend(&self.row),
            Values::Wide(values) => values.extend(self.row.iter().map(|&value| u32::from(value))),
        }
        true
    }

    /// The same for numbers of several digits, with single spaces.
    fn push_plain_numbers(&mut self, legend: &Legend, line: &[u8], cols: usize) -> bool {
        let Some(most) = legend.most else { return false };
        let mut numbers = Vec::new();
        for word in line.split(|&byte| byte == b' ') {
            let mut number = 0;
            for &byte in word {
                let digit = legend.by_byte[usize::from(byte)];
                number = number * 10 + u64::from(digit);
                if digit == NO_VALUE || number > most.into() {
                    return false;
                }
            }
            if word.is_empty() || numbers.len() == cols {
                return false;
            }
            numbers.push(number as u32);
        }
        if numbers.len() < cols {
            return false;
        }
        for number in numbers {
            self.push(true, number);
        }
        true
    }
}
