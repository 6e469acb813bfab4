//! When units would sail, and what an order would lose them at the boats.

use skedaddle_ai::Role;
use skedaddle_rules::{Mode, Order, Position, Sailing, SiteId, Task, UnitId};

use super::army::Army;
use super::game::Battle;
use crate::app::words::sentence;

/// A site's queue if some units were sent to it now, beside those who are on their way.
pub fn sailings(
    battle: &Battle,
    army: &Army,
    site: SiteId,
    sent: &[(UnitId, Mode)],
) -> Vec<Sailing> {
    let position = battle.position();
    let (map, calendar) = (position.map(), &position.scenario().calendar);
    let bound = battle.client().standing().orders.iter().filter_map(|(unit, tasks)| {
        let (_, mode) = berth(position, tasks).filter(|&(own, _)| own == site)?;
        sent.iter().all(|(other, _)| other != unit).then_some((*unit, mode))
    });
    let arrival = |(unit, mode): (UnitId, Mode)| {
        let hex = map.site(site).hexes[0];
        let is_there = position.check(&Order::Embark { unit, mode, hex: Some(hex) }).is_ok();
        let turns = if is_there {
            1
        } else {
            army.itinerary(position, unit, &Task::embark(map, hex, mode))?.turns
        };
        let turn = (u32::from(position.clock().turn) + turns.max(1) - 1)
            .min(u32::from(calendar.turns) + 1);
        Some((unit, mode, calendar.first_hour(turn as u16)))
    };
    let mut coming: Vec<_> = bound.chain(sent.iter().copied()).filter_map(arrival).collect();
    coming.sort_by_key(|&(.., hour)| hour);
    position.forecast_with(site, &coming)
}

/// Where and how some tasks end by embarking.
fn berth(position: &Position, tasks: &[Task]) -> Option<(SiteId, Mode)> {
    let Role::Embark(hex, mode) = Role::of(tasks) else { return None };
    Some((position.map().site_at(hex)?, mode))
}

/// What a unit is about to be told, as far as the boats go.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Leaves,
    Joins(SiteId, Mode),
}

impl Effect {
    pub fn of_order(position: &Position, order: &Order) -> Option<Self> {
        use Order as O;
        match *order {
            O::Embark { unit, mode, hex } => {
                Some(Self::Joins(position.site_for(unit, mode, hex).ok()?, mode))
            }
            O::March { .. }
            | O::Attack { .. }
            | O::Bombard { .. }
            | O::Obstruct { .. }
            | O::Rearguard(_)
            | O::Unqueue(_) => Some(Self::Leaves),
            _ => None,
        }
    }

    pub fn of_tasks(position: &Position, tasks: &[Task]) -> Option<Self> {
        let joins = berth(position, tasks).map(|(site, mode)| Self::Joins(site, mode));
        joins.or(Task::goal(tasks).map(|_| Self::Leaves))
    }
}

/// What the player should know before some units are told such things.
pub fn warning(battle: &Battle, army: &Army, effects: &[(UnitId, Effect)]) -> Option<String> {
    let position = battle.position();
    let scenario = position.scenario();
    let wastes = |&(unit, effect): &(UnitId, Effect)| {
        let berth = position[unit].passage.berth.filter(|berth| f64::from(berth.loaded) > 0.0)?;
        let stays = matches!(effect, Effect::Joins(site, _) if site == berth.site);
        let (name, cost) = (&scenario[unit].name, position.shipping_cost(unit, berth.mode));
        (!stays).then(|| {
            format!(
                "{name} would lose its place, and the {} of {cost} points that it has loaded.",
                berth.loaded
            )
        })
    };
    let mut warnings: Vec<String> = effects.iter().filter_map(wastes).take(3).collect();
    let mut late = Vec::new();
    for site in (0..scenario.map.sites().len()).map(|site| SiteId(site as _)) {
        let joins = |&(unit, effect): &(UnitId, Effect)| match effect {
            Effect::Joins(own, mode) if own == site => Some((unit, mode)),
            _ => None,
        };
        let sent: Vec<(UnitId, Mode)> = effects.iter().filter_map(joins).collect();
        let queue = if sent.is_empty() { Vec::new() } else { sailings(battle, army, site, &sent) };
        let left =
            queue.into_iter().filter(|sailing| sailing.hour.is_none()).map(|sailing| sailing.unit);
        late.extend(left.filter(|unit| sent.iter().any(|(own, _)| own == unit)));
    }
    warnings.extend((!late.is_empty()).then(|| {
        sentence(format!("Too late for a ship, as things stand: {}", scenario.names(&late)))
    }));
    (!warnings.is_empty()).then(|| warnings.join(" "))
}
