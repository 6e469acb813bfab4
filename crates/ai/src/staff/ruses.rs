//! When a unit that is about to go leaves a ruse behind it.

use skedaddle_rules::{Order, Position, UnitId};

use super::{Duty, Staff};
use crate::{Role, legal};

impl Staff {
    /// Puts a ruse before an order to march or to break off, where it could deceive: an enemy is
    /// near, and the unit has the dark or an empty field to get away in.
    pub(super) fn mask(&mut self, position: &Position, duty: Duty, order: Order) -> Order {
        let (Order::March { unit, .. } | Order::BreakOff(unit)) = order else { return order };
        let leaves = !matches!(self.situation.roles[unit.index()], Role::Assault(_) | Role::Rest);
        let wanted = position.viewer().is_some() && leaves;
        let ruse = wanted.then(|| legal(position, Order::Ruse(unit))).flatten();
        let Some(ruse) = ruse.filter(|_| deceives(position, unit)) else { return order };
        self.duties.push(duty);
        ruse
    }
}

fn deceives(view: &Position, unit: UnitId) -> bool {
    let here = view[unit].hex();
    let sight = &view.rules().sight;
    let range = u32::from(sight.range);
    let within = |steps| {
        view.on_map(view.clock().side.enemy())
            .any(|id| view.distance(view[id].hex(), here) <= steps)
    };
    let lurks = view.markers().any(|(_, seen)| view.distance(seen.hex, here) <= range * 2);
    (lurks || within(range * 2)) && (view.is_night() || !within(range))
}
