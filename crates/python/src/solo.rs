//! One side of a battle, against a built-in commander.

use std::sync::{Mutex, PoisonError};

use skedaddle_ai::{Commander, Skill, own_seed};
use skedaddle_files::Record;
use skedaddle_rules::Side;

use crate::actions::{Action, Keyword};
use crate::battle::Battle;
use crate::partial_order::END;

pub struct Solo {
    pub battle: Battle,
    pub side: Side,
    skill: Skill,
    /// Python may share an object between threads.
    opponent: Mutex<Box<dyn Commander>>,
    /// Whether a step has told the agent that the game is over. It can end before his first.
    pub has_ended: bool,
}

impl Solo {
    /// The opponent has yet to move: see [`reset`](Self::reset).
    pub fn new(battle: Battle, side: Side, skill: Skill, seed: u64) -> Self {
        let opponent = Mutex::new(skill.commander(own_seed(seed, side.enemy())));
        Self { battle, side, skill, opponent, has_ended: false }
    }

    pub fn reset(&mut self, seed: u64) {
        self.battle.reset(seed);
        self.opponent = Mutex::new(self.skill.commander(own_seed(seed, self.side.enemy())));
        self.has_ended = false;
        self.let_opponent_play();
    }

    /// The copy's opponent plans afresh.
    pub fn fork(&self, seed: u64) -> Self {
        Self {
            has_ended: self.has_ended,
            ..Self::new(self.battle.fork(seed), self.side, self.skill, seed)
        }
    }

    fn let_opponent_play(&mut self) {
        let opponent = self.opponent.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.battle.hand_to(self.side.enemy(), opponent.as_mut());
    }

    pub fn observe(&self, observation: &mut [f32], mask: &mut [i8]) {
        self.battle.observe(self.side, observation, mask);
        self.mask(mask);
    }

    /// A finished game allows `end`, since whatever samples from a mask needs something in it.
    pub fn mask(&self, mask: &mut [i8]) {
        self.battle.mask(self.side, mask);
        mask[Keyword::End as usize] |= i8::from(self.battle.to_act().is_none());
    }

    pub fn check(&self, number: i64) -> Result<Action, String> {
        let is_end =
            self.battle.to_act().is_none() && !self.has_ended && number == Keyword::End as i64;
        if is_end { Ok(END) } else { self.battle.check(number) }
    }

    /// Takes an action that has passed the [`check`](Self::check), and gives the reward.
    pub fn take(&mut self, action: Action) -> f64 {
        if self.battle.to_act().is_some() {
            self.battle.take(action);
            self.let_opponent_play();
        }
        self.has_ended = self.battle.to_act().is_none();
        self.battle.pay(self.side)
    }

    pub fn record(&self) -> Record {
        self.battle.record(Some((self.side.enemy(), self.skill.to_string())))
    }
}
