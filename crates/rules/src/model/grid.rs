//! Tables with an entry for each hex.

use std::ops::{Index, IndexMut};

use crate::{Hex, Map};

/// A value for each hex of a map. The hex number is the index, so a look-up does no arithmetic.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Grid<T>(Vec<T>);

impl<T: Clone> Grid<T> {
    pub(crate) fn up_to(last: Hex, value: T) -> Self {
        Self(vec![value; last.index() + 1])
    }

    /// Makes it a table for a map with `value` for each hex, in the memory that it has.
    pub fn reset(&mut self, map: &Map, value: T) {
        self.0.clear();
        self.0.resize(map.survey().last.index() + 1, value);
    }
}

impl<T> Grid<T> {
    /// For a tight loop, which can keep a slice in registers.
    #[inline]
    pub(crate) fn all(&self) -> &[T] {
        &self.0
    }

    #[inline]
    pub(crate) fn all_mut(&mut self) -> &mut [T] {
        &mut self.0
    }

    /// The entry for a hex that may be off the map.
    #[inline]
    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.0.get(hex.index())
    }
}

impl<T> Index<Hex> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.0[hex.index()]
    }
}

impl<T> IndexMut<Hex> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self.0[hex.index()]
    }
}
