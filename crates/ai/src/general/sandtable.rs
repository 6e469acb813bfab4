//! The general's own game, in which he plays a plan a short way ahead.

use std::collections::HashMap;
use std::sync::Arc;

use skedaddle_rules::{Arm, Clock, Detail, Game, Order, Position, Scenario, Side, Snapshot};

use super::{Guesses, Plan};
use crate::gambit::Instructions;
use crate::judgment::mix;
use crate::plan::Intentions;
use crate::prospect::{Prospect, Share};
use crate::{Commander, Gambit, Judgment, Role, Veteran};

/// The halves that are played after a plan's own.
const HORIZON: u16 = 3;

#[derive(Default)]
pub struct Sandtable {
    game: Option<Game>,
    guesses: Guesses,
    /// The battle as he knows it, in which his plans are made.
    known: Option<Arc<Scenario>>,
    players: [Veteran; 2],
    /// His own staff as the half begins: its seed, and what it remembers.
    staff: (u64, Intentions),
    prospect: Prospect,
    /// The orders of this half's trials.
    pub effort: u64,
    /// What came of this round's trials, by their dice and how things stood after the plan's own
    /// half. Many plans turn out to play that half alike.
    scores: HashMap<(u64, Outset), i64>,
}

/// All that the rest of a trial depends on, but for its dice.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Outset {
    snapshot: Snapshot,
    intentions: Intentions,
    gambit: Gambit,
}

/// The ways in which the enemy might play, each as often as it is reckoned on.
const STYLES: [Style; 8] = {
    use Style::{Headlong, Sound, Wayward, Wily};
    [Sound, Sound, Sound, Sound, Sound, Wayward, Headlong, Wily]
};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// As a veteran would.
    Sound,
    /// Often with the second or third best.
    Wayward,
    /// Straight at the enemy, or straight for home.
    Headlong,
    /// A pursuer's cavalry rides for the road, and a rearguard stays at its post.
    Wily,
}

impl Style {
    fn instructions(self, position: &Position, side: Side) -> Instructions {
        let withdraws = side == position.scenario().withdrawing;
        let role = |unit| match (self, withdraws) {
            (Self::Headlong, true) => Some((unit, Role::Withdraw)),
            (Self::Headlong, false) => Some((unit, Role::Pursue)),
            (Self::Wily, true) => {
                position[unit].posted().then(|| (unit, Role::Hold(position[unit].hex())))
            }
            (Self::Wily, false) => {
                (position.scenario()[unit].arm == Arm::Cavalry).then_some((unit, Role::Cut))
            }
            _ => None,
        };
        Instructions {
            roles: position.on_map(side).filter_map(role).collect(),
            ..Instructions::default()
        }
    }
}

impl Sandtable {
    pub fn begin_half(&mut self, view: &Position, guesses: Guesses, own: &Veteran) {
        // Under fog each half's guesses have another enemy, and so need another game.
        if view.viewer().is_some() {
            *self = Self::default();
        }
        (self.guesses, self.known, self.effort) = (guesses, Some(view.scenario().clone()), 0);
        self.staff = (own.staff.chooser.seed, own.staff.intentions.clone());
    }

    /// Each round has new dice.
    pub fn begin_round(&mut self) {
        self.scores.clear();
    }

    /// The sum of what a plan comes to under each seed, more being better for the side that plays it.
    pub fn trials(&mut self, plan: &Plan, dice: &[u64]) -> i64 {
        let plan = self.in_the_guesses(plan);
        // A half in which no die is rolled goes the same way with any seed.
        let mut quiet = vec![None; self.guesses.positions.len()];
        let count = quiet.len() as u64;
        dice.iter().map(|&seed| self.trial(&plan, seed, &mut quiet[(seed % count) as usize])).sum()
    }

