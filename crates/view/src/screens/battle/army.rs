//! The viewer's army: who is idle, who is finished, and where an order would take each.

use std::sync::Mutex;

use bevy::prelude::*;
use skedaddle_ai::{Itinerary, Routes};
use skedaddle_coach::Plan;
use skedaddle_rules::{Hex, Mode, Order, Position, Progress, Reach, SiteId, Task, UnitId};

use super::game::Battle;

#[derive(Resource, Default)]
pub struct Army {
    /// The units that can do nothing more in this half.
    pub finished: Vec<UnitId>,
    /// What the standing orders will come to as this half ends.
    pub ahead: Plan,
    routes: Mutex<Routes>,
}

impl Army {
    pub fn read(&mut self, battle: &Battle) {
        let position = battle.position();
        let is_action = |order: &Order| {
            !matches!(order, Order::Queue { .. } | Order::Unqueue(_) | Order::Burn(_))
        };
        let is_finished = |&id: &UnitId| {
            position[id].activity.progress != Progress::Fresh
                && position.marches(id, false).is_empty()
                && !position
                    .options(id)
                    .iter()
                    .any(|order| is_action(order) && position.check(order).is_ok())
        };
        let acting =
            position.on_map(battle.viewer()).filter(|_| position.clock().side == battle.viewer());
        self.finished = acting.filter(is_finished).collect();
        let orders = &battle.client().standing().orders;
        let moves = orders.iter().any(|(_, tasks)| !tasks.iter().all(Task::stays));
        let is_open = battle.has_say() && position.decision().is_none();
        self.ahead = if moves && is_open {
            Plan::of_standing_orders(position, orders.clone())
        } else {
            Plan::default()
        };
    }

    pub fn itinerary(
        &self,
        position: &Position,
        unit: UnitId,
        tasks: &[Task],
    ) -> Option<Itinerary> {
        self.routes.lock().ok()?.itinerary(position, unit, tasks)
    }

    /// The tasks that take a unit to its nearest way out that suits the mode.
    pub fn way_out(
        &self,
        position: &Position,
        unit: UnitId,
        mode: Mode,
    ) -> Result<Vec<Task>, String> {
        let scenario = position.scenario();
        let side = scenario[unit].side;
        let sites = (0..).map(SiteId).zip(scenario.map.sites()).filter_map(|(id, site)| {
            // A train that is told to leave its wagons takes them all the same.
            let mode = [mode, Mode::WithEquipment]
                .into_iter()
                .find(|&mode| position.takes(id, unit, mode).is_ok())?;
            let queued_there = position[unit].passage.berth.is_some_and(|berth| berth.site == id);
            Some((queued_there, Task::embark(&scenario.map, site.hexes[0], mode)))
        });
        let by_road = side == scenario.withdrawing && !scenario.map.exits(side).is_empty();
        let all = by_road
            .then_some((false, Task::withdraw(&scenario.map, side)))
            .into_iter()
            .chain(sites);
        let ways = all.filter_map(|(queued_there, tasks)| {
            Some(((!queued_there, self.itinerary(position, unit, &tasks)?.way.len()), tasks))
        });
        let nearest = ways.min_by_key(|&(rank, _)| rank).map(|(_, tasks)| tasks);
        nearest.ok_or_else(|| format!("{} has no way out {mode}.", scenario[unit].name))
    }
}

/// The player's units that have neither acted nor been given a task or a post.
pub fn idle(battle: &Battle) -> Vec<UnitId> {
    let position = battle.position();
    let is_idle = |id: &UnitId| {
        let unit = &position[*id];
        let can_act = position.points_left(*id, false).is_ok()
            || position.threatened(battle.viewer(), unit.hex());
        unit.activity.progress == Progress::Fresh
            && !unit.queued()
            && !unit.posted()
            && battle.client().standing().tasks(*id).is_empty()
            && can_act
    };
    position.on_map(battle.viewer()).filter(is_idle).collect()
}

/// The idle units that the enemy could attack in his next half. A pursuer wants to be near
/// him, so for that side it is only those who are not in good order.
pub fn in_danger(battle: &Battle) -> Vec<UnitId> {
    let (position, side) = (battle.position(), battle.viewer());
    let scenario = position.scenario();
    let mut idle = idle(battle);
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
