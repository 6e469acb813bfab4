//! The viewer's standing orders, and where they lead.

use std::collections::BTreeMap;
use std::sync::Mutex;

use bevy::prelude::*;
use skedaddle_ai::{Itineraries, Role};
use skedaddle_rules::{Hex, Mode, Order, Position, Progress, Reach, SiteId, UnitId};

use super::game::Battle;
use crate::task::Task;

#[derive(Resource, Default)]
pub struct Standing {
    pub orders: BTreeMap<UnitId, Role>,
    /// The viewer's units that can do nothing more in this half.
    pub finished: Vec<UnitId>,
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
        let is_deed = |order: &Order| {
            !matches!(order, Order::Queue { .. } | Order::Unqueue(_) | Order::Burn(_))
        };
        let is_finished = |&id: &UnitId| {
            position[id].activity.progress != Progress::Fresh
                && position.marches(id, false).is_empty()
                && !position
                    .options(id)
                    .iter()
                    .any(|order| is_deed(order) && position.check(order).is_ok())
        };
        let acting =
            position.on_map(battle.viewer()).filter(|_| position.clock().side == battle.viewer());
        self.finished = acting.filter(is_finished).collect();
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

    /// The player's units that have neither acted nor been given a task or a post.
    pub fn idle(&self, battle: &Battle) -> Vec<UnitId> {
        let position = battle.position();
        let idle = |id: &UnitId| {
            let unit = &position[*id];
            let can_act = position.points_left(*id, false).is_ok()
                || position.threatened(battle.viewer(), unit.hex());
            unit.activity.progress == Progress::Fresh
                && !unit.queued()
                && !unit.posted()
                && !self.orders.contains_key(id)
                && can_act
        };
        position.on_map(battle.viewer()).filter(idle).collect()
    }

    /// The idle units that the enemy could attack in his next half. A pursuer wants to be near
    /// him, so for that side it is only those who are not in good order.
    pub fn in_danger(&self, battle: &Battle) -> Vec<UnitId> {
        let (position, side) = (battle.position(), battle.viewer());
        let scenario = position.scenario();
        let mut idle = self.idle(battle);
        idle.retain(|&id| {
            side == scenario.withdrawing || position[id].state() != skedaddle_rules::State::Good
        });
        let mut reach = Reach::default();
        let mut stands: Vec<Hex> = Vec::new();
        for enemy in position.on_map(side.enemy()).filter(|&id| scenario[id].arm.leads_attacks()) {
            reach.search(position, enemy, false);
            stands.extend(reach.hexes().map(|(hex, _)| hex).chain([position[enemy].hex()]));
        }
        idle.retain(|&id| {
            position.map().links(position[id].hex()).iter().any(|link| stands.contains(&link.to))
        });
        idle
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
