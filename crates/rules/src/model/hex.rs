//! Hex numbers, and how they lie.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use bevy_ecs::prelude::Component;
use hexx::{HexOrientation, OffsetHexMode};
use serde::{Deserialize, Deserializer, Serialize, de};
use strum::{AsRefStr, Display, VariantArray};

/// Which of a map's columns sit half a hex lower.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Display,
    AsRefStr,
    VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs)]
pub enum LowColumns {
    #[default]
    Even,
    Odd,
}

impl LowColumns {
    /// Whether a column is a low one.
    #[inline]
    pub fn has(self, column: i32) -> bool {
        column & 1 == self as i32
    }

    /// The number of steps between two hexes as the crow flies.
    #[inline]
    pub fn distance(self, from: Hex, to: Hex) -> u32 {
        // As `axial` would give, in half the instructions. Commanders ask this of everything.
        let slant = |hex: Hex| hex.row() - ((hex.column() + 1 - self as i32) >> 1);
        let (across, down) = (from.column() - to.column(), slant(from) - slant(to));
        (across.unsigned_abs() + down.unsigned_abs() + (across + down).unsigned_abs()) / 2
    }

    /// The hexes on a straight line between two, with both.
    pub fn line(self, from: Hex, to: Hex) -> impl Iterator<Item = Hex> {
        self.axial(from).line_to(self.axial(to)).filter_map(move |at| self.numbered(at))
    }

    /// The hexes that touch one, lowest number first.
    pub fn neighbours(self, hex: Hex) -> impl Iterator<Item = Hex> {
        let (column, row) = (hex.column(), hex.row());
        let up = i32::from(self.has(column)) - 1;
        [(-1, up), (-1, up + 1), (0, -1), (0, 1), (1, up), (1, up + 1)]
            .into_iter()
            .filter_map(move |(across, down)| Hex::new(column + across, row + down))
    }

    /// A hex and every one up to so many steps away as the crow flies, as a run of rows in each
    /// column. Some may be off the map, but none has a number below 0 or above 99.
    #[inline]
    pub fn disc(self, centre: Hex, steps: u32) -> impl Iterator<Item = (i32, Range<i32>)> + Clone {
        let (column, row, steps) = (centre.column(), centre.row(), steps.min(200) as i32);
        let low = i32::from(self.has(column));
        ((column - steps).max(0)..(column + steps + 1).min(100)).map(move |at| {
            let across = (at - column).abs();
            let top = row - steps + ((across + low) >> 1);
            (at, top.max(0)..(top + 2 * steps - across + 1).clamp(0, 100))
        })
    }

    #[inline]
    pub(crate) fn numbered(self, at: hexx::Hex) -> Option<Hex> {
        let [column, row] = at.to_offset_coordinates(self.mode(), HexOrientation::Flat);
        Hex::new(column, row)
    }

    #[inline]
    pub(crate) fn axial(self, hex: Hex) -> hexx::Hex {
        let offset = [hex.column(), hex.row()];
        hexx::Hex::from_offset_coordinates(offset, self.mode(), HexOrientation::Flat)
    }

    #[inline]
    fn mode(self) -> OffsetHexMode {
        match self {
            Self::Even => OffsetHexMode::Even,
            Self::Odd => OffsetHexMode::Odd,
        }
    }
}

/// A flat-topped hex, named column then row. It is only that number, so ask its
/// [`Map`](crate::Map) what touches it, or how far off it is.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "String")]
pub struct Hex(u16);

/// Text that is not a hex number.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a hex: write the column and then the row, such as 0507")]
pub struct BadHex(String);

impl Hex {
    /// The top-left hex of a map that does not say otherwise.
    pub const FIRST: Self = Self(101);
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

    /// The steps to `other` where the even columns are low, as they usually are.
    /// [`Map::distance`](crate::Map::distance) is right for every map.
    pub fn distance(self, other: Self) -> u32 {
        LowColumns::Even.distance(self, other)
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

/// With no `String` on the way, since a record is mostly hexes.
impl<'de> Deserialize<'de> for Hex {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Number;
        impl de::Visitor<'_> for Number {
            type Value = Hex;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a string")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Hex, E> {
                text.parse().map_err(E::custom)
            }
        }
        deserializer.deserialize_str(Number)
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
