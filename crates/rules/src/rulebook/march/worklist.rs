//! The list that a search adds to. Whether a step is worth taking cannot be foreseen, and a
//! processor that guesses wrong loses more than a write costs. So each is written either way, and
//! only counted if it is wanted.

/// The most that one [`Batch`] takes. A hex has six neighbours.
const BATCH: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Worklist<T> {
    /// Those past `count` are spare.
    items: Vec<T>,
    count: usize,
}

/// Room at the end of a list for one hex's neighbours.
pub(super) struct Batch<'a, T> {
    room: &'a mut [T; BATCH],
    added: usize,
    count: &'a mut usize,
}

impl<T> Default for Worklist<T> {
    fn default() -> Self {
        Self { items: Vec::new(), count: 0 }
    }
}

impl<T: Copy> Worklist<T> {
    #[inline]
    pub fn all(&self) -> &[T] {
        &self.items[..self.count]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Any new places are filled with `spare`.
    #[inline]
    pub fn batch(&mut self, spare: T) -> Batch<'_, T> {
        if self.items.len() < self.count + BATCH {
            self.grow(spare);
        }
        let room = self.items[self.count..].first_chunk_mut().expect("it has just grown");
        Batch { room, added: 0, count: &mut self.count }
    }

    #[cold]
    fn grow(&mut self, spare: T) {
        self.items.resize(self.items.len() * 2 + BATCH * 32, spare);
    }
}

impl<T> Batch<'_, T> {
    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        debug_assert!(self.added < BATCH);
        self.room[self.added % BATCH] = item;
        self.added += usize::from(wanted);
    }
}

impl<T> Drop for Batch<'_, T> {
    #[inline]
    fn drop(&mut self) {
        *self.count += self.added;
    }
}
