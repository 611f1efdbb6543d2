//! Numbers with their punctuation, ready to copy. A long route names each row and column many
//! times, and copying is ten times faster than formatting.

/// The bytes of a number with its punctuation. A longer one is not kept.
const ROOM: usize = 23;

#[derive(Clone, Copy)]
struct Numeral {
    text: [u8; ROOM],
    length: u8,
    number: usize,
}

/// A cache with one slot for each remainder, so that its size does not depend on the maze's.
pub(super) struct Numerals<'a> {
    slots: Vec<Numeral>,
    before: [&'a str; 2],
    after: &'a str,
}

impl<'a> Numerals<'a> {
    /// `size` is a power of two, and at least 2.
    pub fn new(size: usize, before: [&'a str; 2], after: &'a str) -> Self {
        // An empty slot has a number that belongs in another, so it never matches.
        let empty = |slot| Numeral { text: [0; ROOM], length: 0, number: slot + 1 };
        Self { slots: (0..size).map(empty).collect(), before, after }
    }

    /// The most bytes that [`Self::write`] may touch.
    pub fn room(&self) -> usize {
        ROOM + self.before[0].len() + self.before[1].len() + self.after.len()
    }

    /// Writes at the front of `text`, and says how much. A `number` that has wrapped below zero is
    /// written with its sign.
    #[inline]
    pub fn write(&mut self, number: usize, text: &mut [u8]) -> usize {
        let slot = number & (self.slots.len() - 1);
        let numeral = &self.slots[slot];
        if numeral.number != number {
            return self.spell(number, slot, text);
        }
        // Copying a fixed size is quickest.
        text[..ROOM].copy_from_slice(&numeral.text);
        numeral.length.into()
    }

    #[cold]
    fn spell(&mut self, number: usize, slot: usize, text: &mut [u8]) -> usize {
        let (mut digits, mut length) = (itoa::Buffer::new(), 0);
        for piece in
            [self.before[0], self.before[1], digits.format(number.cast_signed()), self.after]
        {
            text[length..][..piece.len()].copy_from_slice(piece.as_bytes());
            length += piece.len();
        }
        let numeral = &mut self.slots[slot];
        if let Some(room) = numeral.text.get_mut(..length) {
            room.copy_from_slice(&text[..length]);
            (numeral.length, numeral.number) = (length as u8, number);
        }
        length
    }
}
