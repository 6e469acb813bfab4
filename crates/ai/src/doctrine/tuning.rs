//! Fitting a doctrine by simultaneous perturbation. Every weight is moved at once, each way
//! in turn, and drifts towards whichever did better for its own side.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::Decimal;

use super::{COUNT, Doctrine, Part, SPECS};

/// Weights drift by fractions of a unit, which are kept in integers so that a fit repeats exactly.
const FINE: i64 = 1 << 16;
/// The steps by which a weight is moved. Much of the gap between two games is chance, so a small
/// move would teach little.
const REACH: i32 = 2;
/// A gap between two scores counts for no more than this, in thousandths of a point.
const MOST_GAP: i64 = 20_000;

/// A doctrine that is being fitted. The laboratory plays its games.
#[derive(Debug, Clone)]
pub struct Tuning {
    fine: [i64; COUNT],
}

impl Tuning {
    /// One that begins from a doctrine.
    pub fn new(start: &Doctrine) -> Self {
        Self { fine: start.0.map(|value| i64::from(value) * FINE) }
    }

    /// The doctrine as it now stands.
    pub fn doctrine(&self) -> Doctrine {
        Doctrine(self.fine.map(|value| (value + FINE / 2).div_euclid(FINE) as i32))
    }

    /// Two doctrines on opposite sides of it, to be played on the same dice.
    pub fn pair(&self, seed: u64) -> [Doctrine; 2] {
        let signs = signs(seed);
        let centre = self.doctrine();
        [1, -1].map(|way| {
            centre.map(|place, spec, value| value + way * signs[place] * spec.step * REACH)
        })
    }

    /// Takes in a round of pairs: each one's seed, and how much more the withdrawing side scored
    /// under its first doctrine. A weight that alone decided them would move by `pace` hundredths
    /// of a step.
    pub fn learn(&mut self, pairs: &[(u64, Decimal)], pace: i64) {
        let mut sums = [0; COUNT];
        let mut size = 1;
        for &(seed, gap) in pairs {
            let gap = gap.thousandths().clamp(-MOST_GAP, MOST_GAP);
            size += gap.abs();
            sums.iter_mut().zip(signs(seed)).for_each(|(sum, sign)| *sum += gap * i64::from(sign));
        }
        for ((value, sum), spec) in self.fine.iter_mut().zip(sums).zip(&*SPECS) {
            let gain = if spec.part == Part::Withdrawing { sum } else { -sum };
            let [least, most] =
                [spec.range.start(), spec.range.end()].map(|&end| i64::from(end) * FINE);
            *value = (*value + gain * FINE / size * i64::from(spec.step) * pace / 100)
                .clamp(least, most);
        }
    }
}

fn signs(seed: u64) -> [i32; COUNT] {
    let mut rng = Rng::seed_from_u64(seed);
    std::array::from_fn(|_| if rng.random() { 1 } else { -1 })
}
