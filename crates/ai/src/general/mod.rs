//! The commander that looks ahead. It varies the veteran's plan, plays each variant out through
//! the real rules with dice of its own, and keeps the best.
//!
//! Its effort is counted in orders played, never in time, so its games repeat exactly.

mod evaluation;
mod guess;
mod variation;

use std::collections::HashMap;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{Detail, Game, Order, Position, Side, Snapshot, UnitId};

use crate::doctrine::Doctrine;
use crate::{Commander, Role, Veteran};
pub(crate) use guess::Guesses;

/// The orders that it may play out in a half, for each of its units, and at most.
const EFFORT_A_UNIT: u64 = 900;
const MOST_EFFORT: u64 = 30_000;
/// The turns that a trial plays after the one that it is in.
const HORIZON: u16 = 1;
/// Each round's field, and the trials that each of the field gets. Weak plans drop out early.
const ROUNDS: [(usize, u32); 3] = [(20, 2), (6, 6), (2, 14)];

/// The least gain in a trial, in thousandths of a point, for which it leaves the plan that it has.
/// With none, it would make any aimless march that the dice happened to favour.
const MARGIN: i64 = 60;

/// A way to play one half: a doctrine, and the roles that differ from what it would give.
#[derive(Debug, Clone, Default, PartialEq)]
struct Candidate {
    doctrine: Doctrine,
    roles: Vec<(UnitId, Role)>,
}

pub struct General {
    rng: Xoshiro256PlusPlus,
    /// Carries out the chosen plan.
    staff: Veteran,
    /// The game in which plans are tried, and who plays each side there.
    sandtable: Option<Game>,
    players: [Veteran; 2],
    effort: u64,
    /// What came of this round's trials, and for what effort, by their dice and their position after
    /// the first half. Many variants turn out to play that half alike.
    known: HashMap<(u64, Snapshot), (i64, u64)>,
}

impl Commander for General {
    fn order(&mut self, position: &Position) -> Order {
        let position = &*crate::own_view(position);
        if position.decision().is_none() && self.staff.half != Some(position.clock()) {
            let plan = self.search(position);
            self.staff.staff.situation.doctrine = plan.doctrine;
            self.staff.fixed = plan.roles;
        }
        self.staff.order(position)
    }

    fn new_roles(&mut self) -> Vec<(UnitId, Role)> {
        self.staff.new_roles()
    }
}

impl General {
    pub fn new(own_seed: u64) -> Self {
        Self {
            rng: Xoshiro256PlusPlus::seed_from_u64(own_seed),
            staff: Veteran::default(),
            sandtable: None,
            players: Default::default(),
            effort: 0,
            known: HashMap::new(),
        }
    }

    /// Climbs from the veteran's plan, a tournament of variants at a time, until its effort is spent.
    fn search(&mut self, position: &Position) -> Candidate {
        let units: Vec<UnitId> = position.on_map(position.clock().side).collect();
        let budget = (EFFORT_A_UNIT * units.len() as u64).min(MOST_EFFORT);
        let mut best = Candidate::default();
        let guesses =
            Guesses::of(position, &mut self.staff.staff.situation.distances, &mut self.rng);
        // Each half's guesses are at a different enemy.
        self.sandtable.take_if(|_| position.viewer().is_some());
        self.effort = 0;
        while self.effort < budget {
            let variants =
                (0..ROUNDS[0].0).map(|_| variation::vary(&best, position, &units, &mut self.rng));
            let mut field: Vec<(i64, Candidate)> =
                variants.filter(|plan| *plan != best).map(|plan| (0, plan)).collect();
            let mut last_lead = 0;
            for (size, trials) in ROUNDS {
                field.truncate(size);
                self.known.clear();
                // Every plan meets the same dice, and each round new ones, so that none wins by luck.
                let dice: Vec<u64> = (0..trials).map(|_| self.rng.random()).collect();
                let standard = self.trials(&guesses, &best, &dice);
                let mut leads = Vec::new();
                for (lead, plan) in &mut field {
                    let gain = if self.effort < budget * 3 / 2 {
                        self.trials(&guesses, plan, &dice) - standard
                    } else {
                        0
                    };
                    *lead += gain;
                    leads.push((*lead, gain));
                }
                last_lead = leads.into_iter().max().map_or(0, |(_, gain)| gain);
                field.sort_by_key(|(lead, plan)| (-lead, plan.roles.len()));
            }
            if let Some((_, plan)) = field
                .into_iter()
                .next()
                .filter(|&(lead, _)| lead > 0 && last_lead > MARGIN * i64::from(ROUNDS[2].1))
            {
                best = plan;
            }
            self.effort += 1;
        }
        best
    }

    /// The sum of what a plan comes to under each seed, more being better for the side that plays it.
    fn trials(&mut self, guesses: &Guesses, plan: &Candidate, dice: &[u64]) -> i64 {
        let roles = plan.roles.iter().map(|&(unit, role)| (guesses.unit(unit), role));
        let plan = Candidate { roles: roles.collect(), doctrine: plan.doctrine.clone() };
        let trial = |&seed: &u64| {
            let position = &guesses.positions[(seed % guesses.positions.len() as u64) as usize];
            let sign =
                if position.clock().side == position.scenario().withdrawing { 1 } else { -1 };
            sign * self.trial(position, &plan, seed)
        };
        dice.iter().map(trial).sum()
    }

    /// Plays the plan, the enemy's reply and a little more, and judges where that leads.
    fn trial(&mut self, position: &Position, plan: &Candidate, seed: u64) -> i64 {
        let game = self.sandtable.get_or_insert_with(|| Game::from_position(position.clone(), 0));
        game.keep_events(Detail::Nothing);
        game.restore(position.snapshot());
        game.reseed(seed);
        let start = position.clock();
        let calendar = &position.scenario().calendar;
        for side in Side::BOTH {
            let player = &mut self.players[side as usize];
            player.half = None;
            player.staff.situation.doctrine =
                if side == start.side { plan.doctrine.clone() } else { Doctrine::default() };
            player.fixed.clear();
        }
        self.players[start.side as usize].fixed.extend(&plan.roles);
        // Near the end there is no need to guess.
        let horizon = start.turn + HORIZON + u16::from(start.side != calendar.first);
        let last_turn = if horizon + 1 >= calendar.turns { calendar.turns } else { horizon };
        let mut parted = None;
        while let Some(side) =
            game.position().to_act().filter(|_| game.position().clock().turn <= last_turn)
        {
            // With a battle to follow, the ports are chosen by roles that the position does not show.
            if parted.is_none()
                && game.position().clock() != start
                && position.scenario().sequel.is_none()
            {
                let key = (seed, game.position().snapshot().clone());
                if let Some(&(score, effort)) = self.known.get(&key) {
                    self.effort += effort;
                    return score;
                }
                parted = Some((key, self.effort));
            }
            let player = &mut self.players[side as usize];
            if game.position().clock() != start && player.half == Some(start) {
                player.staff.situation.doctrine = Doctrine::default();
                player.fixed = Vec::new();
            }
            self.effort += 1;
            if game.apply(&player.order(game.position())).is_err() {
                break;
            }
        }
        let judge = &mut self.players[position.scenario().withdrawing as usize].staff.situation;
        let score = evaluation::final_score(game.position(), judge, start.side);
        self.known.extend(parted.map(|(key, before)| (key, (score, self.effort - before))));
        score
    }
}
