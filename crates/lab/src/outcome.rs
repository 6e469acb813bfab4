//! What one game came to.

use serde::Serialize;
use skedaddle_rules::{Decimal, Men, Position, Score, Side, Tally};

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

#[derive(Serialize)]
struct Row {
    seed: u64,
    winner: Option<Side>,
    score: Decimal,
    saved_with_equipment: Men,
    saved_without_equipment: Men,
    saved_as_stragglers: Men,
    captured: Men,
    killed_and_wounded: Men,
    left_behind: Men,
    pursuer_lost: Men,
}

impl Outcome {
    /// Its figures as one flat row of a table, in men.
    pub fn row(&self) -> impl Serialize + use<> {
        Row {
            seed: self.seed,
            winner: self.score.winner,
            score: self.score.total(),
            saved_with_equipment: self.withdrawing.with_equipment,
            saved_without_equipment: self.withdrawing.without_equipment,
            saved_as_stragglers: self.withdrawing.stragglers,
            captured: self.withdrawing.captured,
            killed_and_wounded: self.withdrawing.fallen,
            left_behind: self.withdrawing.in_play,
            pursuer_lost: self.pursuer.lost(),
        }
    }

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
