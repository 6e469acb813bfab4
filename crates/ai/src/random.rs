//! The commander that gives any legal order. It is the floor of the ladder, and the fuzzer.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{Decision, Hex, Mode, Order, Position, Reach, UnitId};

use crate::{Commander, legal};

pub struct Random {
    rng: Xoshiro256PlusPlus,
    reach: Reach,
}

impl Commander for Random {
    fn order(&mut self, position: &Position) -> Order {
        let position = &*crate::own_view(position);
        let order = match position.decision() {
            Some(decision) => self.decide(position, decision),
            None => self.command(position),
        };
        order.unwrap_or_else(|| position.default_order())
    }
}

impl Random {
    pub fn new(own_seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(own_seed), reach: Reach::default() }
    }

    fn decide(&mut self, position: &Position, decision: &Decision) -> Option<Order> {
        match decision {
            Decision::Retreat(driven) => {
                let party = driven.waiting().choose(&mut self.rng)?;
                let unit = *party.units.choose(&mut self.rng)?;
                position.answers_for(unit).choose(&mut self.rng).cloned()
            }
            Decision::GiveUp { units, .. } => {
                let answers = position.answers_for(*units.choose(&mut self.rng)?);
                if self.rng.random() { answers.first() } else { answers.last() }.cloned()
            }
            _ => position.answers().choose(&mut self.rng).cloned(),
        }
    }

    /// Tries orders until one is legal. Each try may end the half instead.
    fn command(&mut self, position: &Position) -> Option<Order> {
        let units: Vec<UnitId> = position.on_map(position.clock().side).collect();
        while !self.rng.random_ratio(1, 8 * units.len() as u32 + 1) {
            let unit = *units.choose(&mut self.rng)?;
            if let Some(order) =
                self.invent(position, unit).and_then(|order| legal(position, order))
            {
                return Some(order);
            }
        }
        None
    }

    /// The orders named here have their own weights, and details that `Position::options` leaves
    /// out. All the rest share the last two faces, so a new order is played as soon as it exists.
    fn invent(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let rng = &mut self.rng;
        let here = position[unit].hex();
        let side = position.clock().side;
        let enemies = position.on_map(side.enemy()).map(|id| position[id].hex());
        Some(match rng.random_range(0..32u32) {
            0..=7 => {
                let forced = rng.random_ratio(1, 10);
                self.reach.search(position, unit, forced);
                // `choose` draws otherwise from an iterator of unknown length.
                let hexes: Vec<(Hex, u16)> = self.reach.hexes().collect();
                Order::March { unit, to: hexes.into_iter().choose(rng)?.0, forced }
            }
            8..=12 => {
                let hex = enemies.filter(|hex| position.distance(*hex, here) == 1).choose(rng)?;
                let able = position.attackers(side, hex).filter(|&id| id != unit);
                Order::Attack {
                    units: [unit].into_iter().chain(able.filter(|_| rng.random())).collect(),
                    hex,
                }
            }
            13..=15 => {
                let range = position.rules().bombardment.range.into();
                Order::Bombard {
                    unit,
                    hex: enemies
                        .filter(|hex| position.distance(*hex, here) <= range)
                        .choose(rng)?,
                }
            }
            16..=18 => {
                let mode = if rng.random() { Mode::WithEquipment } else { Mode::WithoutEquipment };
                Order::Embark {
                    unit,
                    mode,
                    hex: position
                        .map()
                        .neighbours(here)
                        .choose(rng)
                        .filter(|_| rng.random_ratio(1, 4)),
                }
            }
            19 => Order::Queue { unit, place: rng.random_range(1..=3) },
            20 => Order::Unqueue(unit),
            21 => Order::Rearguard(unit),
            22 => Order::BreakOff(unit),
            23 => Order::Skedaddle(unit),
            24 => Order::Surrender(unit),
            25 | 26 => Order::ManGuns(unit),
            27 => rng.random_ratio(1, 10).then_some(Order::Burn(unit))?,
            28 | 29 => Order::Advance(unit),
            _ => {
                let mut rest = position.options(unit);
                rest.retain(|order| !has_own_weight(order));
                if rest.len() > 1 { rest.choose(rng)?.clone() } else { rest.pop()? }
            }
        })
    }
}

fn has_own_weight(order: &Order) -> bool {
    use Order::{Advance, Attack, Bombard, BreakOff, Burn, Embark, ManGuns, Queue, Rearguard};
    use Order::{Skedaddle, Surrender, Unqueue};
    matches!(order, Attack { .. } | Bombard { .. } | Embark { .. } | Queue { .. } | Unqueue(_))
        || matches!(order, Rearguard(_) | BreakOff(_) | Skedaddle(_) | Surrender(_))
        || matches!(order, ManGuns(_) | Burn(_) | Advance(_))
}
