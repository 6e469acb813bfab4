//! One game, played action by action.

use std::borrow::Cow;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use skedaddle_files::{Players, Record};
use skedaddle_referee::{Denial, Referee, Seat};
use skedaddle_rules::{Order, Position, Refusal, Side};
use strum::{EnumString, VariantNames};

use crate::actions::{Action, Keyword, spell};
use crate::partial_order::PartialOrder;
use crate::setup::{Loan, Setup};

/// After so many orders in a half for each unit, it can only be ended. A queue can be reordered
/// for ever, and an agent would.
const MOST_ORDERS_A_UNIT: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Reward {
    /// 1 for a win and −1 for a loss, at the end.
    Result,
    /// The points gained, as they come, in hundreds. A game's add up to the margin over par.
    Score,
}

#[derive(Clone)]
enum Step {
    Order(Side, Order),
    Reseed(u64),
}

/// All of a battle that is plain data.
#[derive(Clone, Default)]
struct Progress {
    seed: u64,
    /// A record is made from these only when one is asked for.
    history: Vec<Step>,
    orders_this_half: usize,
    partial: PartialOrder,
    /// The rewards that each side has had.
    paid: [f64; 2],
}

pub struct Battle {
    pub setup: Arc<Setup>,
    reward: Reward,
    referee: Loan,
    progress: Progress,
}

impl Battle {
    pub fn new(setup: &Arc<Setup>, reward: Reward, seed: u64) -> Self {
        let mut battle = Self {
            setup: setup.clone(),
            reward,
            referee: setup.lend(),
            progress: Progress::default(),
        };
        battle.reset(seed);
        battle
    }

    pub fn reset(&mut self, seed: u64) {
        self.referee.restart(&self.setup.opening, seed);
        self.progress = Progress { seed, ..Progress::default() };
        if self.reward == Reward::Score {
            self.progress.paid = Side::BOTH.map(|side| self.worth(side));
        }
        self.begin_order();
    }

    /// The same moment with other dice to come. They are not those of a game with this seed.
    pub fn fork(&self, seed: u64) -> Self {
        let seed = Xoshiro256PlusPlus::seed_from_u64(seed).random();
        let mut referee = self.setup.lend();
        referee.restart(self.truth().snapshot(), seed);
        let mut progress = self.progress.clone();
        progress.history.push(Step::Reseed(seed));
        Self { setup: self.setup.clone(), reward: self.reward, referee, progress }
    }

    pub fn truth(&self) -> &Position {
        self.referee.game().position()
    }

    pub fn to_act(&self) -> Option<Side> {
        self.truth().to_act()
    }

