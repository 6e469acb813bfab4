//! The commander that looks ahead. He varies the veteran's half, plays each variant out through
//! the real rules with dice of his own, and keeps the best.
//!
//! His effort is counted in orders played, never in time, so his games repeat exactly.

mod guess;
mod sandtable;
mod variation;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{Order, Position, UnitId};

use crate::gambit::Instructions;
use crate::{Commander, Gambit, Role, Veteran};
pub(crate) use guess::Guesses;
use sandtable::Sandtable;
use variation::Variations;

/// The orders that he may play out in a half, for each of his units, and at most.
const EFFORT_A_UNIT: u64 = 4000;
const MOST_EFFORT: u64 = 60_000;
/// For each round of a tournament, the plans that are in it and the trials of each.
const ROUNDS: [(usize, u32); 3] = [(24, 2), (8, 6), (3, 16)];
/// The thousandths of a point by which a plan must lead to be taken up.
const MARGIN: i64 = 30;

/// A way to play: ideas that may last for some turns, and what is set for this half alone.
#[derive(Debug, Clone, Default, PartialEq)]
struct Plan {
    gambit: Gambit,
    set: Instructions,
}

pub struct General {
    rng: Rng,
    /// Carries out the chosen plan.
    staff: Veteran,
    sandtable: Sandtable,
    /// In per cent of the usual.
    effort: u64,
    /// The plan that he climbs from.
    given: Plan,
}

impl Commander for General {
    fn order(&mut self, position: &Position) -> Order {
        let position = &*crate::own_view(position);
        if position.decision().is_none() && self.staff.half != Some(position.clock()) {
            let Plan { gambit, set } = self.search(position);
            (self.staff.gambit, self.staff.set) = (gambit, set);
        }
        self.staff.order(position)
    }

    fn new_roles(&mut self) -> Vec<(UnitId, Role)> {
        self.staff.new_roles()
    }
}

impl General {
    pub fn new(own_seed: u64, effort: u64, gambit: Gambit) -> Self {
        let staff = Veteran::new(own_seed);
        let given = Plan { gambit, ..Plan::default() };
        Self {
            rng: Rng::seed_from_u64(own_seed),
            staff,
            sandtable: Sandtable::default(),
            effort,
            given,
        }
    }

    /// Climbs from the veteran's half, a tournament of variants at a time, until his effort is spent.
    fn search(&mut self, position: &Position) -> Plan {
        let side = position.clock().side;
        // With nobody to outwit, a search would only chase the errors of his forecasts.
        let mut enemies = position.scenario().army(side.enemy());
        if position.viewer().is_none() && !enemies.any(|id| position[id].in_play()) {
            return self.given.clone();
        }
        let units = position.on_map(side).count() as u64;
        // An order costs twice as much under fog.
        let budget = (EFFORT_A_UNIT * units).min(MOST_EFFORT) * self.effort
            / 100
            / (1 + u64::from(position.viewer().is_some()));
        let guesses =
            Guesses::of(position, &mut self.staff.staff.situation.distances, &mut self.rng)
                .under_fog(position);
        let variations = Variations::new(position);
        let table = &mut self.sandtable;
        table.begin_half(position, guesses, &self.staff);
        // An idea that he had before has to earn its place again.
        let mut earlier = Some(Plan {
            gambit: self.staff.gambit.left_at(position.clock().turn),
            set: Instructions::default(),
        });
        let mut best = self.given.clone();
        while table.effort < budget {
            let variants = (0..ROUNDS[0].0).filter_map(|_| variations.vary(&best, &mut self.rng));
            let mut field: Vec<(i64, Plan)> = earlier
                .take()
                .into_iter()
                .chain(variants)
                .filter(|plan| *plan != best)
                .map(|plan| (0, plan))
                .collect();
            let mut games = 0;
            for (round, (size, trials)) in ROUNDS.into_iter().enumerate() {
                field.truncate(size);
                // Every plan meets the same dice, and each round new ones, so that none wins by luck.
                let dice: Vec<u64> = (0..trials).map(|_| self.rng.random()).collect();
                table.begin_round();
                let standard = table.trials(&best, &dice);
                field.retain_mut(|(lead, plan)| {
                    let gain = if table.effort < budget * 5 / 4 {
                        table.trials(plan, &dice) - standard
                    } else {
                        0
                    };
                    // Its lead in the first round is mostly luck.
                    *lead = *lead / if round == 1 { 2 } else { 1 } + gain;
                    gain != 0 && (round == 0 || *lead > 0)
                });
                games += i64::from(trials);
                field.sort_by_key(|(lead, _)| -lead);
                if field.is_empty() {
                    break;
                }
            }
            if let Some((_, plan)) =
                field.into_iter().next().filter(|&(lead, _)| lead > MARGIN * games)
            {
                best = plan;
            }
            table.effort += 100;
        }
        best
    }
}
