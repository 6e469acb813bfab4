//! Trying plans in a position that may make a puzzle.

use std::ops::Range;

use skedaddle_ai::{Dice, Move, Skill, Trials, play_out};
use skedaddle_rules::{Arm, Game, Order, Position, Side, Status, UnitId};

use super::GAP;
use crate::{Plan, Theme};

/// Tries plans for the side to move.
pub struct Bench {
    start: Position,
    trials: Trials,
}

impl Bench {
    pub fn new(start: Position) -> Self {
        Self { trials: Trials::new(start.clone()), start }
    }

    /// A plan's game against the general. One that only fools the veteran is no puzzle.
    pub fn against_the_general(&self, plan: &Plan, seed: u64) -> i64 {
        let mut game = Game::from_position(self.start.clone(), seed);
        for order in plan.0.iter().map(|given| &given.order).chain([&Order::End]) {
            // These dice may have left it out of place.
            _ = game.apply(order);
        }
        let skill =
            |side| if side == self.start.clock().side { Skill::Veteran } else { Skill::General };
        let commanders = Side::BOTH.map(|side| skill(side).commander(seed));
        play_out(&mut game, commanders, |_| ()).thousandths() * self.sign()
    }

    /// A plan's worst and best games, more being better for that side.
    pub fn range(&mut self, plan: &Plan, seeds: Range<u64>) -> (i64, i64) {
        let sign = self.sign();
        let scores = seeds.map(|seed| self.trials.score(&plan.0, Dice::Fresh, seed, None) * sign);
        scores
            .fold((i64::MAX, i64::MIN), |(worst, best), score| (worst.min(score), best.max(score)))
    }

    pub fn sign(&self) -> i64 {
        if self.start.clock().side == self.start.scenario().withdrawing { 1 } else { -1 }
    }

    /// The best game of any of some plans and whose it is, unless that reaches a limit.
    pub fn best_below<'a>(
        &mut self,
        plans: &[&'a Plan],
        seeds: Range<u64>,
        limit: i64,
    ) -> Option<(i64, &'a Plan)> {
        let mut best = None;
        for &plan in plans {
            let (_, score) = self.range(plan, seeds.clone());
            if score > limit {
                return None;
            } else if best.is_none_or(|(best, _)| score > best) {
                best = Some((score, plan));
            }
        }
        best
    }

    /// A plan without the orders that make no difference, which would only muddle a solution.
    pub fn pruned(&mut self, mut plan: Plan) -> Plan {
        let (worst, _) = self.range(&plan, 0..8);
        for unit in self.start.on_map(self.start.clock().side).collect::<Vec<_>>() {
            let rest = Plan(
                plan.0.iter().filter(|given| given.order.units() != [unit]).cloned().collect(),
            );
            let is_whole =
                Plan::of_lines(&self.start, &rest.lines(&self.start)).0.len() == rest.0.len();
            if is_whole && self.range(&rest, 0..8).0 >= worst - 200 {
                plan = rest;
            }
        }
        plan
    }

    /// The plan with every other order that a unit could have in place of its key, and with none.
    pub fn variants(&self, plan: &Plan, key: usize) -> Vec<Plan> {
        let (start, unit) = (&self.start, plan.0[key].order.units()[0]);
        let marches = [false, true].into_iter().flat_map(|forced| {
            start.marches(unit, forced).into_iter().map(move |to| Order::March { unit, to, forced })
        });
        let others = marches.chain(start.options(unit)).map(Some).chain([None]);
        let variant = |order: Option<Order>| {
            let mut moves = plan.0.clone();
            moves.splice(key..=key, order.map(|order| Move { order, events: Vec::new() }));
            Plan(moves)
        };
        others.map(variant).collect()
    }

    /// By whose fate the plan differs from the next best, or for guns from the `obvious` one.
    pub fn theme(&mut self, plan: &Plan, next: &Plan, obvious: &Plan) -> Theme {
        let scenario = self.start.scenario().clone();
        let [ours, theirs, plain] = [plan, next, obvious].map(|plan| {
            self.trials.score(&plan.0, Dice::Fresh, 0, None);
            self.trials.end().clone()
        });
        let gain = |&unit: &UnitId| {
            (ours.credit_for(unit) - theirs.credit_for(unit)).thousandths() * self.sign()
        };
        let army = || scenario.army(scenario.withdrawing);
        let Some(prize) = army().max_by_key(gain) else { return Theme::Escape };
        let is_left = |unit: UnitId| {
            let stands = plan
                .orders(unit)
                .any(|order| matches!(order, Order::Rearguard(_) | Order::Burn(_)));
            gain(&unit) < -GAP / 4 || (stands && !ours[unit].place.status.got_away())
        };
        let has_guns_saved = |unit: UnitId| {
            let saves =
                |end: &Position| end[unit].place.status.got_away() && end[unit].strength.guns > 0;
            scenario[unit].arm == Arm::Artillery
                && saves(&ours)
                && !(saves(&theirs) && saves(&plain))
        };
        let is_hemmed_in = || {
            let side = scenario.withdrawing;
            let mut beside: Vec<_> =
                ours.threateners(side, ours[prize].hex()).map(|unit| ours[unit].hex()).collect();
            beside.dedup();
            beside.len() >= 2
                || ours.rearguard(prize).is_some_and(|guard| guard.trap(&ours).is_some())
        };
        match (self.sign(), scenario[prize].arm, ours[prize].place.status) {
            (1, ..) if army().any(has_guns_saved) => Theme::Guns,
            (1, Arm::Train, status) if status.got_away() => Theme::Wagons,
            (1, ..) if army().any(is_left) => Theme::Sacrifice,
            (1, ..) => Theme::Escape,
            (.., Status::OnMap) if is_hemmed_in() => Theme::Trap,
            (.., status) if status == Status::OnMap || status.got_away() => Theme::Block,
            (_, Arm::Train, _) => Theme::Plunder,
            _ => Theme::Trap,
        }
    }
}
