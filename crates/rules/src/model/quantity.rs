//! Quantities. All are integers inside, so that a game is the same on every platform.

use std::fmt;

use derive_more::{Add, AddAssign, Display, Sub, Sum};
use serde::{Deserialize, Serialize};

/// A number of men.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Add,
    AddAssign,
    Sub,
    Sum,
    Serialize,
    Deserialize,
    Display,
)]
#[display("{}", thousands(u64::from(*_0)))]
pub struct Men(pub u32);

impl Men {
    /// Nobody.
    pub const NONE: Self = Self(0);

    /// With its noun: `1 man`, `2,000 men`.
    pub fn counted(self) -> String {
        format!("{self} {}", if self.0 == 1 { "man" } else { "men" })
    }

    /// To two figures, which are as many as a forecast has.
    pub fn roughly(self) -> Self {
        let step = 10u32.pow(self.0.checked_ilog10().unwrap_or(0).saturating_sub(1));
        Self(self.0.saturating_add(step / 2) / step * step)
    }

    pub(crate) fn times(self, count: u32) -> Self {
        Self(self.0.saturating_mul(count))
    }

    pub(crate) fn percent(self, percent: u16) -> Self {
        Self::capped(u64::from(self.0) * u64::from(percent) / 100)
    }

    pub(crate) fn capped(men: u64) -> Self {
        Self(u32::try_from(men).unwrap_or(u32::MAX))
    }
}

/// Writes a number with commas, such as `12,500`.
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A number with three decimal places. Files hold it as an ordinary number.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Add,
    AddAssign,
    Sub,
    Sum,
    Serialize,
    Deserialize,
)]
#[serde(try_from = "f64", into = "f64")]
pub struct Decimal(i64);

/// The room that a unit takes on board, and the work that a site does in an hour.
pub type ShippingPoints = Decimal;

impl Decimal {
    /// Nothing.
    pub const ZERO: Self = Self(0);

    /// From thousandths.
    pub const fn from_thousandths(thousandths: i64) -> Self {
        Self(thousandths)
    }

    /// In thousandths.
    pub const fn thousandths(self) -> i64 {
        self.0
    }

    pub(crate) fn times(self, count: u16) -> Self {
        Self(self.0 * i64::from(count))
    }

    pub(crate) fn scaled(self, factor: Self) -> Self {
        Self(self.0 * factor.0 / 1000)
    }
}

impl TryFrom<f64> for Decimal {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let thousandths = (number * 1000.0).round();
        let fits = thousandths.abs() <= 1e15;
        fits.then_some(Self(thousandths as i64)).ok_or("the number is too large")
    }
}

impl From<Decimal> for f64 {
    fn from(number: Decimal) -> Self {
        number.0 as f64 / 1000.0
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

/// Words as a list: `men, guns and wagons`.
pub fn listed(words: &[impl std::borrow::Borrow<str>]) -> String {
    match words {
        [first @ .., last] if !first.is_empty() => {
            format!("{} and {}", first.join(", "), last.borrow())
        }
        _ => words.concat(),
    }
}

/// A number with its noun: `1 gun`, `1,200 prisoners`.
pub fn counted(count: u32, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count.into()), if count == 1 { "" } else { "s" })
}
