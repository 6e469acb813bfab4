//! What each of a side's halves cost it, with luck set apart from judgment.

mod comparison;
mod halves;
mod output;

use std::ops::{ControlFlow, Range};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_ai::{Dice, general};
use skedaddle_files::Record;
use skedaddle_rules::{Position, Side, UnitId};

use crate::Plan;
use comparison::Comparison;
use halves::Account;

/// How closely a half is looked at.
struct Look {
    /// The general's, in per cent.
    effort: u64,
    /// The counters times turns that may be played through for each way, and the most games.
    budget: u64,
    most_games: u64,
    first_seed: u64,
}

/// Every half has the first. The worst have the second, on other dice, so that none is blamed by chance.
const GLANCE: Look = Look { effort: 20, budget: 14_000, most_games: 42, first_seed: 0 };
const STUDY: Look = Look { effort: 100, budget: 70_000, most_games: 210, first_seed: 700 };
const STUDIED: usize = 6;
/// How many glances a study is worth, for telling progress.
const STUDY_WORK: usize = 3;
/// The halves that are played on to judge a roll. It tells sooner than a plan does.
const LUCK_HORIZON: u16 = 3;
const LUCK_GAMES: u64 = 35;
/// A cost is believed if it is this many times its standard error, and at least so many points.
const SURE: f64 = 1.65;
const LEAST: f64 = 0.25;

/// One side's play in a game.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Review {
    /// Whose.
    pub side: Side,
    /// Costliest first.
    pub halves: Vec<Half>,
}

/// One half, and how it might have been played.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Half {
    /// Its turn.
    pub turn: u16,
    /// The entries of the whole record that lead up to it.
    pub start: usize,
    /// The points by which the general's orders do better, over many rolls of the dice.
    pub cost: f64,
    /// The points that the dice gave the side, or took, in it and in the enemy's reply.
    pub luck: f64,
    /// The orders that were given.
    pub done: Plan,
    /// The general's.
    pub better: Plan,
    /// The same in the strict form.
    pub orders: Vec<String>,
    /// Where the two most differ, as sentences, each with its units.
    pub advice: Vec<(Vec<UnitId>, String)>,
    /// What comes of the difference.
    pub reason: Option<String>,
}

impl Review {
    /// The halves that a player is shown.
    pub const LESSONS: usize = 3;

    /// Under fog it goes by what the side knew at each moment. `progress` hears the per cent done,
    /// and there is no review if that breaks.
    pub fn of(
        record: &Record,
        side: Side,
        mut progress: impl FnMut(usize) -> ControlFlow<()>,
    ) -> Option<Self> {
        let account = Account::new(record, side);
        let all = account.halves();
        let has_army =
            |entries: &Range<usize>| account.view(entries.start).on_map(side).next().is_some();
        let own: Vec<usize> =
            (0..all.len()).filter(|&half| all[half].0 == side && has_army(&all[half].1)).collect();
        let work = own.len() + own.len().min(STUDIED) * STUDY_WORK;
        let (threads, mut done) = (rayon::current_num_threads(), 0);
        let mut advance = |more: usize| {
            done += more;
            progress(done * 100 / work).continue_value()
        };

        let mut judged: Vec<(f64, Range<usize>, Half)> = Vec::new();
        for batch in own.chunks(threads) {
            judged.par_extend(batch.par_iter().map(|&number| {
                let (gain, mut half) = judge(&account, all[number].1.clone(), &GLANCE);
                // The enemy may have had the first half of all, which is no reply.
                let first = if number == own[0] { 0 } else { number };
                let rolls = all.iter().take(number + 2).skip(first);
                half.luck = tenths(rolls.map(|(_, entries)| luck(&account, side, entries)).sum());
                (gain, all[number].1.clone(), half)
            }));
            advance(batch.len())?;
        }
        judged.sort_by(|a, b| b.0.total_cmp(&a.0));
        for batch in judged[..own.len().min(STUDIED)].chunks_mut(threads) {
            batch.par_iter_mut().for_each(|(_, entries, half)| {
                *half = Half { luck: half.luck, ..judge(&account, entries.clone(), &STUDY).1 };
            });
            advance(batch.len() * STUDY_WORK)?;
        }
        let mut halves: Vec<Half> = judged.into_iter().map(|(.., half)| half).collect();
        halves.sort_by(|a, b| b.cost.total_cmp(&a.cost).then(a.turn.cmp(&b.turn)));
        Some(Self { side, halves })
    }

    /// The costliest halves, as far as they cost anything.
    pub fn lessons(&self) -> &[Half] {
        let costly = self.halves.iter().take(Self::LESSONS).take_while(|half| half.cost > 0.0);
        &self.halves[..costly.count()]
    }
}

/// A half, with what the general gains in it whether or not that is to be believed.
fn judge(account: &Account, entries: Range<usize>, look: &Look) -> (f64, Half) {
    let view = &account.view(entries.start);
    let (side, start) = (view.clock().side, account.in_truth(entries.start));
    let (better, done) = (Plan::of_commander(view, general(0, look.effort)), account.plan(entries));
    let turns = view.scenario().calendar.turns + 1 - view.clock().turn;
    let games = (look.budget / (counters(view, side) * u64::from(turns))).clamp(4, look.most_games);
    let ways = [(&better, Dice::Fresh), (&done, Dice::Fresh)];
    let trial = Comparison::of(view, side, ways, look.first_seed..look.first_seed + games, None);

    let is_costly = trial.gain > (trial.error * SURE).max(LEAST);
    let advice = better.rather_than(&done, view, trial.key_unit(view, side));
    let half = Half {
        turn: view.clock().turn,
        start,
        cost: if is_costly { tenths(trial.gain) } else { 0.0 },
        luck: 0.0,
        advice: if is_costly { advice } else { Vec::new() },
        reason: trial.reason(view, side).filter(|_| is_costly),
        orders: better.lines(view),
        done,
        better,
    };
    (trial.gain, half)
}

/// What a half's dice were worth to a side: the same orders with them, and with others.
fn luck(account: &Account, side: Side, entries: &Range<usize>) -> f64 {
    let Some(first) = account.first_roll(entries.clone()) else { return 0.0 };
    let (view, plan) = (account.view(first), account.plan(first..entries.end));
    let games = (GLANCE.budget / (counters(&view, side) * 4)).clamp(4, LUCK_GAMES);
    let ways = [(&plan, Dice::AsTheyFell), (&plan, Dice::Fresh)];
    Comparison::of(&view, side, ways, 0..games, Some(LUCK_HORIZON)).gain
}

/// The size of a battle, by a side's own army: how many enemies are hidden is not to be told.
fn counters(view: &Position, side: Side) -> u64 {
    let own = view.scenario().army(side).count() as u64;
    (own * if view.viewer().is_some() { 4 } else { 2 }).max(1)
}

fn tenths(points: f64) -> f64 {
    // Adding nothing turns a negative zero into a plain one.
    (points * 10.0).round() / 10.0 + 0.0
}
