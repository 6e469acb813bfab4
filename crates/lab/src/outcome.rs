//! What one game came to.

use skedaddle_rules::{Position, Score, Tally};

/// The end of one game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Outcome {
    /// Its seed, from which it can be had again.
    pub seed: u64,
    /// The orders and decisions carried out.
    pub orders: u64,
    /// A hash of its final state.
    pub checksum: u64,
    /// The score, and the winner.
    pub score: Score,
    /// Where the withdrawing side's men ended.
    pub withdrawing: Tally,
    /// Where the pursuer's did.
    pub pursuer: Tally,
}

impl Outcome {
    pub(crate) fn of(position: &Position, seed: u64, orders: u64) -> Self {
        let side = position.scenario().withdrawing;
        Self {
            seed,
            orders,
            checksum: position.snapshot().checksum(),
            score: position.snapshot().score,
            withdrawing: position.tally(side),
            pursuer: position.tally(side.enemy()),
        }
    }
}