    /// The same with the numbers that its units have there.
    fn in_the_guesses(&self, plan: &Plan) -> Plan {
        let (guesses, set) = (&self.guesses, &plan.set);
        let (known, guessed) = (self.known.as_deref(), guesses.positions[0].scenario());
        let order = |order: &Order| Order::read(&order.write(known?), guessed).ok();
        let set = Instructions {
            orders: set.orders.iter().filter_map(order).collect(),
            roles: set.roles.iter().map(|&(unit, role)| (guesses.unit(unit), role)).collect(),
            hurried: set.hurried.iter().map(|&unit| guesses.unit(unit)).collect(),
            ..set.clone()
        };
        Plan { gambit: plan.gambit.renumbered(|unit| guesses.unit(unit)), set }
    }

    /// Plays the plan and a few halves more, and judges where that leads.
    fn trial(&mut self, plan: &Plan, seed: u64, quiet: &mut Option<Outset>) -> i64 {
        let start = &self.guesses.positions[(seed % self.guesses.positions.len() as u64) as usize];
        let (clock, scenario) = (start.clock(), start.scenario());
        let (own, enemy) = (clock.side as usize, clock.side.enemy() as usize);
        let game = self.game.get_or_insert_with(|| Game::from_position(start.clone(), 0));
        game.keep_events(Detail::Nothing);
        game.reseed(seed);
        let players = &mut self.players;

        let outset = quiet.clone().unwrap_or_else(|| {
            game.restore(start.snapshot());
            players[own].restart(
                self.staff.0,
                Veteran::WHIMSY,
                self.staff.1.clone(),
                plan.gambit.clone(),
                plan.set.clone(),
            );
            players[enemy].restart(
                0,
                0,
                Intentions::default(),
                Gambit::default(),
                Instructions::default(),
            );
            let rolled = play(game, players, 1, &mut self.effort);
            let outset = Outset {
                snapshot: game.position().snapshot().clone(),
                intentions: players[own].staff.intentions.without_orders(),
                gambit: plan.gambit.left_at(clock.turn + 1),
            };
            *quiet = (!rolled).then(|| outset.clone());
            outset
        });
        let rest = |(_, outset): &(u64, Outset)| {
            game.restore(&outset.snapshot);
            let style = STYLES[(mix(seed) >> 32) as usize % STYLES.len()];
            let set = style.instructions(game.position(), clock.side.enemy());
            let whimsy =
                if style == Style::Wayward { Veteran::WHIMSY * 3 } else { Veteran::WHIMSY };
            players[own].restart(
                seed,
                Veteran::WHIMSY,
                outset.intentions.clone(),
                outset.gambit.clone(),
                Instructions::default(),
            );
            players[enemy].restart(!seed, whimsy, Intentions::default(), Gambit::default(), set);
            // His way of playing is for his next half. After that he comes to his senses.
            play(game, players, 1, &mut self.effort);
            players[enemy].set = Instructions::default();
            play(game, players, HORIZON - 1, &mut self.effort);
            self.effort += game.position().on_map(clock.side).count() as u64 / 2 + 2;
            let intentions = &players[scenario.withdrawing as usize].staff.intentions;
            // A unit that is away is worth a little more than one that will surely get away.
            let table = &scenario.rules.score;
            let to_gain = (i64::from(table.good_order) - i64::from(table.left_behind)).max(0);
            let mut doubt = 0;
            let discount = |share: Share| {
                let hope = share.hope * i64::from(share.seen.0);
                doubt += hope - hope.min(share.points * to_gain / 100) * 99 / 100;
            };
            self.prospect.score(Judgment::built_in(), game.position(), intentions, discount) - doubt
        };
        let score = *self.scores.entry((seed, outset)).or_insert_with_key(rest);
        if clock.side == scenario.withdrawing { score } else { -score }
    }
}

/// Plays so many halves, counts the orders, and says whether any die was rolled.
fn play(game: &mut Game, players: &mut [Veteran; 2], halves: u16, effort: &mut u64) -> bool {
    let mut rolled = false;
    for _ in 0..halves {
        let half: Clock = game.position().clock();
        // A unit that is given no order is still thought about.
        *effort += game.position().on_map(half.side).count() as u64 / 2;
        while let Some(side) = game.position().to_act().filter(|_| game.position().clock() == half)
            && game.apply(&players[side as usize].order(game.view())).is_ok()
        {
            *effort += 1;
            rolled |= game.rolled();
        }
    }
    rolled
}