    pub fn view(&self, side: Side) -> Cow<'_, Position> {
        self.referee.view(side)
    }

    /// Both are all zeros to begin with. Only the side to act has anything in its mask.
    pub fn observe(&self, side: Side, observation: &mut [f32], mask: &mut [i8]) {
        let observer = self.setup.observer(side);
        let partial = Some(&self.progress.partial).filter(|_| self.to_act() == Some(side));
        observer.observe(&self.view(side), partial, observation);
        self.mask(side, mask);
    }

    pub fn mask(&self, side: Side, mask: &mut [i8]) {
        for &action in self.progress.partial.next.iter().filter(|_| self.to_act() == Some(side)) {
            mask[self.setup.observer(side).numbering.number(action)] = 1;
        }
    }

    /// The action with a number, or why it cannot be taken now.
    pub fn check(&self, number: i64) -> Result<Action, String> {
        const SHOWN: usize = 8;
        let side = self.to_act().ok_or("the game is over; call reset()")?;
        let numbering = &self.setup.observer(side).numbering;
        let last = numbering.count() - 1;
        let number = usize::try_from(number)
            .ok()
            .filter(|&number| number <= last)
            .ok_or_else(|| format!("there is no action {number}: they go from 0 to {last}"))?;
        let next = &self.progress.partial.next;
        numbering.action(number).filter(|action| next.contains(action)).ok_or_else(|| {
            let told = |number| {
                format!("{number} ({})", numbering.name(number, &self.setup.file.scenario))
            };
            let legal: Vec<String> =
                next.iter().take(SHOWN).map(|&action| told(numbering.number(action))).collect();
            let more = if next.len() > SHOWN {
                format!(" and {} more", next.len() - SHOWN)
            } else {
                String::new()
            };
            format!(
                "action {} is not legal now; the action mask allows {}{more}",
                told(number),
                legal.join(", ")
            )
        })
    }

    /// Takes an action that has passed the [`check`](Self::check).
    pub fn take(&mut self, action: Action) {
        if let Some(order) = self.progress.partial.add(self.referee.game().view(), action) {
            self.obey(order).expect("a partial order holds only legal orders");
            self.begin_order();
        }
    }

    /// Lets a built-in commander speak for as long as its side is to act.
    pub fn hand_to(&mut self, side: Side, commander: &mut dyn skedaddle_ai::Commander) {
        if self.to_act() != Some(side) {
            return;
        }
        while self.to_act() == Some(side) {
            let order = commander.order(self.referee.game().view());
            self.obey(order).expect("a built-in commander gives only legal orders");
        }
        self.begin_order();
    }

    fn obey(&mut self, order: Order) -> Result<(), Denial> {
        let side = self.to_act().ok_or(Refusal::GameOver)?;
        let before = self.truth().clock();
        // An answer is not counted, or the other side could tell that a hidden one was given.
        let counted = usize::from(self.truth().decision().is_none());
        self.referee.submit(Seat::Side(side), order.clone().into())?;
        let progress = &mut self.progress;
        progress.history.push(Step::Order(side, order));
        let is_same_half = self.referee.game().position().clock() == before;
        progress.orders_this_half =
            if is_same_half { progress.orders_this_half + counted } else { 0 };
        Ok(())
    }

    fn begin_order(&mut self) {
        let view = self.referee.game().view();
        let Progress { partial, orders_this_half, .. } = &mut self.progress;
        let has_orders_left = |&side: &Side| {
            let most = (self.setup.observer(side).numbering.army.len() + 1) * MOST_ORDERS_A_UNIT;
            view.decision().is_some() || *orders_this_half < most
        };
        match self.referee.game().position().to_act().filter(has_orders_left) {
            Some(side) => partial.begin(view, side),
            None => partial.offer_only_the_end(),
        }
    }

    /// The actions still to be taken to give a written order.
    pub fn actions_for(&self, text: &str) -> Result<Vec<usize>, String> {
        let side = self.to_act().ok_or("the game is over; call reset()")?;
        let view = self.referee.game().view();
        let order = Order::read(text.trim(), view.scenario())?;
        let refused = |cause: &dyn std::fmt::Display| format!("`{text}` cannot be given: {cause}");
        if view.is_ruling(&order) {
            return Err(refused(&Refusal::NotUmpire));
        }
        view.check(&order).map_err(|refusal| refused(&refusal))?;

        let mut partial = self.progress.partial.clone();
        let spelling = spell(&order, view).unwrap_or_default();
        let rest = spelling
            .strip_prefix(&partial.chosen[..])
            .ok_or_else(|| refused(&"another order has been begun"))?;
        let mut numbers = Vec::new();
        for &action in rest.iter().chain([&Action::Keyword(Keyword::Confirm)]) {
            if !partial.next.contains(&action) {
                break;
            }
            numbers.push(self.setup.observer(side).numbering.number(action));
            if partial.add(view, action).is_some() {
                return Ok(numbers);
            }
        }
        Err(refused(&"it would change nothing, or the half has had too many orders"))
    }

    /// What a side has earned since it was last paid.
    pub fn pay(&mut self, side: Side) -> f64 {
        let mut worth = self.worth(side);
        if self.reward == Reward::Score && self.to_act().is_none() {
            // It began with the opening's worth counted as paid, to spare it a jolt at the first step.
            let opening =
                Position::new(self.setup.file.scenario.clone(), self.setup.opening.clone());
            worth += margin(&opening.seen_by(side), side);
        }
        worth - std::mem::replace(&mut self.progress.paid[side as usize], worth)
    }

    /// It comes from the side's own view, since a reward could tell as much as an observation.
    fn worth(&self, side: Side) -> f64 {
        match (self.reward, self.truth().snapshot().score.winner) {
            (Reward::Score, _) => margin(&self.view(side), side),
            (Reward::Result, None) => 0.0,
            (Reward::Result, Some(winner)) => {
                if winner == side {
                    1.0
                } else {
                    -1.0
                }
            }
        }
    }

    pub fn record(&self, opponent: Option<(Side, String)>) -> Record {
        let [union, confederate] = Side::BOTH.map(|side| {
            let own = opponent.clone().filter(|(own, _)| *own == side);
            Some(own.map_or("agent".into(), |(_, name)| name))
        });
        let players = Players { union, confederate };
        let mut referee =
            Referee::new(Record::begin(&self.setup.file, self.progress.seed, players));
        for step in &self.progress.history {
            match *step {
                Step::Order(side, ref order) => {
                    let given = referee.submit(Seat::Side(side), order.clone().into());
                    given.expect("it was carried out before");
                }
                Step::Reseed(seed) => referee.reseed(seed),
            }
        }
        referee.finish()
    }
}

/// By how many hundreds of points a side is ahead of par.
fn margin(view: &Position, side: Side) -> f64 {
    let score = view.snapshot().score;
    let over = (score.total().thousandths() - score.par.thousandths()) as f64 / 100_000.0;
    if side == view.scenario().withdrawing { over } else { -over }
}
