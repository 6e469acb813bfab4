//! How both sides behave when a pursuit is played out on a road. The rules decide what comes of it.

use std::cmp::Reverse;

use skedaddle_rules::{
    Arm, Decision, Hex, Map, Order, Position, Rearguard, Refusal, Side, State, Survey, Terrain,
    UnitId,
};

use super::playout::{Playout, hex};
use skedaddle_ai::{Routes, approach};

pub const TURNS: u16 = 2;

/// The road runs down this column.
const ROAD: i32 = 4;
const LENGTH: i32 = 24;
const GUARD: i32 = 6;

/// How many hexes' worth of pursuers can come at one place.
const FRONTAGE: u16 = 3;

/// Open country with one road.
pub fn ground(withdrawing: Side) -> Map {
    let last = hex(ROAD * 2 - 1, LENGTH);
    let mut survey =
        Survey::new(hex(1, 1), last, vec![Terrain::Clear; (last.column() * LENGTH) as usize]);
    survey.roads = vec![(1..=LENGTH).map(|row| hex(ROAD, row)).collect()];
    survey.exits[withdrawing as usize] = vec![hex(ROAD, LENGTH)];
    Map::new(survey)
}

/// The armies begin just out of contact.
pub fn start(withdraws: bool) -> Hex {
    hex(ROAD, if withdraws { GUARD } else { GUARD - 2 })
}

pub struct Drill<'a> {
    pub playout: &'a mut Playout,
    pub surrenders: bool,
    /// The brigades that a hex holds in an ordinary game.
    pub stacking: u8,
}

impl Drill<'_> {
    pub fn play(&mut self) -> Result<(), Refusal> {
        while !self.position().clock().over {
            if self.position().clock().side == self.position().scenario().withdrawing {
                self.withdraw()?;
            } else {
                self.pursue()?;
            }
            self.give(&Order::End)?;
        }
        Ok(())
    }

    fn position(&self) -> &Position {
        self.playout.position()
    }

    /// Gives an order, and makes every decision that it brings on.
    fn give(&mut self, order: &Order) -> Result<(), Refusal> {
        self.playout.give(order)?;
        while let Some(decision) = self.position().decision() {
            let answer = match decision {
                Decision::GiveUp { units, .. } if self.surrenders => Order::Surrender(units[0]),
                _ => self.position().default_order(),
            };
            self.playout.give(&answer)?;
        }
        Ok(())
    }

    fn march(&mut self, unit: UnitId, to: Option<Hex>, forced: bool) -> Result<(), Refusal> {
        to.map_or(Ok(()), |to| self.give(&Order::March { unit, to, forced }))
    }

    fn head_for(&mut self, unit: UnitId, goal: Hex, forced: bool) -> Result<(), Refusal> {
        let position = self.position();
        self.march(unit, Routes::default().next_halt(position, unit, goal, forced), forced)
    }

    fn horse(&self, side: Side) -> Vec<UnitId> {
        let position = self.position();
        let is_fit = |&id: &UnitId| {
            position.scenario()[id].arm == Arm::Cavalry && position[id].state() == State::Good
        };
        position.on_map(side).filter(is_fit).collect()
    }

    fn rearguard(&self) -> Option<Rearguard> {
        self.position().rearguards().into_iter().next()
    }

    /// Cavalry in good order stays to screen the rearguard, and all the rest march.
    fn withdraw(&mut self) -> Result<(), Refusal> {
        let side = self.position().scenario().withdrawing;
        let screen = self.rearguard().map(|_| self.horse(side)).unwrap_or_default();
        let column: Vec<UnitId> = self
            .position()
            .on_map(side)
            .filter(|id| !self.position()[*id].posted() && !screen.contains(id))
            .collect();
        column.into_iter().try_for_each(|unit| self.head_for(unit, hex(ROAD, LENGTH), false))
    }

    /// Cavalry pins the rearguard, or rides round a screen that it outnumbers. The rest close up
    /// on the hindmost enemy, and attack at even odds or better unless he is trapped already.
    fn pursue(&mut self) -> Result<(), Refusal> {
        let side = self.position().clock().side;
        let position = self.position();
        let hindmost = position
            .on_map(side.enemy())
            .map(|id| position[id].hex())
            .min_by_key(|hex| (hex.row(), hex.column()));
        let guard = self
            .rearguard()
            .map(|guard| (position[guard.units[0]].hex(), guard.is_screened(position)));
        let Some(target) = guard.map(|(hex, _)| hex).or(hindmost) else { return Ok(()) };

        let horse = self.horse(side);
        let men = |units: &[UnitId]| units.iter().map(|&id| position[id].men().0).sum::<u32>();
        let rides_round = guard.is_some_and(|(_, screened)| screened)
            && men(&horse) > men(&self.horse(side.enemy()));
        let troops: Vec<UnitId> = position
            .on_map(side)
            .filter(|&id| {
                position.scenario()[id].arm != Arm::Train && position[id].state() != State::Routed
            })
            .collect();
        for &unit in &troops {
            if rides_round && horse.contains(&unit) {
                self.head_for(unit, hex(ROAD, GUARD + 2), true)?;
            } else if self.position().map().link(self.position()[unit].hex(), target).is_none() {
                match approach(self.position(), unit, target) {
                    None => self.head_for(unit, target, false)?,
                    beside => self.march(unit, beside, false)?,
                }
            }
        }
        if self.rearguard().is_some_and(|guard| guard.trap(self.position()).is_some()) {
            return Ok(());
        }
        let attack =
            self.attack(troops, target).filter(|attack| self.position().check(attack).is_ok());
        attack.map_or(Ok(()), |attack| self.give(&attack))
    }

    fn attack(&self, mut units: Vec<UnitId>, hex: Hex) -> Option<Order> {
        let position = self.position();
        let scenario = position.scenario();
        units.retain(|&unit| position.may_attack(unit, hex).is_ok());
        units.sort_by_key(|&id| {
            Reverse((scenario[id].arm.leads_attacks(), position.fighting_strength(id)))
        });
        let mut room = u16::from(self.stacking) * FRONTAGE;
        units.retain(|&id| {
            let left = room.checked_sub(scenario[id].brigades.min(self.stacking.into()));
            left.inspect(|&left| room = left).is_some()
        });
        (!units.is_empty() && position.odds(&units, hex).shift >= 0)
            .then_some(Order::Attack { units, hex })
    }
}
