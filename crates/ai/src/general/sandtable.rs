//! The general's own game, in which he plays a plan a short way ahead.

use std::collections::HashMap;

use skedaddle_rules::{Clock, Detail, Game, Position, Snapshot};

use super::{Candidate, Guesses, evaluation};
use crate::doctrine::Doctrine;
use crate::{Commander, Veteran};

/// The turns that a trial plays after the one that it is in.
const HORIZON: u16 = 1;

#[derive(Default)]
pub struct Sandtable {
    game: Option<Game>,
    players: [Veteran; 2],
    /// The orders of this half's trials. Those that he is spared playing count too.
    pub effort: u64,
    /// What came of this round's trials and in how many orders, by their dice and their position
    /// after the plan's own half. Many plans turn out to play that half alike.
    known: HashMap<(u64, Snapshot), (i64, u64)>,
}

/// A stretch of a trial.
#[derive(Clone, Copy, Default)]
struct Played {
    orders: u64,
    rolled: bool,
}

impl Sandtable {
    pub fn begin_half(&mut self, position: &Position) {
        // Under fog each half's guesses have another enemy, and so need another game.
        self.game.take_if(|_| position.viewer().is_some());
        self.effort = 0;
    }

    /// Each round has new dice.
    pub fn begin_round(&mut self) {
        self.known.clear();
    }

    /// The sum of what a plan comes to under each seed, more being better for the side that plays it.
    pub fn trials(&mut self, guesses: &Guesses, plan: &Candidate, dice: &[u64]) -> i64 {
        let roles = plan.roles.iter().map(|&(unit, role)| (guesses.unit(unit), role));
        let plan = Candidate { roles: roles.collect(), doctrine: plan.doctrine.clone() };
        let mut quiet = vec![None; guesses.positions.len()];
        let trial = |&seed: &u64| {
            let guess = (seed % guesses.positions.len() as u64) as usize;
            let position = &guesses.positions[guess];
            let sign =
                if position.clock().side == position.scenario().withdrawing { 1 } else { -1 };
            sign * self.trial(position, &plan, seed, &mut quiet[guess])
        };
        dice.iter().map(trial).sum()
    }

    /// Plays the plan, the enemy's reply and a little more, and judges where that leads. A half in
    /// which no die is rolled goes the same way with any seed, so its end is kept in `quiet`.
    fn trial(
        &mut self,
        position: &Position,
        plan: &Candidate,
        seed: u64,
        quiet: &mut Option<(Snapshot, Played)>,
    ) -> i64 {
        let (start, scenario) = (position.clock(), position.scenario());
        // With a battle to follow, ports are chosen by roles that no position shows.
        let may_skip = scenario.sequel.is_none();
        let game = self.game.get_or_insert_with(|| Game::from_position(position.clone(), 0));
        game.keep_events(Detail::Nothing);
        game.reseed(seed);
        for player in &mut self.players {
            player.half = None;
        }

        let own = start.side as usize;
        let (half, played) = quiet.clone().unwrap_or_else(|| {
            game.restore(position.snapshot());
            self.players[own].follow(plan.doctrine.clone(), &plan.roles);
            let played = play(game, &mut self.players, |clock| clock == start);
            self.players[own].follow(Doctrine::default(), &[]);
            (game.position().snapshot().clone(), played)
        });
        self.effort += played.orders;
        if may_skip && !played.rolled {
            quiet.get_or_insert_with(|| (half.clone(), played));
        }

        let key = (seed, half);
        let (score, orders) =
            self.known.get(&key).copied().filter(|_| may_skip).unwrap_or_else(|| {
                game.restore(&key.1);
                // Near the end there is no need to guess.
                let calendar = &scenario.calendar;
                let horizon = start.turn + HORIZON + u16::from(start.side != calendar.first);
                let last_turn =
                    if horizon + 1 >= calendar.turns { calendar.turns } else { horizon };
                let played = play(game, &mut self.players, |clock| clock.turn <= last_turn);
                let judge = &mut self.players[scenario.withdrawing as usize].staff.situation;
                (evaluation::final_score(game.position(), judge, start.side), played.orders)
            });
        self.known.insert(key, (score, orders));
        self.effort += orders;
        score
    }
}

/// Plays for as long as the clock passes a test.
fn play(game: &mut Game, players: &mut [Veteran; 2], goes_on: impl Fn(Clock) -> bool) -> Played {
    let mut played = Played::default();
    while let Some(side) = game.position().to_act().filter(|_| goes_on(game.position().clock())) {
        played.orders += 1;
        if game.apply(&players[side as usize].order(game.position())).is_err() {
            break;
        }
        played.rolled |= game.rolled();
    }
    played
}
