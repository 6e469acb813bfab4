//! A beach is a last resort. It takes men only, and whoever makes for it no longer covers the wagons.

use skedaddle_rules::{Arm, Mode, Position, SiteKind, UnitId};

use super::outlets::Outlet;
use crate::distances::to_go;
use crate::reckoning::{halves_left, marches};
use crate::situation::Situation;

/// The turns that are kept in hand for getting off by a beach.
const IN_HAND: i64 = 3;
/// A port that is so many per cent barred cannot be relied on.
const IN_DOUBT: i64 = 50;

/// Keeps those whom a port can serve away from the beaches, until these need all the time that is
/// left to lift the men that the ports cannot. Batteries, which are dear to ship, may go when they like.
pub fn spare_the_beaches(position: &Position, situation: &Situation, outlets: &mut [Outlet]) {
    let scenario = position.scenario();
    let all = |kind| outlets.iter().filter(move |outlet| outlet.is(kind));
    let pace: i64 = all(SiteKind::Beach).map(|beach| beach.pace).sum();
    if pace == 0 {
        return;
    }
    let room: i64 = all(SiteKind::Port).map(|port| port.capacity(position, 0) - port.booked).sum();
    let least_cost = |&unit: &UnitId| {
        let is_train = scenario[unit].arm == Arm::Train;
        let mode = if is_train { Mode::WithEquipment } else { Mode::WithoutEquipment };
        scenario.shipping_value(unit, mode).thousandths()
    };
    let overflow = (situation.units.iter().map(least_cost).sum::<i64>() - room).max(0);

    let left = halves_left(position, scenario.withdrawing);
    let eta = |outlet: &Outlet, unit| {
        let distance = outlet.field(position, unit).at(position[unit].hex());
        i64::from(marches(position, unit, to_go(position, outlet.goal, distance), false))
    };
    let is_served = |&unit: &UnitId| {
        let serves = |port: &Outlet| {
            let eta = eta(port, unit);
            port.pace > 0 && eta < left && port.barred(eta) < IN_DOUBT
        };
        scenario[unit].arm != Arm::Artillery
            && !position[unit].queued()
            && all(SiteKind::Port).any(serves)
    };
    let served: Vec<UnitId> = situation.units.iter().copied().filter(is_served).collect();
    for beach in outlets.iter_mut().filter(|outlet| outlet.is(SiteKind::Beach)) {
        let can_wait = |&unit: &UnitId| left > eta(beach, unit) + overflow / pace + IN_HAND;
        beach.kept_away = served.iter().copied().filter(can_wait).collect();
    }
}
