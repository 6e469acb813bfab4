//! Rations, depots, rest and the stragglers that cavalry gathers.

use super::prelude::*;
use crate::dots::model::{Depot, Rations};

/// Whichever side is alone at a depot helps itself.
pub(super) fn visit_depots(
    position: Res<Position>,
    mut units: Units<(&Station, &mut Rations)>,
    mut dots: Dots<&mut Depot>,
    mut journal: ResMut<Journal>,
) {
    let roll = position.roll();
    for dot in dots.select(|depot| depot.0.is_some()) {
        let there: Vec<UnitId> =
            units.select(|(station, _)| station.status == Status::OnMap && station.dot == dot);
        let own = there.iter().filter(|&&id| roll[id].side == roll.withdrawing).count();
        if own == there.len() {
            // The withdrawing side eats either side's stores.
            for unit in there {
                if units.peek(unit).1.0 < position.numbers().rations {
                    units.get(unit).1.0 = position.numbers().rations;
                    journal.note(Event::Fed { unit, dot });
                }
            }
        } else if own == 0 && dots.peek(dot).0 == Some(roll.withdrawing) {
            dots.get(dot).0 = None;
            journal.note(Event::DepotLost { dot });
        }
    }
}

impl Position {
    /// Whether a unit has nothing left to eat.
    pub fn is_hungry(&self, unit: UnitId) -> bool {
        self.roll()[unit].side == self.roll().withdrawing && self[unit].rations() == 0
    }

    /// The pursuer's cavalry that would gather stragglers from a column at a dot.
    pub fn harrier(&self, dot: DotId) -> Option<UnitId> {
        let side = self.roll().withdrawing;
        let covers = |id: UnitId| self[id].station.posted || self.is_fit_cavalry(id);
        let near = self.country().links(dot).iter().filter(|&&(_, way)| self.way(way).work == 0);
        let mut riders = near.flat_map(|&(next, _)| self.at(side.enemy(), next));
        let rider = riders.find(|&id| self.is_fit_cavalry(id) && !self.is_spent(id));
        rider.filter(|_| !self.at(side, dot).any(covers))
    }
}

/// As the pursuer's half ends, by day.
pub(super) fn gather_stragglers(
    position: Res<Position>,
    mut units: Units<&mut Strength>,
    mut journal: ResMut<Journal>,
) {
    let roll = position.roll();
    if position.clock().side == roll.withdrawing || position.is_night() {
        return;
    }
    for unit in position.on_map(roll.withdrawing) {
        let (force, dot) = (&position[unit], position[unit].dot());
        let men = force.men().percent(position.numbers().harried.min(50));
        let is_column = force.march.moved && !force.march.fought && roll[unit].arm == Arm::Infantry;
        if is_column
            && men > Men::NONE
            && let Some(by) = position.harrier(dot)
        {
            units.get(unit).capture(men);
            journal.note(Event::Harried { unit, dot, by, men });
        }
    }
}

/// A unit that has neither moved nor fought in the turn recovers, and if it is fed sheds fatigue.
pub(super) fn rest(
    position: Res<Position>,
    mut units: Units<(&mut Condition, &mut March)>,
    mut journal: ResMut<Journal>,
) {
    for unit in position.roll().units().filter(|&id| position[id].on_map()) {
        let (mut condition, mut march) = units.get(unit);
        let is_busy = std::mem::take(&mut march.moved) | std::mem::take(&mut march.fought);
        if !is_busy && !position.is_hungry(unit) {
            condition.fatigue = condition.fatigue.saturating_sub(position.numbers().rest as u8);
        }
        if !is_busy && condition.state != State::Good {
            let is_routed = condition.state == State::Routed;
            condition.state = if is_routed { State::Disordered } else { State::Good };
            journal.note(Event::Recovered { unit, state: condition.state });
        }
    }
}

/// At dawn each of the withdrawing side's units eats a day's food, or loses men for want of it.
pub(super) fn eat(
    position: Res<Position>,
    mut units: Units<(&Station, &mut Rations, &mut Strength)>,
    mut journal: ResMut<Journal>,
) {
    let roll = position.roll();
    for unit in position.on_map(roll.withdrawing).filter(|_| position.is_night()) {
        let (station, mut rations, mut strength) = units.get(unit);
        let (dot, men) = (station.dot, strength.men.percent(position.numbers().hunger.min(50)));
        if station.status != Status::OnMap || position.depot(dot).is_some() {
            continue;
        }
        if rations.0 > 0 {
            rations.0 -= 1;
        } else if men > Men::NONE && roll[unit].arm.leads_attacks() {
            strength.capture(men);
            journal.note(Event::Straggled { unit, dot, men, hungry: true });
        }
    }
}
