//! Guns, which are lost and taken apart from their crews.

use bevy_ecs::prelude::*;

use crate::refusal::require;
use crate::step::{Current, Step};
use crate::world::Units;
use crate::{Arm, Event, GunPark, Hex, Men, Mode, Morale, Position, Progress, Refusal, Rules};
use crate::{State, UnitId};

/// The guns that lie in a hex with no crew.
#[derive(Component)]
pub(crate) struct LooseGuns(pub u32);

pub(crate) fn count_at(parks: &[GunPark], hex: Hex) -> u32 {
    parks.binary_search_by_key(&hex, |park| park.hex).map_or(0, |place| parks[place].count)
}

#[inline]
pub(crate) fn set_count(parks: &mut Vec<GunPark>, hex: Hex, count: u32) {
    match (parks.binary_search_by_key(&hex, |park| park.hex), count) {
        (Ok(place), 0) => drop(parks.remove(place)),
        (Ok(place), _) => parks[place].count = count,
        (Err(_), 0) => {}
        (Err(place), _) => parks.insert(place, GunPark { hex, count }),
    }
}

/// The most guns that these men can serve.
pub(crate) fn served(rules: &Rules, men: Men, state: State) -> u32 {
    if state == State::Routed { 0 } else { men.0 / rules.guns.crew.0 }
}

impl Position {
    /// The grade at which a unit serves its guns, if it has any: infantry's is one lower.
    pub fn gun_morale(&self, unit: UnitId) -> Option<Morale> {
        let formation = &self.scenario()[unit];
        (self[unit].strength.guns > 0).then_some(match (formation.arm, formation.morale) {
            (Arm::Artillery, own) => own,
            (_, Morale::Elite) => Morale::Average,
            (_, Morale::Average) => Morale::Green,
            (_, Morale::Green | Morale::Militia) => Morale::Militia,
        })
    }

    fn spare_crews(&self, unit: UnitId) -> u32 {
        served(self.rules(), self[unit].men(), self[unit].state())
            .saturating_sub(self[unit].strength.guns)
    }
}

pub(crate) fn check(position: &Position, unit: UnitId) -> Result<Step, Refusal> {
    let arm = position.scenario()[unit].arm;
    require(matches!(arm, Arm::Infantry | Arm::Artillery), Refusal::CannotManGuns)?;
    require(position[unit].state() != State::Routed, Refusal::Routed)?;
    require(position[unit].activity.progress != Progress::Done, Refusal::HalfSpent)?;
    require(position.loose_guns(position[unit].hex()) > 0, Refusal::NoLooseGuns)?;
    require(position.spare_crews(unit) > 0, Refusal::NoSpareCrews(position.rules().guns.crew))?;
    Ok(Step::ManGuns(unit))
}

pub(crate) fn man_guns(
    step: Res<Current>,
    position: Res<Position>,
    mut units: Units,
    mut hexes: Query<&mut LooseGuns>,
) {
    let Step::ManGuns(unit) = **step else { return };
    let hex = position[unit].hex();
    let mut loose = units.register.hex(&mut hexes, hex);
    let guns = loose.0.min(position.spare_crews(unit));
    loose.0 -= guns;
    units.get(unit).strength.guns += guns;
    units.note(|| Event::GunsManned { unit, hex, guns });
}

/// Leaves, in the hex where a unit stood, the guns that it can no longer serve or carry.
pub(crate) fn abandon_guns(
    position: Res<Position>,
    mut units: Units,
    mut hexes: Query<&mut LooseGuns>,
) {
    for touched in 0..units.register.touched_units.len() {
        let id = units.register.touched_units[touched];
        if position[id].strength.guns == 0 {
            continue;
        }
        let unit = units.get(id);
        let men_only =
            unit.passage.voyage.is_some_and(|voyage| voyage.mode == Mode::WithoutEquipment);
        let kept = if men_only {
            0
        } else {
            served(position.rules(), unit.strength.men, unit.condition.state)
        };
        let excess = unit.strength.guns.saturating_sub(kept);
        leave_guns(&mut units, &mut hexes, id, position[id].hex(), excess);
    }
}

pub(crate) fn leave_guns(
    units: &mut Units,
    hexes: &mut Query<&mut LooseGuns>,
    unit: UnitId,
    hex: Hex,
    most: u32,
) {
    let mut strength = units.get(unit).strength;
    let guns = most.min(strength.guns);
    if guns > 0 {
        strength.guns -= guns;
        units.register.hex(hexes, hex).0 += guns;
        units.note(|| Event::GunsLeft { unit, hex, guns });
    }
}
