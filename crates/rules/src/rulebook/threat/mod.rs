//! Section 1: threat zones. Each is an entity related to its unit, and each hex counts those
//! over it.

use bevy_ecs::change_detection::DetectChangesMut;

use crate::engine::prelude::*;
use crate::{Arm, Condition, Map, Place, Side, State, Status};

pub(super) fn plugin(world: &mut World, schedule: &mut TurnSchedule) {
    world.run_system_cached(spawn_zones).expect("the units are spawned first");
    schedule.add_to_survey(SurveySet::Threat, move_zones);
}

/// The hexes that one unit threatens: those one passable step from its centre.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ThreatZone {
    pub side: Side,
    centre: Option<Hex>,
}

/// On a zone: the unit that casts it.
#[derive(Component)]
#[relationship(relationship_target = Casts)]
struct CastBy(Entity);

/// On a unit: its zone.
#[derive(Component)]
#[relationship_target(relationship = CastBy)]
struct Casts(Entity);

impl ThreatZone {
    #[inline]
    pub fn of(side: Side, arm: Arm, place: Place, condition: Condition) -> Self {
        let fights = arm != Arm::Train && condition.state != State::Routed;
        Self { side, centre: (fights && place.status == Status::OnMap).then_some(place.hex) }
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

fn spawn_zones(units: Query<(Entity, &Side, &Arm, &Place, &Condition)>, mut commands: Commands) {
    for (unit, &side, &arm, &place, &condition) in &units {
        commands.spawn((ThreatZone::of(side, arm, place, condition), CastBy(unit)));
    }
}

/// Moves the zone of each unit that has moved, routed, rallied or gone.
fn move_zones(
    position: Res<Position>,
    units: Units<(&Side, &Arm, &Place, &Condition, &Casts)>,
    mut zones: Query<&mut ThreatZone>,
    mut hexes: Hexes<&mut Threat>,
) {
    for (_, (&side, &arm, &place, &condition, casts)) in units.touched() {
        let Ok(mut zone) = zones.get_mut(casts.0) else { continue };
        let new = ThreatZone::of(side, arm, place, condition);
        let Some(old) = zone.replace_if_neq(new) else { continue };
        for hex in old.hexes(position.map()) {
            hexes.get(hex).0[side as usize] -= 1;
        }
        for hex in new.hexes(position.map()) {
            hexes.get(hex).add(side);
        }
    }
}

impl Position {
    /// The enemies of `side` that threaten a hex.
    pub fn threateners(&self, side: Side, hex: Hex) -> impl Iterator<Item = UnitId> {
        let near = self.map().links(hex).iter().flat_map(|link| self.stack(link.to));
        near.copied().filter(move |&id| {
            let formation = &self.scenario()[id];
            let zone =
                ThreatZone::of(formation.side, formation.arm, self[id].place, self[id].condition);
            zone.side != side && zone.centre.is_some()
        })
    }
}
