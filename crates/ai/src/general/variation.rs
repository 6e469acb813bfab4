//! Small changes to a plan. Most are for the few units on which most hangs.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use skedaddle_rules::{Order, Position, UnitId};

use super::Plan;
use crate::Role;
use crate::gambit::Ideas;
use crate::reckoning::stake;

pub struct Variations<'a> {
    position: &'a Position,
    ideas: Ideas<'a>,
    /// His units on the map, each with how much it matters: the more it is worth and the nearer
    /// the enemy, the more.
    units: Vec<(UnitId, u64)>,
}

impl<'a> Variations<'a> {
    pub fn new(position: &'a Position) -> Self {
        let side = position.clock().side;
        let matters = |unit: UnitId| {
            let gaps = position
                .on_map(side.enemy())
                .map(|enemy| position.distance(position[enemy].hex(), position[unit].hex()));
            let gap = u64::from(gaps.min().unwrap_or(0).clamp(3, 12));
            (unit, (stake(position, unit).max(1) as u64).isqrt() * 100 / (gap * gap) + 1)
        };
        Self {
            position,
            ideas: Ideas::new(position, side),
            units: position.on_map(side).map(matters).collect(),
        }
    }

    pub fn vary(&self, plan: &Plan, rng: &mut Rng) -> Option<Plan> {
        let mut plan = plan.clone();
        let &(unit, _) = self.units.choose_weighted(rng, |&(_, matters)| matters).ok()?;
        match rng.random_range(0..4u32) {
            0 | 1 => self.second_thoughts(&mut plan, unit, rng)?,
            2 => self.any_order(&mut plan, unit, rng)?,
            _ => plan.gambit = self.ideas.with_another(&plan.gambit, rng)?,
        }
        Some(plan)
    }

    /// Has judgment choose afresh, and more boldly, for a unit and perhaps its neighbours.
    fn second_thoughts(&self, plan: &mut Plan, unit: UnitId, rng: &mut Rng) -> Option<()> {
        let position = self.position;
        let mut group: Vec<UnitId> = self.units.iter().map(|&(id, _)| id).collect();
        group.sort_by_key(|&id| {
            (id != unit, position.distance(position[id].hex(), position[unit].hex()))
        });
        group.truncate(*[1, 1, 2, 3, 5].choose(rng)?);
        for id in group {
            plan.release(id);
            let army = position.scenario().army(position.clock().side);
            let number = army.take_while(|&other| other < id).count();
            plan.set.restless.push((number as u16, rng.random()));
        }
        Some(())
    }

    /// Gives a unit any order that is legal, whatever his judgment thinks of it.
    fn any_order(&self, plan: &mut Plan, unit: UnitId, rng: &mut Rng) -> Option<()> {
        let position = self.position;
        plan.release(unit);
        let mut orders = position.options(unit);
        orders.retain(|order| position.check(order).is_ok());
        let forced = rng.random_ratio(1, 4);
        let mut hexes = position.marches(unit, forced);
        hexes.push(position[unit].hex());
        match orders.choose(rng).filter(|_| hexes.len() == 1 || rng.random_ratio(1, 3)) {
            // It would lose its place if its march were left to judgment.
            Some(order @ Order::Embark { .. }) => {
                plan.set.orders.push(order.clone());
                plan.set.roles.push((unit, Role::Rest));
            }
            Some(order) => plan.set.orders.push(order.clone()),
            None => {
                // Of two hexes, the one with more friends and enemies about it.
                let company = |&hex: &_| {
                    skedaddle_rules::Side::BOTH
                        .map(|side| position.held_beside(side, hex))
                        .iter()
                        .sum::<u8>()
                };
                let hex = hexes.sample(rng, 2).copied().max_by_key(company)?;
                plan.set.roles.push((unit, Role::March(hex)));
                plan.set.hurried.extend(forced.then_some(unit));
            }
        }
        Some(())
    }
}

impl Plan {
    /// Takes back what was set for a unit in this half.
    fn release(&mut self, unit: UnitId) {
        self.set.orders.retain(|order| !order.units().contains(&unit));
        self.set.roles.retain(|&(other, _)| other != unit);
        self.set.hurried.retain(|&other| other != unit);
    }
}
