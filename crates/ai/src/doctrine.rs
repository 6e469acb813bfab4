//! The leanings that shape a plan.

use skedaddle_rules::{Hex, Position};

/// How an army goes about its task. The defaults are the veteran's.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Doctrine {
    /// The least shift on the dice at which the pursuer attacks.
    pub assault_at: i8,
    /// The least at which the withdrawing side strikes back.
    pub riposte_at: i8,
    /// The most fatigue that a unit takes on by choice.
    pub stamina: u8,
    /// Whether it forces the march while it has the stamina.
    pub forces: bool,
    /// How many of the pursuer's infantry divisions in ten go for the road, not the enemy.
    pub cutters: u8,
    /// Whether the pursuer's cavalry goes for the road.
    pub raids: bool,
    /// How many divisions in ten may be kept back to cover the rest.
    pub coverers: u8,
    /// How far behind its charges the covering force stands, in marching points.
    pub stand_off: u16,
    /// The share of the ships' remaining time that is counted on, in per cent.
    pub trust: u8,
    /// Whether anyone takes post as rearguard.
    pub posts: bool,
}

impl Doctrine {
    /// The least shift at which to assault a hex. A post holds up everyone, so it is worth worse odds.
    pub fn least_shift(&self, position: &Position, hex: Hex) -> i8 {
        let post = position.stack(hex).iter().any(|&id| position[id].posted());
        self.assault_at - i8::from(post) * 2
    }
}

impl Default for Doctrine {
    fn default() -> Self {
        Self {
            assault_at: 0,
            riposte_at: 2,
            stamina: 4,
            forces: true,
            cutters: 6,
            raids: true,
            coverers: 4,
            stand_off: 3,
            trust: 72,
            posts: true,
        }
    }
}
