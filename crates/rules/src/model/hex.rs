//! Hex numbers, and tables with an entry for each hex.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use bevy_ecs::prelude::Component;
use hexx::{HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};

use crate::Map;

/// A flat-topped hex, named column then row. Even columns sit half a hex lower.
///
/// ```
/// # use skedaddle_rules::Hex;
/// let hex: Hex = "2811".parse()?;
/// let around: Vec<String> = hex.neighbours().map(|hex| hex.to_string()).collect();
/// assert_eq!(around, ["2711", "2712", "2810", "2812", "2911", "2912"]);
/// # Ok::<(), skedaddle_rules::BadHex>(())
/// ```
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hex(u16);

/// Text that is not a hex number.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a hex: write the column and then the row, such as 0507")]
pub struct BadHex(String);

impl Hex {
    pub(crate) const LAST: Self = Self(9999);

    /// Its place in a table by hex number.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0)
    }

    /// The hex at a column and row, if both are from 0 to 99.
    pub fn new(column: i32, row: i32) -> Option<Self> {
        let fits = (0..100).contains(&column) && (0..100).contains(&row);
        fits.then(|| Self((column * 100 + row) as u16))
    }

    /// Its first two digits.
    #[inline]
    pub fn column(self) -> i32 {
        i32::from(self.0 / 100)
    }

    /// Its last two digits.
    #[inline]
    pub fn row(self) -> i32 {
        i32::from(self.0 % 100)
    }

    /// The number of steps to `other` as the crow flies.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        self.axial().unsigned_distance_to(other.axial())
    }

    /// The hexes that touch it, lowest number first.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let column = self.column();
        let row = self.row();
        let up = -(column & 1);
        [(-1, up), (-1, up + 1), (0, -1), (0, 1), (1, up), (1, up + 1)]
            .into_iter()
            .filter_map(move |(across, down)| Self::new(column + across, row + down))
    }

    /// Itself, and every hex up to so many steps away as the crow flies.
    pub(crate) fn within(self, steps: u8) -> impl Iterator<Item = Self> {
        self.axial().range(steps.into()).filter_map(Self::from_axial)
    }

    #[inline]
    pub(crate) fn from_axial(hex: hexx::Hex) -> Option<Self> {
        let [column, row] = hex.to_offset_coordinates(OffsetHexMode::Even, HexOrientation::Flat);
        Self::new(column, row)
    }

    #[inline]
    pub(crate) fn axial(self) -> hexx::Hex {
        let offset = [self.column(), self.row()];
        hexx::Hex::from_offset_coordinates(offset, OffsetHexMode::Even, HexOrientation::Flat)
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}", self.0)
    }
}

impl fmt::Debug for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Hex {
    type Err = BadHex;

    /// Three digits will do, since spreadsheets drop the leading zero.
    fn from_str(text: &str) -> Result<Self, BadHex> {
        let digits = text.trim();
        let shaped = matches!(digits.len(), 3 | 4) && digits.bytes().all(|b| b.is_ascii_digit());
        let number = digits.parse().ok().filter(|_| shaped);
        number.map(Self).ok_or_else(|| BadHex(text.into()))
    }
}

impl TryFrom<String> for Hex {
    type Error = BadHex;

    fn try_from(text: String) -> Result<Self, BadHex> {
        text.parse()
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}

/// A value for each hex of a map. The hex number is the index, so a look-up does no arithmetic.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Grid<T>(Vec<T>);

impl<T: Clone> Grid<T> {
    pub(crate) fn up_to(last: Hex, value: T) -> Self {
        Self(vec![value; usize::from(last.0) + 1])
    }

    /// Makes it a table for a map with `value` for each hex, in the memory that it has.
    pub fn reset(&mut self, map: &Map, value: T) {
        self.0.clear();
        self.0.resize(usize::from(map.survey().last.0) + 1, value);
    }
}

impl<T> Grid<T> {
    /// The entry for a hex that may be off the map.
    #[inline]
    pub fn get(&self, hex: Hex) -> Option<&T> {
        self.0.get(usize::from(hex.0))
    }
}

impl<T> Index<Hex> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, hex: Hex) -> &T {
        &self.0[usize::from(hex.0)]
    }
}

impl<T> IndexMut<Hex> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        &mut self.0[usize::from(hex.0)]
    }
}
