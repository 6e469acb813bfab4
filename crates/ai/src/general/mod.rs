//! The commander that looks ahead. It varies the veteran's plan, plays each variant out through
//! the real rules with dice of its own, and keeps the best.
//!
//! Its effort is counted in orders played, never in time, so its games repeat exactly.

mod evaluation;
mod guess;
mod sandtable;
mod variation;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{Order, Position, UnitId};

use crate::doctrine::Doctrine;
use crate::{Commander, Role, Veteran};
pub(crate) use guess::Guesses;
use sandtable::Sandtable;

/// The orders that it may play out in a half, for each of its units, and at most.
const EFFORT_A_UNIT: u64 = 900;
const MOST_EFFORT: u64 = 30_000;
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
    sandtable: Sandtable,
}

impl Commander for General {
    fn order(&mut self, position: &Position) -> Order {
        let position = &*crate::own_view(position);
        if position.decision().is_none() && self.staff.half != Some(position.clock()) {
            let plan = self.search(position);
            self.staff.follow(plan.doctrine, &plan.roles);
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
            sandtable: Sandtable::default(),
        }
    }

    /// Climbs from the veteran's plan, a tournament of variants at a time, until its effort is spent.
    fn search(&mut self, position: &Position) -> Candidate {
        let units: Vec<UnitId> = position.on_map(position.clock().side).collect();
        let budget = (EFFORT_A_UNIT * units.len() as u64).min(MOST_EFFORT);
        let mut best = Candidate::default();
        let guesses =
            Guesses::of(position, &mut self.staff.staff.situation.distances, &mut self.rng);
        self.sandtable.begin_half(position);
        while self.sandtable.effort < budget {
            let variants =
                (0..ROUNDS[0].0).map(|_| variation::vary(&best, position, &units, &mut self.rng));
            let mut field: Vec<(i64, Candidate)> =
                variants.filter(|plan| *plan != best).map(|plan| (0, plan)).collect();
            let mut last_lead = 0;
            for (size, trials) in ROUNDS {
                field.truncate(size);
                self.sandtable.begin_round();
                // Every plan meets the same dice, and each round new ones, so that none wins by luck.
                let dice: Vec<u64> = (0..trials).map(|_| self.rng.random()).collect();
                let standard = self.sandtable.trials(&guesses, &best, &dice);
                let mut leads = Vec::new();
                for (lead, plan) in &mut field {
                    let gain = if self.sandtable.effort < budget * 3 / 2 {
                        self.sandtable.trials(&guesses, plan, &dice) - standard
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
            self.sandtable.effort += 1;
        }
        best
    }
}
