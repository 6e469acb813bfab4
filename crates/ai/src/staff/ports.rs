//! Which home port a corps goes to.

use skedaddle_rules::{Mode, Order, Position, UnitId};

use super::Staff;
use crate::Role;

impl Staff {
    /// The port that gets most of the corps to the next battle, and of equals the farthest, so
    /// that room in the near ones is kept for those who need it.
    pub fn choose_port(&self, position: &Position, unit: UnitId) -> Option<Order> {
        let scenario = position.scenario();
        let mode = |id: UnitId| match (
            position[id].passage.berth,
            self.situation.schedules.get(id.index()).map(|schedule| &schedule.role),
        ) {
            (Some(berth), _) => berth.mode,
            (None, Some(&Role::Embark(_, mode))) => mode,
            _ => Mode::WithEquipment,
        };
        let expected = |port: u8| -> u64 {
            let men = |id: UnitId| {
                let [in_time, late, _] = scenario.arrival_odds(port, mode(id)).unwrap_or_default();
                u64::from(position[id].men().0) * u64::from(in_time * 3 + late * 2)
            };
            position.shipmates(unit).map(men).sum()
        };
        let rank = |&port: &u8| (expected(port), scenario.home_ports[usize::from(port)].march);
        position
            .open_ports(unit)
            .into_iter()
            .max_by_key(rank)
            .map(|port| Order::Port { unit, port })
    }
}
