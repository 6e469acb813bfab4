//! A step between two hexes.

use crate::{Hex, Terrain};

/// The water on a hexside.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Crossing {
    Dry,
    Creek,
    River,
}

/// A passable step to a neighbouring hex.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The hex entered.
    pub to: Hex,
    /// What covers it.
    pub terrain: Terrain,
    /// Whether a road joins the two.
    pub road: bool,
    /// The water between them.
    pub crossing: Crossing,
    /// The place in [`Survey::bridges`](crate::Survey::bridges) of the bridge that it goes over.
    pub bridge: Option<u8>,
    pub(crate) going: Going,
}

/// All that a search of the whole map needs of a step, in half the room.
#[derive(Debug, Clone, Copy)]
#[repr(align(4))]
pub struct Stride {
    /// The hex entered.
    pub to: Hex,
    /// Whether a road leads there.
    pub road: bool,
    pub(crate) going: Going,
}

impl Stride {
    /// Stands in for a step that cannot be taken from a hex. It leads back there, which never pays.
    pub(crate) fn barred(from: Hex) -> Self {
        Self { to: from, road: false, going: Going::ROAD }
    }
}

impl From<&Link> for Stride {
    fn from(&Link { to, road, going, .. }: &Link) -> Self {
        Self { to, road, going }
    }
}

/// Some of the steps from a hex, lowest number first.
#[derive(Clone)]
pub struct Links<'a> {
    pub(super) links: &'a [Link],
    pub(super) bits: u32,
}

impl<'a> Iterator for Links<'a> {
    type Item = &'a Link;

    #[inline]
    fn next(&mut self) -> Option<&'a Link> {
        let link = self.links.get(self.bits.trailing_zeros() as usize)?;
        self.bits &= self.bits - 1;
        Some(link)
    }
}

/// What a step's cost depends on, as a place in a small table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Going(u8);

impl Going {
    pub const KINDS: usize = 16;
    pub const ROAD: Self = Self(10);

    /// Into ground that needs no road.
    pub const fn across(terrain: Terrain, creek: bool) -> Self {
        Self(terrain as u8 * 2 + creek as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::KINDS
    }
}
