//! The units in each hex, and the room that they leave.

use std::collections::BTreeMap;

use crate::engine::prelude::*;
use crate::{Arm, Condition, Place, Side, Status, Unit};

/// The units in a hex.
#[derive(Component, Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Garrison {
    pub units: Vec<UnitId>,
    pub side: Option<Side>,
    pub brigades: u32,
    pub trains: u16,
}

impl Garrison {
    pub fn enter(&mut self, scenario: &Scenario, unit: UnitId) {
        self.units.insert(self.units.partition_point(|&other| other < unit), unit);
        self.count(scenario);
    }

    pub fn leave(&mut self, scenario: &Scenario, unit: UnitId) {
        self.units.retain(|&other| other != unit);
        self.count(scenario);
    }

    fn count(&mut self, scenario: &Scenario) {
        self.side = self.units.first().map(|&id| scenario[id].side);
        self.brigades = self.units.iter().map(|&id| size(scenario, id)).sum();
        self.trains =
            self.units.iter().filter(|&&id| scenario[id].arm == Arm::Train).count() as u16;
    }

    /// As `clone_from`, which a derived `Clone` would not do in place.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        if !(self.units.is_empty() && other.units.is_empty()) {
            self.units.clone_from(&other.units);
            self.side = other.side;
            self.brigades = other.brigades;
            self.trains = other.trains;
        }
    }
}

/// The room that a unit takes. One larger than a hex just fills it.
#[inline]
pub(super) fn size(scenario: &Scenario, unit: UnitId) -> u32 {
    scenario[unit].brigades.min(scenario.rules.stacking.brigades.into()).into()
}

/// A hex that starts overfull is as crowded as one that becomes so.
pub(crate) fn crowd_overfull_hexes(scenario: &Scenario, units: &mut [Unit]) {
    let mut brigades = BTreeMap::<Hex, u32>::new();
    for (id, unit) in scenario.units().zip(&*units).filter(|(_, unit)| unit.on_map()) {
        *brigades.entry(unit.hex()).or_default() += size(scenario, id);
    }
    for unit in units.iter_mut().filter(|unit| unit.on_map()) {
        unit.condition.crowded = brigades[&unit.hex()] > scenario.rules.stacking.brigades.into();
    }
}

/// Moves each unit that has changed hex to its new garrison, and lets thinned crowds recover.
pub(super) fn muster_garrisons(
    position: Res<Position>,
    mut units: Units<(&Place, &mut Condition)>,
    mut hexes: Hexes<&mut Garrison>,
) {
    let scenario = position.scenario();
    let limit = u32::from(scenario.rules.stacking.brigades);
    let standing = |place: &Place| (place.status == Status::OnMap).then_some(place.hex);
    let mut thinned = Vec::new();
    for (id, (place, _)) in units.touched() {
        let was = standing(&position[id].place);
        if was == standing(place) {
            continue;
        }
        if let Some(hex) = was {
            let mut garrison = hexes.get(hex);
            thinned.extend((garrison.brigades > limit).then_some(hex));
            garrison.leave(scenario, id);
        }
        if let Some(hex) = standing(place) {
            hexes.get(hex).enter(scenario, id);
        }
    }
    for hex in thinned {
        let garrison = hexes.peek(hex);
        for &id in garrison.units.iter().filter(|_| garrison.brigades <= limit) {
            let (_, mut condition) = units.get(id);
            condition.crowded = false;
        }
    }
}

impl Position {
    /// Whether a unit from elsewhere fits in a hex with nobody deploying.
    #[inline]
    pub fn has_room(&self, unit: UnitId, hex: Hex) -> bool {
        self.room(hex) >= size(self.scenario(), unit) as i32
    }

    #[inline]
    pub(super) fn room(&self, hex: Hex) -> i32 {
        i32::from(self.rules().stacking.brigades) - self.garrisons[hex].brigades as i32
    }
}
