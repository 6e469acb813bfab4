//! The list that a search adds to. Whether a step is worth taking cannot be foreseen, and a
//! processor that guesses wrong loses more than a write costs. So each is written either way, and
//! only counted if it is wanted.

/// The most that one [`Batch`] takes. A hex has six neighbours.
const BATCH: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Worklist<T> {
    /// Never empty. Those past `count` are spare.
    items: Vec<T>,
    count: usize,
}

/// Room at the end of a list for one hex's neighbours.
pub(super) struct Batch<'a, T> {
    room: &'a mut [T; BATCH],
    added: usize,
    count: &'a mut usize,
}

impl<T: Copy> Worklist<T> {
    pub fn new(spare: T) -> Self {
        Self { items: vec![spare; BATCH * 8], count: 0 }
    }

    #[inline]
    pub fn all(&self) -> &[T] {
        &self.items[..self.count]
    }

    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn batch(&mut self) -> Batch<'_, T> {
        if self.items.len() < self.count + BATCH {
            self.grow();
        }
        let room = self.items[self.count..].first_chunk_mut().expect("it has just grown");
        Batch { room, added: 0, count: &mut self.count }
    }

    #[cold]
    fn grow(&mut self) {
        self.items.extend_from_within(..);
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
