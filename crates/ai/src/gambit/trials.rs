//! Games between veterans in which one side opens with a gambit, played only for their scores.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use skedaddle_rules::{Detail, Game, Position, Score, Side};

use super::Gambit;
use crate::{Commander, Doctrine, Veteran, own_seed};

/// The games between one word of progress and the next, for each thread.
const BATCH: usize = 64;

/// They are played on the threads of the pool that they are called in, and come out the same on any.
pub struct Trials<'a> {
    start: &'a Position,
    /// Making a game costs more than playing a small one.
    spare: Mutex<Vec<Game>>,
    /// Is told how many more games have been played.
    progress: &'a mut dyn FnMut(u64),
}

impl<'a> Trials<'a> {
    pub fn new(start: &'a Position, progress: &'a mut dyn FnMut(u64)) -> Self {
        Self { start, spare: Mutex::default(), progress }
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
        let (start, spare) = (self.start, &self.spare);
        for batch in games.collect::<Vec<_>>().chunks(BATCH * rayon::current_num_threads()) {
            scores.par_extend(
                batch.par_iter().map(|&(gambit, seed)| play(start, spare, side, gambit, seed).0),
            );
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
    let mut commanders = Side::BOTH.map(|own| {
        let veteran = Veteran::new(&Doctrine::default(), own_seed(seed, own));
        if own == side { veteran.with(gambit.clone()) } else { veteran }
    });
    let mut orders = 0;
    while let Some(side) = game.position().to_act()
        && game.apply(&commanders[side as usize].order(game.view())).is_ok()
    {
        orders += 1;
    }
    let score = game.position().snapshot().score;
    spare().push(game);
    (score, orders)
}
