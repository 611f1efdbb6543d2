//! A growable row of bits that is read and written up to a word at a time.

/// Bit `i` is bit `i % 64` of word `i / 64`. Bits past the end are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bits {
    words: Vec<u64>,
    len: usize,
}

/// A word whose lowest `count` bits are set, for `count` from 1 to 64.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

impl Bits {
    /// The number of bits.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// How many are set.
    pub fn count_ones(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Appends the lowest `count` bits of `word`, for `count` from 1 to 64.
    #[inline]
    pub fn push(&mut self, word: u64, count: usize) {
        let word = word & low_bits(count);
        let used = self.len % 64;
        match self.words.last_mut() {
            Some(last) if used > 0 => {
                *last |= word << used;
                // What the shift dropped begins the next word.
                if used + count > 64 {
                    self.words.push(word >> (64 - used));
                }
            }
            _ => self.words.push(word),
        }
        self.len += count;
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.words.truncate(len.div_ceil(64));
        // `push` relies on the bits past the end being zero.
        if let Some(last) = self.words.last_mut() {
            *last &= low_bits((len - 1) % 64 + 1);
        }
        self.len = len;
    }

    /// The same bits, last first.
    pub fn reversed(&self) -> Self {
        let mut reversed = Self::default();
        for (index, word) in self.words.iter().enumerate().rev() {
            let count = (self.len - 64 * index).min(64);
            reversed.push(word.reverse_bits() >> (64 - count), count);
        }
        reversed
    }

    /// The bit at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> bool {
        (self.words[index / 64] >> (index % 64)) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, index: usize, value: bool) {
        let word = &mut self.words[index / 64];
        let bit = index % 64;
        *word = (*word & !(1 << bit)) | (u64::from(value) << bit);
    }

    /// The 64 bits from `index` on.
    #[inline]
    pub fn word_at(&self, index: usize) -> u64 {
        // They may straddle two words. Shifting both as one needs no case for when they do not.
        let high = u128::from(self.word_or_zero(index / 64 + 1));
        let low = u128::from(self.word_or_zero(index / 64));
        (((high << 64) | low) >> (index % 64)) as u64
    }

    #[inline]
    fn word_or_zero(&self, at: usize) -> u64 {
        self.words.get(at).copied().unwrap_or(0)
    }
}
