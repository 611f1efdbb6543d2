//! Sets of the kinds of cell.

/// A kind is an index into a declaration's symbols. Cells that are numbers are all of kind 0.
pub type Kind = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Kinds([u64; 4]);

impl Kinds {
    pub const ALL: Self = Self([u64::MAX; 4]);

    pub fn of(kinds: impl IntoIterator<Item = Kind>) -> Self {
        let mut set = Self::default();
        for kind in kinds {
            set.0[usize::from(kind / 64)] |= 1 << (kind % 64);
        }
        set
    }

    #[inline]
    pub fn has(&self, kind: Kind) -> bool {
        self.0[usize::from(kind / 64)] >> (kind % 64) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Kind> + Clone {
        (0..=Kind::MAX).filter(move |&kind| self.has(kind))
    }

    pub fn only(self) -> Option<Kind> {
        let mut kinds = self.iter();
        kinds.next().filter(|_| kinds.next().is_none())
    }
}
