//! The units in each hex, and the room that they leave.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::engine::prelude::*;
use crate::{Arm, Condition, Grid, Map, Place, Side, Status, Unit};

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
}

/// A position's copy of every hex's garrison.
#[derive(Debug, Clone)]
pub(crate) struct Garrisons {
    by_hex: Grid<Garrison>,
    /// For each column, a bit for each row that has anyone in it.
    occupied: Vec<u128>,
}

impl Garrisons {
    pub fn new(map: &Map) -> Self {
        let columns = map.survey().last.column() as usize + 1;
        Self { by_hex: map.grid(Garrison::default()), occupied: vec![0; columns] }
    }

    #[inline]
    pub fn change(&mut self, hex: Hex, change: impl FnOnce(&mut Garrison)) {
        let garrison = &mut self.by_hex[hex];
        let was_empty = garrison.units.is_empty();
        change(garrison);
        let flips = was_empty != garrison.units.is_empty();
        self.occupied[hex.column() as usize] ^= u128::from(flips) << hex.row();
    }

    /// In the memory that it has, which a derived `clone_from` would not use.
    #[inline]
    pub fn copy(&mut self, hex: Hex, from: &Garrison) {
        self.change(hex, |garrison| {
            garrison.units.clone_from(&from.units);
            (garrison.side, garrison.brigades, garrison.trains) =
                (from.side, from.brigades, from.trains);
        });
    }
}

impl Deref for Garrisons {
    type Target = Grid<Garrison>;

    #[inline]
    fn deref(&self) -> &Grid<Garrison> {
        &self.by_hex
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
    /// A side's units up to so many steps from a hex as the crow flies, in the order of their
    /// hexes. It costs no more in a large army than in a small one.
    #[inline]
    pub fn near(&self, side: Side, hex: Hex, steps: u32) -> impl Iterator<Item = UnitId> + Clone {
        let mut columns = self.map().low_columns().disc(hex, steps);
        let (mut column, mut rows) = (0, 0u128);
        let hexes = std::iter::from_fn(move || {
            while rows == 0 {
                let (next, run) = columns.next()?;
                let occupied = *self.garrisons.occupied.get(next as usize)?;
                (column, rows) = (next, occupied & ((1 << run.end) - 1) & (u128::MAX << run.start));
            }
            let row = rows.trailing_zeros() as i32;
            rows &= rows - 1;
            Hex::new(column, row)
        });
        let units = hexes.flat_map(|hex| self.stack(hex)).copied();
        units.filter(move |&id| self.scenario()[id].side == side)
    }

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
