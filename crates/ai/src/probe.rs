//! Probing a battle for tricks: short openings that do better than the veteran's own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Position, Scenario, Score, Side, counted};

use crate::Gambit;
use crate::gambit::{Search, Trials};

/// The orders that may be played for each side, and the least and the most games.
const ORDERS: u64 = 4_000_000;
const GAMES: (u64, u64) = (300, 30_000);
/// The tricks that are confirmed for each side, and the part of its games that goes on that.
const TRICKS: usize = 3;
const CONFIRMING: u64 = 8;
/// From so many games up, two standard errors are at least Student's 95% margin.
const FEWEST_CONFIRMING: u64 = 62;
/// The search has seeds far from those that confirm it, which count from 1 as `sim`'s do.
const SEARCH_SEED: u64 = 0x7072_6f62_0000_0000;
/// A trick that gains more points than this, or a greater share of the games, is worth a designer's
/// notice. Where scores vary little, a point or two decides most games.
const NOTABLE_GAIN: f64 = 3.0;
const NOTABLE_WINS: f64 = 0.2;

/// What a probe found.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Probe<G = Gambit> {
    /// Best first. Each side has its best, whether or not that gains anything.
    pub tricks: Vec<Trick<G>>,
    /// The games that confirmed each, which have the seeds from 1 up.
    pub confirming: u64,
    /// All that it played.
    pub games: u64,
}

/// An opening, and what it did on seeds that had no part in finding it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Trick<G = Gambit> {
    /// Whose it is.
    pub side: Side,
    /// What is done.
    pub gambit: G,
    /// The mean points by which it betters the veteran's own play, seed for seed.
    pub gain: f64,
    /// Half the width of that mean's 95% interval.
    pub margin: f64,
    /// The share of games that its side wins with it.
    pub wins: f64,
    /// The same without it.
    pub plain_wins: f64,
    /// The game whose score with it is most usual.
    pub seed: u64,
}

impl Probe {
    /// Searches for each of some sides, on the threads of the pool that it is called in. `effort`
    /// is in per cent of the usual, and `progress` is told the per cent that is done. Once `stop`
    /// is set, it soon returns with nothing.
    pub fn of(
        scenario: &Arc<Scenario>,
        sides: &[Side],
        effort: u64,
        stop: &AtomicBool,
        mut progress: impl FnMut(u64),
    ) -> Self {
        let start = Position::opening(scenario.clone());
        let length = Trials::new(&start, stop, &mut drop).length().max(1);
        let allowed = ((ORDERS / length).min(GAMES.1) * effort / 100).max(GAMES.0);
        let confirming = (allowed / CONFIRMING / (TRICKS as u64 + 1)).max(FEWEST_CONFIRMING);
        let mut games = 0;
        let mut count = |more| {
            games += more;
            progress((games * 100 / (allowed * sides.len() as u64)).min(99));
        };
        let mut trials = Trials::new(&start, stop, &mut count);
        let mut tricks = Vec::new();
        for &side in sides {
            let search =
                Search { side, games: allowed - allowed / CONFIRMING, first_seed: SEARCH_SEED };
            let mut unlike: Vec<Gambit> = Vec::new();
            for gambit in search.run(&start, &mut trials) {
                if unlike.len() < TRICKS && !unlike.iter().any(|other| other.overlaps(&gambit)) {
                    unlike.push(gambit);
                }
            }
            let none = Gambit::default();
            let all: Vec<&Gambit> = unlike.iter().chain([&none]).collect();
            let scores = trials.scores(side, &all, 1..confirming + 1);
            tricks.extend(Trick::confirm(side, side == scenario.withdrawing, unlike, scores));
        }
        if stop.load(Ordering::Relaxed) {
            return Self::default();
        }
        tricks.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        Self { tricks, confirming, games }
    }
}

impl<G> Probe<G> {
    /// The same with each opening put in another way.
    pub fn map<H>(self, change: impl Fn(G) -> H) -> Probe<H> {
        let tricks = self.tricks.into_iter().map(|trick| {
            let Trick { side, gambit, gain, margin, wins, plain_wins, seed } = trick;
            Trick { side, gambit: change(gambit), gain, margin, wins, plain_wins, seed }
        });
        Probe { tricks: tricks.collect(), confirming: self.confirming, games: self.games }
    }

