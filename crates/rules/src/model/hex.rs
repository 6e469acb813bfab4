//! Hex numbers, and how they lie.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use bevy_ecs::prelude::Component;
use hexx::{HexOrientation, OffsetHexMode};
use serde::{Deserialize, Serialize};
use strum::{AsRefStr, Display, VariantArray};

/// Which of a map's columns sit half a hex lower.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Display, AsRefStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum LowColumns {
    #[default]
    Even,
    Odd,
}

thread_local! {
    /// A stored hex is only its number, and serde has no way to tell it of its map.
    static READING: Cell<LowColumns> = const { Cell::new(LowColumns::Even) };
}

impl LowColumns {
    /// Whether a column is a low one.
    #[inline]
    pub fn has(self, column: i32) -> bool {
        column & 1 == self as i32
    }

    /// Has every hex that is deserialised meanwhile lie in this way.
    #[doc(hidden)]
    pub fn reading<T>(self, read: impl FnOnce() -> T) -> T {
        let before = READING.replace(self);
        let value = read();
        READING.set(before);
        value
    }

    #[inline]
    fn mode(self) -> OffsetHexMode {
        match self {
            Self::Even => OffsetHexMode::Even,
            Self::Odd => OffsetHexMode::Odd,
        }
    }
}

/// A flat-topped hex, named column then row.
///
/// One that comes from a map or a position knows that map's [`LowColumns`], so geometry needs no
/// map. One that is made or parsed has the even columns low, until it is [laid](Self::laid).
/// Hexes are compared by their numbers alone.
///
/// ```
/// # use skedaddle_rules::Hex;
/// let hex: Hex = "2811".parse()?;
/// let around: Vec<String> = hex.neighbours().map(|hex| hex.to_string()).collect();
/// assert_eq!(around, ["2711", "2712", "2810", "2812", "2911", "2912"]);
/// # Ok::<(), skedaddle_rules::BadHex>(())
/// ```
#[derive(Component, Clone, Copy, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Hex(u16);

/// Text that is not a hex number.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a hex: write the column and then the row, such as 0507")]
pub struct BadHex(String);

impl Hex {
    pub(crate) const LAST: Self = Self(9999);

    /// The bit, above its number, that says that the odd columns are low.
    const ODD: u16 = 1 << 15;

    #[inline]
    fn number(self) -> u16 {
        self.0 & !Self::ODD
    }

    /// Its place in a table by hex number.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.number())
    }

    /// Which columns are low on its map.
    #[inline]
    pub fn low_columns(self) -> LowColumns {
        if self.0 & Self::ODD == 0 { LowColumns::Even } else { LowColumns::Odd }
    }

    /// The same number on a map with these columns low.
    #[inline]
    pub fn laid(self, low: LowColumns) -> Self {
        Self(self.number() | (low as u16 * Self::ODD))
    }

    /// The hex at a column and row, if both are from 0 to 99.
    pub fn new(column: i32, row: i32) -> Option<Self> {
        let fits = (0..100).contains(&column) && (0..100).contains(&row);
        fits.then(|| Self((column * 100 + row) as u16))
    }

    /// Its first two digits.
    #[inline]
    pub fn column(self) -> i32 {
        i32::from(self.number() / 100)
    }

    /// Its last two digits.
    #[inline]
    pub fn row(self) -> i32 {
        i32::from(self.number() % 100)
    }

    /// The number of steps to `other` as the crow flies.
    #[inline]
    pub fn distance(self, other: Self) -> u32 {
        // It is enough that one of them has come from the map.
        let low = Self(self.0 | other.0).low_columns();
        self.laid(low).axial().unsigned_distance_to(other.laid(low).axial())
    }

    /// The hexes on a straight line from it to another, with both.
    #[doc(hidden)]
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        let low = Self(self.0 | other.0).low_columns();
        self.laid(low)
            .axial()
            .line_to(other.laid(low).axial())
            .filter_map(move |at| Self::from_axial(at, low))
    }

    /// The hexes that touch it, lowest number first.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        let column = self.column();
        let row = self.row();
        let low = self.low_columns();
        let up = i32::from(low.has(column)) - 1;
        [(-1, up), (-1, up + 1), (0, -1), (0, 1), (1, up), (1, up + 1)].into_iter().filter_map(
            move |(across, down)| Some(Self::new(column + across, row + down)?.laid(low)),
        )
    }

    /// Itself, and every hex up to so many steps away as the crow flies.
    pub(crate) fn within(self, steps: u8) -> impl Iterator<Item = Self> {
        self.axial()
            .range(steps.into())
            .filter_map(move |at| Self::from_axial(at, self.low_columns()))
    }

    #[inline]
    pub(crate) fn from_axial(hex: hexx::Hex, low: LowColumns) -> Option<Self> {
        let [column, row] = hex.to_offset_coordinates(low.mode(), HexOrientation::Flat);
        Some(Self::new(column, row)?.laid(low))
    }

    #[inline]
    pub(crate) fn axial(self) -> hexx::Hex {
        let offset = [self.column(), self.row()];
        hexx::Hex::from_offset_coordinates(offset, self.low_columns().mode(), HexOrientation::Flat)
    }
}

impl PartialEq for Hex {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.number() == other.number()
    }
}

impl Ord for Hex {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.number().cmp(&other.number())
    }
}

impl PartialOrd for Hex {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Hex {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number().hash(state);
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:04}", self.number())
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
        text.parse().map(|hex: Self| hex.laid(READING.get()))
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}
