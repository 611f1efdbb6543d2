//! A fast path for rows in the two plainest spellings, `0 1 1 0` and `0110`, eight bytes at a time.

use crate::grid::Bits;

/// Bytes of text, each of which may differ in its lowest bit where it is a digit.
struct Spelling {
    pattern: u64,
    digit_bits: u64,
    /// Multiplying by this gathers the digits' bits at the top of the word.
    gather: u64,
    digits: usize,
}

const SPACED: Spelling = Spelling {
    pattern: u64::from_le_bytes(*b"0 0 0 0 "),
    digit_bits: 0x0001_0001_0001_0001,
    gather: 0x1000_2000_4000_8000,
    digits: 4,
};
const PACKED: Spelling = Spelling {
    pattern: u64::from_le_bytes(*b"00000000"),
    digit_bits: 0x0101_0101_0101_0101,
    gather: 0x0102_0408_1020_4080,
    digits: 8,
};

/// Appends the row's `cols` digits to `cells`, each flipped if `flip`. For a line in any other
/// spelling, it gives false and changes nothing.
pub(super) fn append(line: &[u8], cols: usize, flip: bool, cells: &mut Bits) -> bool {
    let (line, before) = (line.trim_ascii_end(), cells.len());
    let flip = if flip { u64::MAX } else { 0 };
    let is_plain = match line.len() {
        length if length == 2 * cols - 1 => SPACED.append::<128>(line, flip, cells),
        length if length == cols => PACKED.append::<64>(line, flip, cells),
        _ => false,
    };
    if !is_plain {
        cells.truncate(before);
    }
    is_plain
}

impl Spelling {
    /// `BLOCK` bytes hold 64 digits.
    #[inline(always)]
    fn append<const BLOCK: usize>(&self, line: &[u8], flip: u64, cells: &mut Bits) -> bool {
        let mut strays = 0;
        let mut read = |block: &[u8; BLOCK]| {
            let words =
                block.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes) ^ self.pattern);
            words.enumerate().fold(0, |bits, (index, word)| {
                strays |= word;
                bits | word.wrapping_mul(self.gather) >> (64 - self.digits) << (index * self.digits)
            })
        };
        let (blocks, rest) = line.as_chunks::<BLOCK>();
        blocks.iter().for_each(|block| cells.push(read(block) ^ flip, 64));
        if !rest.is_empty() {
            let mut padded = std::array::from_fn(|at| self.pattern.to_le_bytes()[at % 8]);
            padded[..rest.len()].copy_from_slice(rest);
            cells.push(read(&padded) ^ flip, rest.len().div_ceil(BLOCK / 64));
        }
        strays & !self.digit_bits == 0
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;
    use crate::{OpenDigit, Scanner, Source};

    /// The maze, or the line and the message of the error.
    fn scan(
        cols: usize,
        rows: &[Vec<u8>],
        indent: &str,
        open: OpenDigit,
    ) -> Result<crate::grid::Grid, (usize, String)> {
        let header = format!("{} {cols}\n", rows.len()).into_bytes();
        let text = [header]
            .into_iter()
            .chain(rows.iter().map(|row| [indent.as_bytes(), row, b"\n"].concat()));
        let text = text.collect::<Vec<_>>().concat();
        let mut source = Source::from_bytes(&text);
        let mut scanner = Scanner::new(&mut source);
        let [rows, cols] = ["rows", "cols"].map(|meaning| scanner.number(meaning).unwrap());
        scanner
            .maze(&rows, &cols, open)
            .map_err(|error| (error.place().line, error.message().to_owned()))
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        /// Indentation keeps a row off the fast path, and changes nothing else.
        #[test]
        fn reads_and_refuses_as_the_general_scanner_does(
            digits in select(&[1, 2, 7, 8, 9, 63, 64, 65, 127, 128, 129][..]).prop_flat_map(|cols| vec(vec(b'0'..=b'1', cols), 1..4)),
            is_spaced: bool,
            open in select(&[OpenDigit::Zero, OpenDigit::One][..]),
            damage in prop::option::of((any::<Index>(), any::<Index>(), select(&b"012!, .\t\0\xb0"[..]))),
        ) {
            let cols = digits[0].len();
            let spell = |row: &Vec<u8>| row.chunks(1).collect::<Vec<_>>().join(&b" "[..usize::from(is_spaced)]);
            let mut rows: Vec<_> = digits.iter().map(spell).collect();
            prop_assert!(append(&rows[0], cols, false, &mut Bits::default()));
            if let Some((row, at, byte)) = damage {
                *at.get_mut(row.get_mut(&mut rows[..]).as_mut_slice()) = byte;
            }
            prop_assert_eq!(scan(cols, &rows, "", open), scan(cols, &rows, " ", open));
        }
    }
}
