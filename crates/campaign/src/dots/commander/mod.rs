//! The commanders of a campaign. Each reads only its side's view, and takes either role on any map.
//!
//! The veteran's marches are rules of thumb, in `retreat` and `pursuit`, swayed by a temper that
//! comes from his seed. The general plays the campaign out with several tempers, and takes the best.

mod cover;
mod gambit;
mod general;
mod novices;
mod outlook;
mod pursuit;
mod retreat;

use serde::{Deserialize, Serialize};
use skedaddle_ai::Skill;
use skedaddle_rules::UnitId;
use skedaddle_rules::dots::{Order, Position};

pub use gambit::Gambit;
use outlook::{Outlook, Temper};

/// One side's commander for one campaign.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Commander {
    skill: Skill,
    seed: u64,
    gambit: Gambit,
    /// The temper that the general has settled on.
    chosen: Option<Temper>,
}

impl Commander {
    /// `own_seed` varies his own choices, and is no clue to the dice.
    pub fn new(skill: Skill, own_seed: u64) -> Self {
        Self { skill, seed: own_seed, gambit: Gambit::default(), chosen: None }
    }

    /// The same, opening with a gambit.
    pub fn with(self, gambit: Gambit) -> Self {
        Self { gambit, ..self }
    }

    /// How good he is, on the map and in its battles.
    pub fn skill(&self) -> Skill {
        self.skill
    }

    /// The orders for the half that it is, with `end` last. One may be refused because of what
    /// came of an earlier, and is then to be passed over.
    pub fn half(&mut self, view: &Position) -> Vec<Order> {
        self.half_without(view, &[])
    }

    /// The same, but he leaves some units alone and plans round them.
    pub fn half_without(&mut self, view: &Position, spared: &[UnitId]) -> Vec<Order> {
        let (mut orders, mut bound) = self.gambit.half(view);
        bound.extend(spared);
        if self.skill == Skill::General {
            let veteran = |chosen, seed| Self { chosen, ..Self::new(Skill::Veteran, seed) };
            self.chosen = Some(general::choose(view, self.seed, self.chosen, veteran));
        }
        let temper = self.chosen.unwrap_or(Temper::new(self.seed, self.skill == Skill::Volunteer));
        let outlook = Outlook::new(view, temper, &bound);
        orders.extend(match self.skill {
            Skill::Random => novices::at_random(&outlook),
            Skill::Recruit => novices::straight_on(&outlook),
            _ if outlook.side == view.roll().withdrawing => retreat::plan(&outlook),
            _ => pursuit::plan(&outlook),
        });
        orders.push(Order::End);
        orders
    }
}
