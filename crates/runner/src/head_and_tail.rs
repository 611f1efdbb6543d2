//! Both ends of a stream of any length.

use std::collections::VecDeque;

const HEAD_BYTES: usize = 4 << 10;
/// Enough for an exception's name to survive above a stack of a thousand long frames.
const TAIL_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct HeadAndTail {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    has_gap: bool,
}

impl HeadAndTail {
    pub fn push(&mut self, piece: &[u8]) {
        let (for_head, for_tail) = piece.split_at(piece.len().min(HEAD_BYTES - self.head.len()));
        self.head.extend(for_head);
        let excess = (self.tail.len() + for_tail.len()).saturating_sub(TAIL_BYTES);
        self.has_gap |= excess > 0;
        self.tail.drain(..excess.min(self.tail.len()));
        self.tail.extend(&for_tail[for_tail.len().saturating_sub(TAIL_BYTES)..]);
    }

    pub fn into_text(self) -> String {
        let mut bytes = self.head;
        if self.has_gap {
            bytes.extend("\n…\n".as_bytes());
        }
        bytes.extend(self.tail);
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_middle_of_a_long_stream_is_lost() {
        let (head, tail) = ("h".repeat(HEAD_BYTES), "t".repeat(TAIL_BYTES));
        for (middle, shown) in [("", ""), ("middle", "\n…\n")] {
            for size in [1000, 1 << 20] {
                let mut kept = HeadAndTail::default();
                for piece in format!("{head}{middle}{tail}").as_bytes().chunks(size) {
                    kept.push(piece);
                }
                assert!(kept.into_text() == format!("{head}{shown}{tail}"));
            }
        }
    }
}
