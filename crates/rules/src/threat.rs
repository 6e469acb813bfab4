//! Threat zones. Each unit has one as an entity of its own, and each hex counts those over it.

use bevy_ecs::prelude::*;

use crate::world::Register;
use crate::{Arm, Condition, Formation, Hex, Map, Place, Position, Side, State, Status, UnitId};

/// The hexes that one unit threatens: those one passable step from its centre.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ThreatZone {
    pub side: Side,
    centre: Option<Hex>,
}

impl ThreatZone {
    pub fn of(formation: &Formation, place: Place, condition: Condition) -> Self {
        let fights = formation.arm != Arm::Train && condition.state != State::Routed;
        let centre = (fights && place.status == Status::OnMap).then_some(place.hex);
        Self { side: formation.side, centre }
    }

    pub fn hexes(self, map: &Map) -> impl Iterator<Item = Hex> {
        self.centre.map_or(&[][..], |hex| map.links(hex)).iter().map(|link| link.to)
    }
}

/// How many of each side's zones cover a hex.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Threat([u16; 2]);

impl Threat {
    #[inline]
    pub fn by(self, side: Side) -> bool {
        self.0[side as usize] > 0
    }

    pub fn add(&mut self, side: Side) {
        self.0[side as usize] += 1;
    }
}

/// Moves the zone of each unit that has moved, routed, rallied or gone.
pub(crate) fn move_zones(
    position: Res<Position>,
    mut register: ResMut<Register>,
    units: Query<(&Place, &Condition)>,
    mut zones: Query<&mut ThreatZone>,
    mut hexes: Query<&mut Threat>,
) {
    let scenario = position.scenario();
    for touched in 0..register.touched_units.len() {
        let id = register.touched_units[touched];
        let Ok((&place, &condition)) = units.get(register.units[id.index()]) else { continue };
        let Ok(mut zone) = zones.get_mut(register.zones[id.index()]) else { continue };
        let new = ThreatZone::of(&scenario[id], place, condition);
        let Some(old) = zone.replace_if_neq(new) else { continue };
        for hex in old.hexes(&scenario.map) {
            register.hex(&mut hexes, hex).0[old.side as usize] -= 1;
        }
        for hex in new.hexes(&scenario.map) {
            register.hex(&mut hexes, hex).add(new.side);
        }
    }
}

impl Position {
    /// The enemies of `side` that threaten a hex.
    pub fn threateners(&self, side: Side, hex: Hex) -> impl Iterator<Item = UnitId> {
        let near = self.map().links(hex).iter().flat_map(|link| self.stack(link.to));
        near.copied().filter(move |&id| {
            let zone = ThreatZone::of(&self.scenario()[id], self[id].place, self[id].condition);
            zone.side != side && zone.centre.is_some()
        })
    }
}
