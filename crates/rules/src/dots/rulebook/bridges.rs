//! Bridges, which either side may burn and mend.

use super::Refusal;
use super::check::require;
use super::prelude::*;
use crate::dots::{StretchId, Way};

pub(super) struct Obstruct {
    pub unit: UnitId,
    pub toward: DotId,
}

pub(super) fn plugin(steps: &mut Steps) {
    steps.add::<Obstruct, _>(Resolve, burn_bridge);
}

impl Position {
    /// The bridge beside a unit on the road to a dot or a halt, if the unit may try to burn it.
    pub fn bridge_to_burn(&self, unit: UnitId, toward: DotId) -> Result<StretchId, Refusal> {
        let (country, from) = (self.country(), self[unit].dot());
        let leads_there = |&&(next, stretch): &&(DotId, StretchId)| {
            country[stretch].has_bridge && [next, country.beyond(from, next)].contains(&toward)
        };
        let &(_, stretch) =
            country.links(from).iter().find(leads_there).ok_or(Refusal::NoBridge)?;
        require(self.roll().rules.obstacle.allowed, Refusal::NoBurning)?;
        require(self.way(stretch).work == 0, Refusal::AlreadyBurned)?;
        require(self.roll()[unit].arm.leads_attacks(), Refusal::CannotBurn)?;
        require(self[unit].state() != State::Routed, Refusal::Routed)?;
        require(!self.way(stretch).tried, Refusal::HasTried)?;
        Ok(stretch)
    }
}

fn burn_bridge(
    order: Current<Obstruct>,
    position: Res<Position>,
    mut units: Units<&mut March>,
    mut stretches: Stretches<&mut Way>,
    mut dice: ResMut<Dice>,
    mut journal: ResMut<Journal>,
) {
    let Obstruct { unit, toward } = *order;
    let Ok(stretch) = position.bridge_to_burn(unit, toward) else { return };
    let numbers = position.numbers();
    stretches.get(stretch).tried = true;
    units.get(unit).spent += i32::from(numbers.delay);
    let die = dice.d6(Roll::Burning { stretch: stretch.0, turn: position.clock().turn });
    if u16::from(die) >= numbers.burning {
        stretches.get(stretch).work = numbers.mending;
        journal.note(Event::BridgeBurned { stretch });
    } else {
        journal.note(Event::BridgeStood { unit, stretch });
    }
}

/// By day, troops that have waited all the half to cross a burned bridge work on it.
pub(super) fn mend_bridges(
    position: Res<Position>,
    mut stretches: Stretches<&mut Way>,
    mut journal: ResMut<Journal>,
) {
    let can_work = |&id: &UnitId| {
        position.roll()[id].arm.leads_attacks()
            && position[id].state() != State::Routed
            && position[id].march.spent == 0
            && !position.is_night()
    };
    let workers = position.on_map(position.clock().side).filter(can_work);
    let mut waited: Vec<StretchId> =
        workers.filter_map(|id| Some(position.next_stretch(id)?.0)).collect();
    waited.sort_unstable();
    waited.dedup();
    for stretch in waited.into_iter().filter(|&stretch| position.way(stretch).work > 0) {
        let mut way = stretches.get(stretch);
        way.work -= 1;
        journal.note(Event::Mended { stretch, work: way.work });
    }
}
