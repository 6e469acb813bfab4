//! The covering force: where it stands, when it takes post, and when it lifts.

use skedaddle_rules::{Arm, Grid, Hex, Order, Position, Rearguard, State, UnitId};

use super::Staff;
use super::marching::cheapest;
use crate::distances::{Field, Goal};
use crate::reckoning::can_fight;
use crate::{Role, legal};

/// For each hex, how many enemy units have it on their shortest way to our way out.
#[derive(Default)]
pub struct Approaches {
    traffic: Grid<u16>,
    known: bool,
}

impl Approaches {
    pub fn forget(&mut self) {
        self.known = false;
    }

    fn learn(&mut self, position: &Position, home: &Field) {
        if std::mem::replace(&mut self.known, true) {
            return;
        }
        let scenario = position.scenario();
        self.traffic.reset(&scenario.map, 0);
        for enemy in
            position.on_map(position.clock().side.enemy()).filter(|&id| can_fight(position, id))
        {
            let mut hex = Some(position[enemy].hex());
            // More than three on a road tell nothing new.
            while let Some(here) = hex.filter(|&hex| self.traffic[hex] < 3) {
                self.traffic[here] += 1;
                hex = home.downhill(scenario, here);
            }
        }
    }
}

impl Staff {
    pub(super) fn cover(&mut self, position: &Position, unit: UnitId) -> Option<Hex> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let line = i64::from(self.situation.line);
        self.look_round(position, unit)?;
        let home = self.situation.distances.field(scenario, Goal::Home, false);
        self.approaches.learn(position, home);
        let side = scenario[unit].side;
        let traffic = &self.approaches.traffic;
        let roles = &self.situation.roles;
        let covered = |hex: Hex| {
            position.stack(hex).iter().any(|&id| id != unit && roles[id.index()] == Role::Cover)
        };
        cheapest(position, &self.situation.reach, unit, |hex| {
            let depth = i64::from(home.at(hex)) - line;
            // It never turns back to meet an enemy that it has left behind.
            let astray = if depth > 0 { (depth - 3).max(0) * 4 } else { -depth * 2 };
            let backward = (i64::from(home.at(hex)) - i64::from(home.at(here)) - 4).max(0) * 3;
            let links = scenario.map.links(hex);
            let open_roads = links
                .iter()
                .filter(|link| traffic[link.to] > 0 && !covered(link.to))
                .count()
                .min(2) as i64;
            let blocks = i64::from(traffic[hex]) * 4 + open_roads * 3;
            let friends = links.iter().filter(|link| covered(link.to)).count().min(2) as i64;
            let enemies =
                links.iter().filter(|link| position.enemy_held(side, link.to)).count() as i64;
            let ground = (i64::from(scenario.rules.cover(scenario.map.terrain(hex))) - 100) / 5;
            let due = |aim: &&skedaddle_rules::Aim| {
                aim.hex == hex
                    && (0..3).contains(&(i32::from(aim.turn) - i32::from(position.clock().turn)))
            };
            let aim = scenario.victory.aims.iter().filter(due).count() as i64 * 25;
            let escort = position.stack(hex).iter().any(|&id| scenario[id].arm == Arm::Train)
                && self.situation.enemy.at(hex) < 10;
            astray + backward + enemies * 6
                - blocks
                - friends * 4
                - ground
                - aim
                - i64::from(escort) * 12
                - i64::from(hex == here) * 8
        })
    }

    /// Goes beside as much of the covering force as it can, out of the enemy's way.
    pub(super) fn screen(&mut self, position: &Position, unit: UnitId) -> Option<Hex> {
        let scenario = position.scenario();
        let here = position[unit].hex();
        self.look_round(position, unit)?;
        let covers = |id: &UnitId| {
            (matches!(self.situation.roles[id.index()], Role::Cover | Role::Hold(_))
                || position[*id].posted())
                && position[*id].on_map()
        };
        let mut charges: Vec<UnitId> =
            self.situation.units.iter().copied().filter(covers).collect();
        charges.sort_by_key(|&id| position[id].hex().distance(here));
        charges.truncate(8);
        let home = self.situation.distances.field(scenario, Goal::Home, false);
        cheapest(position, &self.situation.reach, unit, |hex| {
            let beside = charges.iter().filter(|&&id| position[id].hex().distance(hex) <= 1);
            let screened: i64 = beside.map(|&id| if position[id].posted() { 30 } else { 12 }).sum();
            let nearest =
                charges.iter().map(|&id| position[id].hex().distance(hex)).min().unwrap_or(0);
            let exposed = i64::from(position.threatened(scenario[unit].side, hex)) * 14;
            i64::from(nearest) * 6 + exposed + i64::from(home.at(hex))
                - screened
                - i64::from(hex == here) * 4
        })
    }

    pub(super) fn post(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let wanted = match self.situation.roles[unit.index()] {
            // This comes last, since the marches and the fighting may have freed it from a trap.
            _ if position[unit].posted() => return self.lift(position, unit),
            Role::Hold(hex) => hex == position[unit].hex(),
            Role::Cover => {
                // It must be able to stay a turn, or the half spent breaking off is not repaid.
                let stays = self.situation.distances.distance(position, unit, Goal::Home)
                    <= self.situation.line.saturating_add(position.allowance(unit) / 2);
                self.situation.doctrine.posts
                    && stays
                    && self.situation.is_pressed(position, unit)
                    && !position.is_night()
                    && !self.risks_trap(position, unit)
            }
            _ => false,
        };
        wanted.then(|| legal(position, Order::Rearguard(unit)))?
    }

    /// Breaks off, unless the unit's role is to stay.
    fn lift(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let role = self.situation.roles[unit.index()];
        let order = Order::BreakOff(unit);
        let stays = role == Role::Rest
            || role == Role::Hold(position[unit].hex())
            || (role == Role::Cover && self.keeps_post(position, unit));
        (!stays).then(|| legal(position, order))?
    }

    fn keeps_post(&mut self, position: &Position, unit: UnitId) -> bool {
        let left_behind = self.situation.distances.distance(position, unit, Goal::Home)
            > self.situation.line.saturating_add(position.allowance(unit));
        !left_behind && !self.risks_trap(position, unit)
    }

    /// Whether the enemy could pin a post here, or cut its road, in his next half.
    fn risks_trap(&mut self, position: &Position, unit: UnitId) -> bool {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let rearguard = Rearguard::around(position, unit);
        let road = u32::from(scenario.rules.march.road);
        let rides = |id: UnitId| u32::from(position.allowance(id)) / road + 1;
        let enemies = position
            .on_map(scenario.withdrawing.enemy())
            .filter(|&id| position[id].hex().distance(here) <= rides(id) + 2);
        let home = self.situation.distances.field(scenario, Goal::Home, false);
        // Only an enemy that is cavalry, or is level with the post already, is worth a search.
        let menace = |id: UnitId| {
            let horse = scenario[id].arm == Arm::Cavalry && position[id].state() == State::Good;
            (horse && !rearguard.is_screened(position))
                || home.at(position[id].hex()) <= home.at(here).saturating_add(4)
        };
        enemies.into_iter().any(menace)
            && rearguard.peril(position, &mut self.situation.reach).is_some()
    }
}
