//! What sort of battle it is to be. This is drawn first, so a seed has one plot at every size.

use rand::RngExt;
use skedaddle_rules::Scale;

use super::Rng;

#[expect(clippy::struct_excessive_bools, reason = "each is a separate twist")]
pub struct Plot {
    pub scale: Scale,
    pub hour: i32,
    /// The turns allowed, in per cent of a comfortable number.
    pub time: i32,
    /// Whether the pursuer has the first half.
    pub surprised: bool,
    pub water: Water,
    /// Whether the highways lead to one more port or exit than the army needs.
    pub second_end: bool,
    /// Whether a lane leads off the side of the map.
    pub byway: bool,
    pub beaches: usize,
    /// The rows between the armies.
    pub lead: i32,
    /// Whether the pursuer's cavalry begins level with the enemy, at the end of a lane.
    pub outflanked: bool,
    /// The size of the pursuer's units, in per cent of the usual.
    pub odds: u32,
    pub fatigue: [u8; 2],
    /// How many of the pursuer's units begin on a way out.
    pub garrison: usize,
    /// For the withdrawing side and for the pursuer, how many units in ten come late.
    pub late: [u32; 2],
    /// Whether a part of the withdrawing army begins in disorder.
    pub beaten: bool,
    /// Whether one train has too far to go, from the wrong end of a lane.
    pub stray_train: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Water {
    Creek,
    River,
    NarrowBridges,
}

impl Plot {
    pub fn draw(rng: &mut Rng) -> Self {
        let (second_end, byway) = (rng.random_ratio(1, 4), rng.random_ratio(1, 4));
        let hopeless = rng.random_ratio(1, 25);
        let garrison = match (second_end || byway, rng.random_range(0..10u32)) {
            _ if hopeless => 3,
            (true, 0) => 2,
            (true, 1 | 2) => 1,
            _ => 0,
        };
        Self {
            scale: pick(
                rng,
                [
                    Scale::Divisions,
                    Scale::Divisions,
                    Scale::Divisions,
                    Scale::Brigades,
                    Scale::Brigades,
                    Scale::Regiments,
                ],
            ),
            hour: pick(rng, [4, 6, 8, 10, 12, 14, 16, 18]),
            time: if hopeless { 65 } else { rng.random_range(105..=140) },
            surprised: rng.random_ratio(1, 5),
            water: pick(
                rng,
                [Water::Creek, Water::Creek, Water::Creek, Water::River, Water::NarrowBridges],
            ),
            second_end,
            byway,
            beaches: pick(rng, [0, 1, 1, 1, 2]),
            lead: pick(rng, [0, 1, 2, 2, 3, 4]),
            outflanked: rng.random_ratio(1, 6),
            odds: rng.random_range(80..=140),
            fatigue: [pick(rng, [0, 0, 1, 2, 3]), pick(rng, [0, 2, 3, 3, 4])],
            garrison,
            late: [pick(rng, [0, 0, 0, 0, 1]), pick(rng, [0, 0, 2, 4])],
            beaten: rng.random_ratio(1, 5),
            stray_train: rng.random_ratio(1, 10),
        }
    }
}

fn pick<T: Copy, const N: usize>(rng: &mut Rng, choices: [T; N]) -> T {
    choices[rng.random_range(0..N as u32) as usize]
}
