//! The covering force: where it stands, and where its cavalry screens it.

use skedaddle_rules::{Hex, Order, Position, UnitId};

use super::Staff;
use super::ground::{MarchChoice, in_steps};
use crate::Role;
use crate::doctrine::{Stance, Weight};

impl Staff {
    pub(super) fn cover(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let situation = &self.situation;
        let home = &situation.home;
        // It never turns far back to meet an enemy that it has left behind.
        let line = situation
            .line
            .min(home.at(position[unit].hex()).saturating_add(position.allowance(unit) / 2));
        let [short, beyond] =
            [Weight::Short, Weight::Beyond].map(|weight| situation.doctrine.of(weight));
        MarchChoice::new(position, situation, unit, Stance::Cover).choose(&mut self.reach, |hex| {
            let depth = in_steps(position, i64::from(home.at(hex)) - i64::from(line));
            (if depth > 0 { depth * beyond } else { -depth * short }) / 100
        })
    }

    /// Goes beside as much of the covering force as it can, out of the enemy's way.
    pub(super) fn screen(&mut self, position: &Position, unit: UnitId) -> Option<Order> {
        let situation = &self.situation;
        let here = position[unit].hex();
        let weight = |weight| situation.doctrine.of(weight);
        let charge = |&id: &UnitId| {
            let merit = match situation.roles[id.index()] {
                _ if position[id].posted() => weight(Weight::ScreenPost),
                Role::Cover | Role::Hold(_) if position[id].on_map() => weight(Weight::ScreenCover),
                _ => return None,
            };
            let in_need = position[id].posted()
                && situation.urgent.contains(&unit)
                && position.threatened(position.clock().side, position[id].hex());
            Some((position[id].hex(), merit + i64::from(in_need) * 1000))
        };
        let mut charges: Vec<(Hex, i64)> = situation.units.iter().filter_map(charge).collect();
        charges.sort_by_key(|(hex, _)| position.distance(*hex, here));
        charges.truncate(6);
        MarchChoice::new(position, situation, unit, Stance::Screen).choose(&mut self.reach, |hex| {
            let gaps =
                charges.iter().map(|&(charge, merit)| (position.distance(charge, hex), merit));
            let screened: i64 =
                gaps.clone().filter(|&(gap, _)| gap <= 1).map(|(_, merit)| merit).sum();
            i64::from(gaps.map(|(gap, _)| gap).min().unwrap_or(0).max(1))
                * weight(Weight::ScreenGap)
                - screened
        })
    }
}
