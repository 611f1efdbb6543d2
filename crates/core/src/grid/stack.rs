//! A list for the inner loops of searches.

/// A list that is added to without a branch, since in a maze none would be predicted well.
#[derive(Clone, Default)]
pub struct Stack<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy> Stack<T> {
    /// Writes the item in any case, and keeps it only if `wanted`.
    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        let len = self.len;
        match self.slots.get_mut(len) {
            Some(slot) => *slot = item,
            None => self.grow_with(item),
        }
        self.len = len + usize::from(wanted);
    }

    /// By a few pages at most, since filling slots that are never used would cost page faults.
    #[cold]
    fn grow_with(&mut self, item: T) {
        self.slots.resize(self.len + self.len.clamp(16, 1024), item);
    }

    /// Those that were kept.
    #[inline]
    pub fn items(&self) -> &[T] {
        &self.slots[..self.len]
    }

    #[inline]
    pub(super) fn items_mut(&mut self) -> &mut [T] {
        &mut self.slots[..self.len]
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Keeps its memory.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }
}
