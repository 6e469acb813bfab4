//! Games between veterans in which one side opens with a gambit, played only for their scores.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use skedaddle_rules::{Detail, Game, Position, Score, Side};

use super::Gambit;
use crate::{Commander, Veteran, own_seed, play_out};

/// The games between one word of progress and the next, for each thread.
const BATCH: usize = 64;

/// They are played on the threads of the pool that they are called in, and come out the same on any.
pub struct Trials<'a> {
    start: &'a Position,
    /// Making a game costs more than playing a small one.
    spare: Mutex<Vec<Game>>,
    /// Once it is set, games are no longer played, and score nothing.
    stop: &'a AtomicBool,
    /// Is told how many more games have been played.
    progress: &'a mut dyn FnMut(u64),
}

impl Gambit {
    /// The two commanders that `sim` has for a seed, when one side opens with it.
    pub fn against_a_veteran(&self, side: Side, seed: u64) -> [Box<dyn Commander>; 2] {
        Side::BOTH.map(|own| -> Box<dyn Commander> {
            let veteran = Veteran::new(own_seed(seed, own));
            Box::new(if own == side { veteran.with(self.clone()) } else { veteran })
        })
    }
}

impl<'a> Trials<'a> {
    pub fn new(
        start: &'a Position,
        stop: &'a AtomicBool,
        progress: &'a mut dyn FnMut(u64),
    ) -> Self {
        Self { start, spare: Mutex::default(), stop, progress }
    }

    /// The orders in a usual game.
    pub fn length(&self) -> u64 {
        let games = 0..2;
        let orders = games
            .clone()
            .map(|seed| play(self.start, &self.spare, Side::Union, &Gambit::default(), seed).1);
        orders.sum::<u64>() / games.end
    }

    /// A score in thousandths, more being better for a side.
    pub fn gain(&self, side: Side, score: &Score) -> i64 {
        score.total().thousandths() * if side == self.start.scenario().withdrawing { 1 } else { -1 }
    }

    /// For each gambit, the end of the game that `sim` would play with each seed.
    pub fn scores(
        &mut self,
        side: Side,
        gambits: &[&Gambit],
        seeds: Range<u64>,
    ) -> Vec<Vec<Score>> {
        let games =
            gambits.iter().flat_map(|&gambit| seeds.clone().map(move |seed| (gambit, seed)));
        let mut scores = Vec::new();
        let (start, spare, stop) = (self.start, &self.spare, self.stop);
        let score = |&(gambit, seed): &(&Gambit, u64)| {
            let is_wanted = !stop.load(Ordering::Relaxed);
            if is_wanted { play(start, spare, side, gambit, seed).0 } else { Score::default() }
        };
        for batch in games.collect::<Vec<_>>().chunks(BATCH * rayon::current_num_threads()) {
            scores.par_extend(batch.par_iter().map(score));
            (self.progress)(batch.len() as u64);
        }
        scores.chunks(seeds.count().max(1)).map(Vec::from).collect()
    }
}

fn play(
    start: &Position,
    spare: &Mutex<Vec<Game>>,
    side: Side,
    gambit: &Gambit,
    seed: u64,
) -> (Score, u64) {
    let spare = || spare.lock().unwrap_or_else(PoisonError::into_inner);
    let kept = spare().pop();
    let mut game = kept.unwrap_or_else(|| Game::from_position(start.clone(), 0));
    game.keep_events(Detail::Nothing);
    game.restore(start.snapshot());
    game.reseed(seed);
    let mut orders = 0;
    play_out(&mut game, gambit.against_a_veteran(side, seed), |_| orders += 1);
    let score = game.position().snapshot().score;
    spare().push(game);
    (score, orders)
}
