//! The order in which a queue loads.

use skedaddle_rules::{Mode, Order, Position, SiteId, UnitId};

use crate::reckoning::worth;

pub(super) fn to_load(position: &Position, unit: UnitId) -> i64 {
    let left = position[unit]
        .passage
        .berth
        .map(|berth| position.shipping_cost(unit, berth.mode) - berth.loaded);
    left.map_or(0, |left| left.thousandths().max(0))
}

/// Puts first in each queue the unit that saves most for the points that it still needs.
pub(super) fn sort_queues(position: &Position) -> Option<Order> {
    let scenario = position.scenario();
    let sites = (0..scenario.map.sites().len() as u16)
        .map(SiteId)
        .filter(|_| position.clock().side == skedaddle_rules::Side::Union);
    sites.into_iter().find_map(|site| {
        let queue = Some(position.queue(site)).filter(|queue| queue.len() > 1)?;
        let lift = scenario.lift(scenario.map.site(site).kind, position.hour());
        let merit = |unit: UnitId| {
            let mode = position[unit].passage.berth.map_or(Mode::WithEquipment, |berth| berth.mode);
            let needs = to_load(position, unit);
            if needs > lift.thousandths() {
                0
            } else {
                worth(position, unit, mode).max(0) * 1000 / needs.max(1)
            }
        };
        let best = queue.iter().copied().max_by_key(|&unit| merit(unit))?;
        // A small gain is not worth an order.
        (merit(best) > merit(queue[0]) * 5 / 4).then_some(Order::Queue { unit: best, place: 1 })
    })
}
