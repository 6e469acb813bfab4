//! The covering force: where it stands, and where its cavalry screens it.

use skedaddle_rules::{Arm, Grid, Hex, Position, UnitId};

use super::Staff;
use super::marching::cheapest;
use crate::Role;
use crate::distances::{Field, Goal};
use crate::reckoning::can_fight;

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
}
