//! The viewer's standing orders, and where they lead.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bevy::prelude::*;
use skedaddle_ai::{Itineraries, Role};
use skedaddle_rules::{Hex, Mode, Position, Progress, SiteId, UnitId};

use super::game::Battle;
use crate::task::Task;

#[derive(Resource, Default)]
pub struct Standing {
    pub orders: BTreeMap<UnitId, Role>,
    itineraries: Mutex<Itineraries>,
}

impl Standing {
    /// The record is where they are kept, so that undo and saving need nothing more.
    pub fn read(&mut self, battle: &Battle) {
        let position = battle.position();
        let in_force = |(id, task): (UnitId, Task)| {
            let Task::Standing(role) = task else { return None };
            let own = position[id].on_map() && position.scenario()[id].side == battle.viewer();
            (own && role != Role::March(position[id].hex())).then_some((id, role))
        };
        self.orders =
            Task::all(battle.record(), usize::MAX).into_iter().filter_map(in_force).collect();
    }

    pub fn list(&self) -> Vec<(UnitId, Role)> {
        self.orders.iter().map(|(&unit, &role)| (unit, role)).collect()
    }

    /// A unit's way to where a role sends it, and the turns that it takes.
    pub fn itinerary(
        &self,
        position: &Position,
        unit: UnitId,
        role: Role,
    ) -> Option<(Vec<Hex>, u32)> {
        self.itineraries.lock().ok()?.way(position, unit, role)
    }

    /// The player's units that have neither acted nor been given a task.
    pub fn idle(&self, battle: &Battle) -> Vec<UnitId> {
        let position = battle.position();
        let idle = |id: &UnitId| {
            let unit = &position[*id];
            let can_act = position.points_left(*id, false).is_ok()
                || position.threatened(battle.viewer(), unit.hex());
            unit.activity.progress == Progress::Fresh
                && !unit.queued()
                && !self.orders.contains_key(id)
                && can_act
        };
        position.on_map(battle.viewer()).filter(idle).collect()
    }

    /// The role that takes a unit to its nearest way out that suits the mode.
    pub fn way_out(&self, position: &Position, unit: UnitId, mode: Mode) -> Result<Role, String> {
        let scenario = position.scenario();
        let side = scenario[unit].side;
        let sites = (0..).map(SiteId).zip(scenario.map.sites()).filter_map(|(id, site)| {
            // A train that is told to leave its wagons takes them all the same.
            let mode = [mode, Mode::WithEquipment]
                .into_iter()
                .find(|&mode| position.takes(id, unit, mode).is_ok())?;
            let queued_there = position[unit].passage.berth.is_some_and(|berth| berth.site == id);
            Some((queued_there, Role::Embark(site.hexes[0], mode)))
        });
        let by_road = side == scenario.withdrawing && !scenario.map.exits(side).is_empty();
        let roles = by_road.then_some((false, Role::Withdraw)).into_iter().chain(sites);
        let ways = roles.filter_map(|(queued_there, role)| {
            Some(((!queued_there, self.itinerary(position, unit, role)?.0.len()), role))
        });
        let nearest = ways.min_by_key(|&(rank, _)| rank).map(|(_, role)| role);
        nearest.ok_or_else(|| format!("{} has no way out {mode}.", scenario[unit].name))
    }
}
