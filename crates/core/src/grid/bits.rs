//! A growable row of bits that is read and written up to a word at a time.

/// Bit `i` is bit `i % 64` of word `i / 64`. Bits past the end are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Bits {
    words: Vec<u64>,
    len: usize,
}

/// A word whose lowest `count` bits are set, for `count` from 1 to 64.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

impl Bits {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Appends the lowest `count` bits of `word`, for `count` from 1 to 64.
    #[inline]
    pub fn push(&mut self, word: u64, count: usize) {
        let word = word & low_bits(count);
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= word << used;
                if used + count > 64 {
                    self.words.push(word >> (64 - used));
                }
            }
            _ => self.words.push(word),
        }
        self.len += count;
    }

    pub fn truncate(&mut self, len: usize) {
        self.words.truncate(len.div_ceil(64));
        if let Some(last) = self.words.last_mut() {
            *last &= low_bits((len - 1) % 64 + 1);
        }
        self.len = len;
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub fn word_at(&self, index: usize) -> u64 {
        let word = |at| u128::from(self.words.get(at).copied().unwrap_or(0));
        ((word(index / 64 + 1) << 64 | word(index / 64)) >> (index % 64)) as u64
    }
}
