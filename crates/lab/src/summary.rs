//! Totals over a batch.

use std::hash::Hasher;

use serde::Serialize;
use skedaddle_rules::{Men, Side};

use crate::Outcome;

/// How many games each side won.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[expect(missing_docs)]
pub struct Wins {
    pub union: u64,
    pub confederate: u64,
    pub draw: u64,
}

/// Running totals over games, taken in seed order.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Summary {
    games: u64,
    orders: u64,
    digest: u64,
    wins: Wins,
    score: i64,
    /// Men summed over the games, for each of `SHARES`.
    men: [u64; SHARES.len()],
    all: u64,
}

/// The shares of the withdrawing side's starting men: each one's JSON key, its name, and its men.
const SHARES: [(&str, &str, fn(&Outcome) -> Men); 7] = [
    ("saved", "saved", |game| game.withdrawing.saved()),
    ("saved_with_equipment", "  with equipment", |game| game.withdrawing.with_equipment),
    ("saved_without_equipment", "  without equipment", |game| game.withdrawing.without_equipment),
    ("saved_as_stragglers", "  as stragglers", |game| game.withdrawing.stragglers),
    ("captured", "captured", |game| game.withdrawing.captured),
    ("killed_and_wounded", "killed and wounded", |game| game.withdrawing.fallen),
    ("left_behind", "left on the map", |game| game.withdrawing.in_play),
];

impl Summary {
    /// Counts one more game.
    pub fn add(&mut self, game: &Outcome) {
        self.games += 1;
        self.orders += game.orders;
        let mut hasher = fnv::FnvHasher::with_key(self.digest ^ self.games);
        hasher.write(&game.checksum.to_le_bytes());
        self.digest = hasher.finish();
        *match game.score.winner {
            Some(Side::Union) => &mut self.wins.union,
            Some(Side::Confederate) => &mut self.wins.confederate,
            None => &mut self.wins.draw,
        } += 1;
        self.score += game.score.total().thousandths();
        self.all += u64::from(game.withdrawing.all.0);
        for (total, (_, _, men)) in self.men.iter_mut().zip(SHARES) {
            *total += u64::from(men(game).0);
        }
    }

    /// How many games it has counted.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Who won them.
    pub fn wins(&self) -> Wins {
        self.wins
    }

    /// The withdrawing side's mean score.
    pub fn score(&self) -> f64 {
        self.score as f64 / 1000.0 / self.games.max(1) as f64
    }

    /// The mean shares of the withdrawing side's starting men, each with its name.
    pub fn shares(&self) -> impl Iterator<Item = (&'static str, f64)> {
        SHARES
            .iter()
            .zip(self.men)
            .map(|(&(_, name, _), men)| (name, men as f64 / self.all.max(1) as f64))
    }

    /// What `sim --json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        let mut json = serde_json::json!({
            "games": self.games,
            "orders": self.orders,
            "digest": format!("{:016x}", self.digest),
            "wins": self.wins,
            "score": self.score(),
        });
        for ((key, ..), (_, share)) in SHARES.iter().zip(self.shares()) {
            json[key] = share.into();
        }
        json
    }
}

/// The 95% Wilson interval for a share.
pub fn wilson(count: u64, of: u64) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (share, trials) = (count as f64 / of.max(1) as f64, of.max(1) as f64);
    let spread = Z * (share * (1.0 - share) / trials + Z * Z / (4.0 * trials * trials)).sqrt();
    [-spread, spread].map(|spread| {
        ((share + Z * Z / (2.0 * trials) + spread) / (1.0 + Z * Z / trials)).clamp(0.0, 1.0)
    })
}
