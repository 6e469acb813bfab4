//! Small sums about a position that every layer of a commander needs.

use skedaddle_rules::{Arm, Mode, Position, State, UnitId};

pub fn can_fight(position: &Position, unit: UnitId) -> bool {
    position.scenario()[unit].arm != Arm::Train && position[unit].state() != State::Routed
}

/// The hexes in a march by road.
pub fn steps(position: &Position, unit: UnitId) -> u32 {
    u32::from(position.allowance(unit)) / u32::from(position.rules().march.road)
}

/// The turns still to be played after this one.
pub fn turns_left(position: &Position) -> u32 {
    u32::from(position.scenario().calendar.turns - position.clock().turn)
}

/// What saving a unit adds to the score, in men times per cent.
pub fn worth(position: &Position, unit: UnitId, mode: Mode) -> i64 {
    let scenario = position.scenario();
    let table = &position.rules().score;
    let men = i64::from(position[unit].men().0);
    let kit = scenario.materiel(unit, position[unit].strength.guns);
    let saved = match (position[unit].state(), mode) {
        (State::Routed, _) => men * i64::from(table.stragglers),
        (_, Mode::WithoutEquipment) => men * i64::from(table.without_equipment),
        (State::Good, _) => (men + kit) * i64::from(table.good_order),
        (State::Disordered, _) => (men + kit) * i64::from(table.disordered),
    };
    saved - (men + kit) * i64::from(table.left_behind)
}
