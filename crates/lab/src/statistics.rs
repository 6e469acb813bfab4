//! Sums that take the same room for any number of games, and add up in any order.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

use crate::measure::POINT;

/// The normal deviate for a 95% interval, as it is always quoted.
const Z: f64 = 1.96;

/// The 95% Wilson interval for a share.
pub fn wilson(count: u64, of: u64) -> [f64; 2] {
    let share = count as f64 / of.max(1) as f64;
    let trials = of.max(1) as f64;
    let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
    [-spread, spread].map(|spread| {
        ((share + Z * Z / (2.0 * trials) + spread) / (1.0 + Z * Z / trials)).clamp(0.0, 1.0)
    })
}

/// Student's t for a 95% interval.
fn student(freedom: f64) -> Option<f64> {
    // Beyond this it no longer changes in the fifth figure, and the inverse loses its precision.
    Some(StudentsT::new(0.0, 1.0, freedom.min(1e5)).ok()?.inverse_cdf(0.975))
}

/// A total for each key. It is stored as pairs, since the keys of a JSON object are only text.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "Vec<(K, u64)>", into = "Vec<(K, u64)>")]
pub struct Counts<K: Ord + Copy>(BTreeMap<K, u64>);

impl<K: Ord + Copy> Default for Counts<K> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<K: Ord + Copy> From<Vec<(K, u64)>> for Counts<K> {
    fn from(pairs: Vec<(K, u64)>) -> Self {
        Self(pairs.into_iter().collect())
    }
}

impl<K: Ord + Copy> From<Counts<K>> for Vec<(K, u64)> {
    fn from(counts: Counts<K>) -> Self {
        counts.iter().collect()
    }
}

impl<K: Ord + Copy> Counts<K> {
    pub fn add(&mut self, key: K, count: u64) {
        *self.0.entry(key).or_default() += count;
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|(key, count)| self.add(key, count));
    }

    pub fn get(&self, key: K) -> u64 {
        self.0.get(&key).copied().unwrap_or(0)
    }

    pub fn up_to(&self, key: &K) -> u64 {
        self.0.range(..=key).map(|(_, count)| count).sum()
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, u64)> {
        self.0.iter().map(|(&key, &count)| (key, count))
    }

    pub fn largest(&self) -> u64 {
        self.0.values().copied().max().unwrap_or(0)
    }
}

/// Enough for a mean and its interval.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Moments {
    pub count: u64,
    sum: i128,
    squares: i128,
}

impl Moments {
    /// With fewer games than this, a difference is never called real.
    const FEWEST: u64 = 6;

    pub fn add(&mut self, value: i64) {
        self.merge(&Self { count: 1, sum: value.into(), squares: i128::from(value).pow(2) });
    }

    pub fn merge(&mut self, other: &Self) {
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64 / POINT as f64
    }

    /// Half the width of the mean's 95% interval. One game gives none.
    pub fn margin(&self) -> Option<f64> {
        let count = (self.count > 1).then_some(self.count as f64)?;
        let variance =
            (self.squares as f64 - (self.sum as f64).powi(2) / count).max(0.0) / (count - 1.0);
        Some(student(count - 1.0)? * (variance / count).sqrt() / POINT as f64)
    }

    /// Whether chance could well have given a mean so far from nought.
    pub fn is_noise(&self) -> bool {
        self.count < Self::FEWEST || self.margin().is_none_or(|margin| self.mean().abs() <= margin)
    }
}

/// A figure's distribution, to a tenth of a point.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Spread {
    pub moments: Moments,
    pub tenths: Counts<i64>,
}

pub fn tenths(value: i64) -> i64 {
    (value + POINT / 20).div_euclid(POINT / 10)
}

impl Spread {
    pub fn add(&mut self, value: i64) {
        self.moments.add(value);
        self.tenths.add(tenths(value), 1);
    }

    pub fn merge(&mut self, other: &Self) {
        self.moments.merge(&other.moments);
        self.tenths.merge(&other.tenths);
    }

    /// The least value, in tenths, that so many per cent of the games do not pass.
    pub fn rank(&self, percent: u64) -> i64 {
        let wanted = (self.moments.count * percent).div_ceil(100);
        let mut seen = 0;
        let reached = self.tenths.iter().find(|&(_, count)| {
            seen += count;
            seen >= wanted
        });
        reached.map_or(0, |(tenths, _)| tenths)
    }

    pub fn quartiles(&self) -> [f64; 3] {
        [25, 50, 75].map(|percent| self.rank(percent) as f64 / 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread(values: impl IntoIterator<Item = i64>) -> Spread {
        let mut spread = Spread::default();
        values.into_iter().for_each(|value| spread.add(value * POINT));
        spread
    }

    #[test]
    fn intervals_and_quartiles_match_a_worked_example() {
        let eight = spread([2, 4, 4, 4, 5, 5, 7, 9]);
        // The standard error is 0.756, and t is 2.365 for seven degrees of freedom.
        assert!((eight.moments.margin().unwrap() - 1.7875).abs() < 0.0005);
        assert!((student(1e12).unwrap() - Z).abs() < 0.0001);
        assert_eq!([0, 25, 50, 75, 100].map(|percent| eight.rank(percent)), [20, 40, 40, 50, 90]);
        let [low, high] = wilson(40, 100);
        assert!((low - 0.309).abs() < 0.001 && (high - 0.498).abs() < 0.001);
    }

    #[test]
    fn a_difference_is_noise_if_its_interval_holds_nought_or_the_games_are_few() {
        assert!(spread([-3, 4, -2, 1, 2, -1]).moments.is_noise());
        assert!(spread([5, 5, 5]).moments.is_noise());
        assert!(!spread([3, 4, 2, 1, 2, 3]).moments.is_noise());
    }
}
