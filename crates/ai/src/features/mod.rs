//! What judgment is shown. Every feature is a share, a ratio or a count of marches, and none
//! belongs to one map or scale. [`ONE`] is a feature in full.

mod army;
mod place;
mod target;
mod unit;

pub use army::{Army, army};
pub use place::{PLACE, Viewpoint};
pub use target::Targets;
pub use unit::circumstances;

use crate::judgment::ONE;

#[inline]
pub fn flag(holds: bool) -> i16 {
    i16::from(holds) * ONE
}

/// An amount over another, up to twice either way.
#[inline]
pub fn scaled(amount: impl Into<i64>, whole: impl Into<i64>) -> i16 {
    let one = i64::from(ONE);
    (amount.into().saturating_mul(one) / whole.into().max(1)).clamp(-2 * one, 2 * one) as i16
}

/// The first of two sizes as a share of both.
#[inline]
pub fn part(one: i32, other: i32) -> i16 {
    if one <= 0 { 0 } else { (one as u32 * ONE as u32 / (one + other.max(0)) as u32) as i16 }
}

/// Some features end to end, and then noughts.
#[inline]
pub fn joined<const N: usize, const M: usize>(parts: [&[i16]; N]) -> [i16; M] {
    let mut all = [0; M];
    let mut start = 0;
    for part in parts {
        all[start..start + part.len()].copy_from_slice(part);
        start += part.len();
    }
    all
}

/// A hex as the key of an option.
#[inline]
pub fn key_of(hex: skedaddle_rules::Hex) -> u32 {
    (hex.column() * 100 + hex.row()) as u32
}

/// The staff's rough guess at an option's merit, from how many times it would double its odds.
#[inline]
pub fn guess(doublings: i16) -> i16 {
    doublings * (ONE / 4)
}
