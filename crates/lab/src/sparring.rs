//! Games that are played only for their scores, to fit doctrines by.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use skedaddle_ai::{Commander, Doctrine, Skill, Tuning, Veteran};
use skedaddle_rules::{Decimal, Detail, Game, Scenario, Side, Snapshot};

/// The pairs of games played on one battle at a time, since setting it up costs about a game.
const PAIRS: u64 = 4;

/// A battle, and any side of it that is not a veteran's.
#[derive(Clone)]
pub struct Match {
    /// The battle.
    pub scenario: Arc<Scenario>,
    /// By side.
    pub others: [Option<Skill>; 2],
}

/// How long and how hard a doctrine is fitted.
#[derive(Clone, Copy)]
pub struct Regimen {
    /// The number of its first match, from which the dice follow.
    pub first_seed: u64,
    /// How often the weights move.
    pub rounds: u64,
    /// Each is eight games.
    pub matches_a_round: u64,
    /// In hundredths of a step, as [`Tuning::learn`] has it. It falls towards the end.
    pub pace: i64,
}

impl Regimen {
    /// Fits both sides at once, on the threads of the pool that it is called in. `matches` gives
    /// one for each number, and `progress` is shown each round's doctrine.
    pub fn fit(
        &self,
        start: &Doctrine,
        matches: impl Fn(u64) -> Match + Sync,
        stop: &AtomicBool,
        mut progress: impl FnMut(u64, &Doctrine),
    ) -> Doctrine {
        let mut tuning = Tuning::new(start);
        for round in (0..self.rounds).take_while(|_| !stop.load(Ordering::Relaxed)) {
            let first = self.first_seed + round * self.matches_a_round;
            let spar = |number: u64| {
                let mut bout = Bout::new(matches(number));
                let pair = |seed| {
                    let veterans = |doctrine: Doctrine| {
                        bout.score(seed, |own| Veteran::strict(doctrine.clone(), own))
                    };
                    let [more, less] = tuning.pair(seed).map(veterans);
                    (seed, more - less)
                };
                (number * PAIRS..(number + 1) * PAIRS).map(pair).collect::<Vec<_>>()
            };
            let pairs: Vec<_> =
                (first..first + self.matches_a_round).into_par_iter().flat_map_iter(spar).collect();
            let left = ((self.rounds - round) * 150 / self.rounds).clamp(20, 100);
            tuning.learn(&pairs, self.pace * left as i64 / 100);
            progress(round + 1, &tuning.doctrine());
        }
        tuning.doctrine()
    }
}

/// A match that is set up to be played again and again.
pub struct Bout {
    game: Game,
    opening: Snapshot,
    others: [Option<Skill>; 2],
}

impl Bout {
    pub fn new(Match { scenario, others }: Match) -> Self {
        let opening = Snapshot::opening(&scenario);
        let mut game = Game::new(scenario, 0);
        game.keep_events(Detail::Nothing);
        Self { game, opening, others }
    }

    pub fn score(&mut self, seed: u64, veteran: impl Fn(u64) -> Veteran) -> Decimal {
        let mut commanders = Side::BOTH.map(|side| -> Box<dyn Commander> {
            let own = skedaddle_ai::own_seed(seed, side);
            self.others[side as usize]
                .map_or_else(|| Box::new(veteran(own)) as _, |skill| skill.commander(own))
        });
        self.game.restore(&self.opening);
        self.game.reseed(seed);
        skedaddle_ai::play_out(&mut self.game, &mut commanders)
    }
}
