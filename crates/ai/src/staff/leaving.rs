//! Getting away: exits, queues, and burning what cannot be saved.

use skedaddle_rules::{Arm, Hex, Mode, Order, Position, SiteId, State, UnitId};

use super::Staff;
use crate::reckoning::{can_fight, steps, turns_left, worth};
use crate::{Role, legal};

impl Staff {
    pub(super) fn leave(&self, position: &Position, unit: UnitId) -> Option<Order> {
        let here = position[unit].hex();
        let at_exit = position.map().is_exit(position.clock().side, here);
        let rallies = || position[unit].state() == State::Routed && turns_left(position) > 0;
        match self.situation.roles[unit.index()] {
            _ if at_exit && rallies() && !position.threatened(position.clock().side, here) => None,
            // An escort does not linger where it could leave with its train.
            Role::Withdraw | Role::Exit(_) | Role::Escort(_) if at_exit => {
                legal(position, Order::Exit(unit))
            }
            Role::Embark(hex, mode) => embark(position, unit, hex, mode),
            _ => None,
        }
    }

    /// A train that stands alone within the enemy's reach is taken in his next half. One that can never
    /// get away is not worth the risk even with an escort, if he is nearly a match for it.
    pub(super) fn is_doomed(&mut self, position: &Position, unit: UnitId) -> bool {
        let scenario = position.scenario();
        let here = position[unit].hex();
        let alone = || position.stack(here).iter().all(|&id| scenario[id].arm == Arm::Train);
        let stranded = self.situation.schedules[unit.index()].stranded && turns_left(position) > 1;
        let escort =
            || position.stack(here).iter().map(|&id| position.fighting_strength(id).0).sum::<u32>();
        let enemy_moves_next =
            turns_left(position) > 0 || position.clock().side == scenario.calendar.first;
        let takes = |enemy: UnitId| {
            let from = position[enemy].hex();
            let able = scenario[enemy].arm.leads_attacks()
                && can_fight(position, enemy)
                && !position.is_spent(enemy)
                && !position.is_token(&[enemy], position.stack(here))
                && (alone() || position.fighting_strength(enemy).0 >= escort() / 4 * 3);
            able && position.distance(from, here) <= steps(position, enemy) + 1 && {
                self.reach.search(position, enemy, false);
                position
                    .map()
                    .links(here)
                    .iter()
                    .any(|link| link.to == from || self.reach.cost(link.to).is_some())
            }
        };
        (alone() || stranded)
            && enemy_moves_next
            && position.on_map(scenario.withdrawing.enemy()).any(takes)
    }
}

fn embark(position: &Position, unit: UnitId, hex: Hex, mode: Mode) -> Option<Order> {
    let site = position
        .map()
        .site_at(hex)
        .filter(|&site| position.map().reaches(position[unit].hex(), site))?;
    let berth = position[unit].passage.berth.filter(|berth| berth.site == site);
    if berth.is_some_and(|berth| berth.mode == mode) {
        return None;
    }
    // Queued units do not recover, so a shaken one stands aside while others keep the quay busy.
    let rallies = berth.is_none()
        && position[unit].state() != State::Good
        && !position.threatened(position.clock().side, position[unit].hex())
        && turns_left(position) > 1
        && (position[unit].state() == State::Routed
            || (mode == Mode::WithEquipment && is_busy(position, site)));
    (!rallies).then(|| legal(position, Order::Embark { unit, mode, hex: Some(hex) }))?
}

fn to_load(position: &Position, unit: UnitId) -> i64 {
    let left = position[unit]
        .passage
        .berth
        .map(|berth| position.shipping_cost(unit, berth.mode) - berth.loaded);
    left.map_or(0, |left| left.thousandths().max(0))
}

/// Whether a site has work for the whole of this turn.
fn is_busy(position: &Position, site: SiteId) -> bool {
    let scenario = position.scenario();
    let hours = position.hour()..scenario.calendar.first_hour(position.clock().turn + 1);
    let points: i64 =
        hours.map(|hour| scenario.rate(scenario.map.site(site).kind, hour).thousandths()).sum();
    position.queue(site).into_iter().map(|unit| to_load(position, unit)).sum::<i64>() >= points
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
