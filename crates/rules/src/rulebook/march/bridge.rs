//! Bridges that pass only so many units in a half.

use super::costs::GroundCosts;
use crate::{Activity, Hex, Map, Position, Reach, UnitId};

impl Activity {
    /// Takes up room on any bridge between two hexes, until the unit's own half next ends.
    pub(crate) fn cross(&mut self, map: &Map, from: Hex, to: Hex) {
        self.bridges |= between(map, from, to);
    }
}

impl Position {
    /// Whether a bridge has room for all these units, however they are moving.
    pub(crate) fn passes(&self, units: &[UnitId], bridge: u8) -> bool {
        let new = units.iter().filter(|&&unit| self[unit].activity.bridges >> bridge & 1 == 0);
        new.count() <= self.bridge_room(bridge).into()
    }

    /// How many more units can go over a bridge in this half.
    pub fn bridge_room(&self, bridge: u8) -> u16 {
        let over =
            self.snapshot().units.iter().filter(|unit| unit.activity.bridges >> bridge & 1 == 1);
        self.map().survey().bridges[usize::from(bridge)].units.saturating_sub(over.count() as u16)
    }

    #[cold]
    pub(super) fn is_jammed(&self, unit: UnitId, bridge: u8) -> bool {
        self[unit].activity.bridges >> bridge & 1 == 0 && self.bridge_room(bridge) == 0
    }
}

/// Whether so many marching points could take a unit from a hex over a bridge.
#[inline]
pub(super) fn is_any_near(position: &Position, from: Hex, points: u16) -> bool {
    let steps = || u32::from(points / GroundCosts::new(position.rules()).cheapest()).max(1);
    let bridges = &position.map().survey().bridges;
    bridges.iter().any(|bridge| position.distance(from, bridge.between[0]) <= steps())
}

/// The bit of any bridge between two hexes.
#[inline]
pub(super) fn between(map: &Map, from: Hex, to: Hex) -> u16 {
    let link = (!map.survey().bridges.is_empty()).then(|| map.link(from, to)).flatten();
    link.and_then(|link| link.bridge).map_or(0, |bridge| 1 << bridge)
}

/// A bit for each bridge on a way.
#[inline]
pub(super) fn crossed(position: &Position, way: &[Hex]) -> u16 {
    way.windows(2).fold(0, |bits, step| bits | between(position.map(), step[0], step[1]))
}

/// The near end of a full bridge that lies between a unit and a hex.
pub(super) fn jam_before(position: &Position, unit: UnitId, to: Hex) -> Option<Hex> {
    let from = position[unit].hex();
    (0..).zip(&position.map().survey().bridges).find_map(|(place, bridge)| {
        let mut ends = bridge.between;
        ends.sort_by_key(|end| position.distance(*end, from));
        let [near, far] = ends;
        let between = position.distance(far, to) < position.distance(near, to)
            && position.distance(from, near) + position.distance(far, to)
                < Reach::radius(position, unit);
        (between && position.is_jammed(unit, place)).then_some(near)
    })
}
