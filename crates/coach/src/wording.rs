//! Plans in plain words.

use std::cmp::Reverse;

use skedaddle_rules::{Event, Hex, Mode, Order, Position, UnitId, listed};

use crate::Plan;

impl Plan {
    /// A sentence for each thing to be done, with the units that do it. They keep the plan's
    /// sequence, since one may depend on another, but marches alone come last.
    pub fn advice(&self, view: &Position) -> Vec<(Vec<UnitId>, String)> {
        let mut units: Vec<UnitId> = view.on_map(view.clock().side).collect();
        units.retain(|&unit| !self.deeds(view, unit).is_empty());
        let last_order =
            |unit| self.0.iter().rposition(|given| given.order.units().contains(&unit));
        units.sort_by_cached_key(|&unit| (self.acts(unit).is_empty(), last_order(unit)));
        grouped(view, units.into_iter().map(|unit| (unit, self.task(view, unit))))
    }

    /// The same for the few things in which it most differs from what was `done`. Those of the
    /// `key` unit count for more.
    pub(crate) fn rather_than(
        &self,
        done: &Self,
        view: &Position,
        key: Option<UnitId>,
    ) -> Vec<(Vec<UnitId>, String)> {
        const MOST: usize = 3;
        let difference = |unit: UnitId| {
            let apart = view.distance(self.halt(view, unit), done.halt(view, unit)).min(4);
            let unlike = if self.acts(unit) == done.acts(unit) { 0 } else { 4 };
            i64::from(apart + unlike)
                * size(view, unit).isqrt()
                * if key == Some(unit) { 3 } else { 1 }
        };
        let mut units: Vec<UnitId> = view.on_map(view.clock().side).collect();
        units
            .retain(|&unit| difference(unit) > 0 && self.task(view, unit) != done.task(view, unit));
        units.sort_by_cached_key(|&unit| Reverse(difference(unit)));
        let words = |unit| self.contrast(done, view, unit);
        let mut advice = grouped(view, units.into_iter().map(|unit| (unit, words(unit))));
        advice.truncate(MOST);
        advice
    }

    /// What both plans begin with is said only once.
    fn contrast(&self, done: &Self, view: &Position, unit: UnitId) -> String {
        let (better, own) = (self.deeds(view, unit), done.deeds(view, unit));
        let shared = better.iter().zip(&own).take_while(|(a, b)| a == b).count();
        if shared == 0 {
            return format!("{}, rather than {}", self.task(view, unit), done.task(view, unit));
        }
        let rest = |deeds: &[String]| match &deeds[shared..] {
            [] => "stop there".into(),
            rest => listed(rest),
        };
        let beginning = listed(&better[..shared]);
        format!("{beginning} as before, but then {}, rather than {}", rest(&better), rest(&own))
    }

    /// Where a unit's march ends.
    pub fn halt(&self, view: &Position, unit: UnitId) -> Hex {
        self.way(unit).last().copied().unwrap_or(view[unit].hex())
    }

    /// What it does besides moving.
    fn acts(&self, unit: UnitId) -> Vec<(skedaddle_rules::Verb, Option<Hex>, Option<Mode>)> {
        let acts = self
            .orders(unit)
            .filter(|order| !matches!(order, Order::March { .. } | Order::Advance(_)));
        let mode =
            |order: &Order| if let Order::Embark { mode, .. } = *order { Some(mode) } else { None };
        acts.map(|order| (order.verb(), order.target(), mode(order))).collect()
    }

    fn task(&self, view: &Position, unit: UnitId) -> String {
        match &self.deeds(view, unit)[..] {
            [] if view[unit].queued() => "stay in the queue".into(),
            [] if view[unit].posted() => "keep its post".into(),
            [] => "stand still".into(),
            deeds => listed(deeds),
        }
    }

    fn deeds(&self, view: &Position, unit: UnitId) -> Vec<String> {
        let scenario = view.scenario();
        let orders: Vec<&Order> = self.orders(unit).collect();
        let whom = |hex: Hex| {
            let mut events = self.0.iter().flat_map(|given| &given.events);
            let attacked = events.find_map(|event| match event {
                Event::Attacked { defenders, hex: at, .. } if *at == hex => Some(&defenders[..]),
                _ => None,
            });
            match attacked.unwrap_or(view.stack(hex)) {
                [] => scenario.locate(hex),
                units => scenario.names(units),
            }
        };
        let deed = |(place, order): (usize, &&Order)| {
            Some(match **order {
                // Only where a march ends is worth telling.
                Order::March { .. }
                    if matches!(orders.get(place + 1), Some(Order::March { .. })) =>
                {
                    return None;
                }
                Order::March { to, forced: false, .. } => {
                    format!("march to {}", scenario.locate(to))
                }
                Order::March { to, .. } => format!("force the march to {}", scenario.locate(to)),
                Order::Attack { hex, .. } if !scenario[unit].arm.leads_attacks() => {
                    format!("join the attack on {}", whom(hex))
                }
                Order::Attack { hex, .. } => format!("attack {}", whom(hex)),
                Order::Bombard { hex, .. } => format!("bombard {}", whom(hex)),
                Order::Embark { mode, .. } => format!("queue for a ship {mode}"),
                Order::Obstruct { to, .. } => format!("close the road to {}", scenario.locate(to)),
                Order::Exit(_) => "leave the map".into(),
                Order::Rearguard(_) => "take post as rearguard".into(),
                Order::Burn(_) => "burn its wagons".into(),
                Order::Queue { .. } => "move up the queue".into(),
                Order::Unqueue(_) => "leave the queue".into(),
                Order::Advance(_) if place + 1 == orders.len() => return None,
                ref other => other.verb().title().to_lowercase(),
            })
        };
        orders.iter().enumerate().filter_map(deed).collect()
    }
}

/// Its men, with its guns or wagons counted as men.
pub fn size(view: &Position, unit: UnitId) -> i64 {
    i64::from(view[unit].men().0) + view.scenario().materiel(unit, view[unit].strength.guns)
}

/// Units that have the same task share a sentence.
fn grouped(
    view: &Position,
    tasks: impl Iterator<Item = (UnitId, String)>,
) -> Vec<(Vec<UnitId>, String)> {
    let mut groups: Vec<(Vec<UnitId>, String)> = Vec::new();
    for (unit, task) in tasks {
        match groups.iter_mut().find(|(_, own)| *own == task) {
            Some((units, _)) => units.push(unit),
            None => groups.push((vec![unit], task)),
        }
    }
    for (units, task) in &mut groups {
        *task = format!("Have {} {}.", view.scenario().names(units), task.trim_end_matches('.'));
    }
    groups
}
