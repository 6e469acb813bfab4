//! Small sums about a position that every layer of a commander needs.

use skedaddle_rules::{Arm, Mode, Position, Side, State, UnitId};

pub fn can_fight(position: &Position, unit: UnitId) -> bool {
    position.scenario()[unit].arm != Arm::Train && position[unit].state() != State::Routed
}

/// The hexes in a march by road.
pub fn steps(position: &Position, unit: UnitId) -> u32 {
    u32::from(position.allowance(unit)) / u32::from(position.rules().march.road)
}

/// The marching points that a unit can use in a half. Wagons keep to the road, so any that are too
/// few for a step along it are no use to them.
pub fn pace(position: &Position, unit: UnitId) -> u16 {
    let (points, road) = (position.allowance(unit), u16::from(position.rules().march.road));
    if position.scenario()[unit].arm == Arm::Train {
        (points - points % road).max(road)
    } else {
        points.max(1)
    }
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

/// What losing a unit would cost, in the same measure.
pub fn stake(position: &Position, unit: UnitId) -> i64 {
    let kit = position.scenario().materiel(unit, position[unit].strength.guns);
    let men = i64::from(position[unit].men().0);
    (men + kit) * if position[unit].state() == State::Routed { 50 } else { 100 }
}

/// In how many turns a unit could have gone so many marching points: 0 is this one.
pub fn marches(position: &Position, unit: UnitId, to_go: u16, forced: bool) -> u32 {
    let march = &position.rules().march;
    let forces = forced && position.scenario()[unit].arm != Arm::Train;
    let points = u32::from(position.allowance(unit)) + u32::from(forces) * u32::from(march.forced);
    // Points that are too few for another step are lost.
    let pace = (points - points % u32::from(march.road)).max(march.road.into());
    let marches =
        (u32::from(to_go).max(1) + u32::from(position[unit].activity.driven)).div_ceil(pace);
    marches.saturating_sub(1) + u32::from(position[unit].posted())
}

/// The halves that a side has still to play after its next, or after this one if it is its own.
pub fn halves_left(position: &Position, side: Side) -> i64 {
    let has_had_it = position.clock().side != side && position.scenario().calendar.first == side;
    i64::from(turns_left(position)) - i64::from(has_had_it)
}