    /// What a designer should make of it, in a sentence.
    pub fn verdict(&self) -> String {
        let gains = format!(
            "over {NOTABLE_GAIN} points of score, or {:.0}% of the games, on the veteran's own play",
            NOTABLE_WINS * 100.0
        );
        match self.tricks.iter().filter(|trick| trick.is_notable()).count() as u32 {
            0 => format!("No opening was found that gains {gains}."),
            count => format!(
                "{} {gains}, so games between veterans may misjudge its balance.",
                counted(count, "opening") + if count == 1 { " gains" } else { " gain" },
            ),
        }
    }
}

impl<G> Trick<G> {
    /// Whether chance could well have given its gain.
    pub fn is_noise(&self) -> bool {
        self.gain <= self.margin
    }

    fn is_notable(&self) -> bool {
        !self.is_noise() && (self.gain > NOTABLE_GAIN || self.wins - self.plain_wins > NOTABLE_WINS)
    }

    /// Its gain and its wins, in a sentence.
    pub fn summary(&self) -> String {
        let Self { side, margin, .. } = self;
        // Adding nought takes the sign off a nought.
        let gain = (self.gain * 10.0).round() / 10.0 + 0.0;
        let [wins, plain] =
            [self.wins, self.plain_wins].map(|share| (share * 100.0).round() as u32);
        if self.is_noise() {
            format!(
                "The best {side} opening does no better than the veteran: {gain:+.1} ± {margin:.1} points."
            )
        } else if wins == plain {
            format!("The {side} side gains {gain:.1} ± {margin:.1} points, but wins no more often.")
        } else {
            format!(
                "The {side} side gains {gain:.1} ± {margin:.1} points, and wins {wins}% of games in place of {plain}%."
            )
        }
    }

    /// Those of some openings that gain, or else the best of them. `scores` has the games of each on
    /// the seeds from 1 up, and last those with no opening.
    pub fn confirm(
        side: Side,
        withdraws: bool,
        gambits: Vec<G>,
        mut scores: Vec<Vec<Score>>,
    ) -> Vec<Self> {
        let plain = scores.pop().unwrap_or_default();
        let count = plain.len() as f64;
        let wins = |scores: &[Score]| {
            scores.iter().filter(|score| score.winner == Some(side)).count() as f64 / count
        };
        let trick = |(gambit, scores): (G, Vec<Score>)| {
            let gain = |(with, without): (&Score, &Score)| {
                f64::from(with.total() - without.total()) * if withdraws { 1.0 } else { -1.0 }
            };
            let gains = scores.iter().zip(&plain).map(gain);
            let gain = gains.clone().sum::<f64>() / count;
            let variance = gains.map(|each| (each - gain).powi(2)).sum::<f64>() / (count - 1.0);
            let mut ranked: Vec<_> = scores.iter().map(Score::total).zip(1..).collect();
            let seed = ranked.select_nth_unstable(scores.len() / 2).1.1;
            let margin = 2.0 * (variance / count).sqrt();
            Trick {
                side,
                gambit,
                gain,
                margin,
                wins: wins(&scores),
                plain_wins: wins(&plain),
                seed,
            }
        };
        let mut tricks: Vec<Self> = gambits.into_iter().zip(scores).map(trick).collect();
        tricks.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        let mut place = 0;
        tricks.retain(|trick| {
            place += 1;
            place == 1 || !trick.is_noise()
        });
        tricks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trick(gain: f64, wins: f64) -> Trick {
        let (side, gambit) = (Side::Union, Gambit::default());
        Trick { side, gambit, gain, margin: 1.0, wins, plain_wins: 0.4, seed: 1 }
    }

    #[test]
    fn a_small_gain_that_turns_many_games_is_no_all_clear() {
        let verdict = |trick| Probe { tricks: vec![trick], ..Probe::default() }.verdict();
        assert!(verdict(trick(2.7, 0.5)).starts_with("No opening"));
        assert!(verdict(trick(2.7, 0.63)).starts_with("1 opening gains"));
        assert!(verdict(trick(3.5, 0.4)).starts_with("1 opening gains"));
        assert!(verdict(trick(0.9, 0.63)).starts_with("No opening"));
    }

    #[test]
    fn a_summary_does_not_make_much_of_nothing() {
        assert!(trick(-0.01, 0.4).summary().contains(" +0.0 "));
        assert!(trick(1.5, 0.4).summary().ends_with("wins no more often."));
    }
}
