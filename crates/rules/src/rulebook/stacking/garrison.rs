//! The units in each hex, and the room that they leave.

use std::collections::BTreeMap;
use std::ops::Deref;

use crate::engine::prelude::*;
use crate::{Arm, Condition, Grid, Map, Side, Unit};

/// The units in a hex.
#[derive(Component, Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Garrison {
    pub units: Vec<UnitId>,
    pub brigades: u32,
    presence: Presence,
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
        let side = self.units.first().map(|&id| scenario[id].side);
        (self.brigades, self.presence) = (0, Presence { side, has_trains: false });
        for &id in &self.units {
            self.brigades += size(scenario, id);
            self.presence.has_trains |= scenario[id].arm == Arm::Train;
        }
    }
}

/// What a search asks of every garrison, small enough to stay in the processor's cache.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Presence {
    pub side: Option<Side>,
    pub has_trains: bool,
}

/// A position's copy of every hex's garrison.
#[derive(Debug, Clone)]
pub(crate) struct Garrisons {
    by_hex: Grid<Garrison>,
    pub presence: Grid<Presence>,
    /// For each side and column, a bit for each row that it holds.
    held: [Vec<u128>; 2],
}

impl Garrisons {
    pub fn new(map: &Map) -> Self {
        let columns = map.survey().last.column() as usize + 1;
        Self {
            by_hex: map.grid(Garrison::default()),
            presence: map.grid(Presence::default()),
            held: Side::BOTH.map(|_| vec![0; columns]),
        }
    }

    #[inline]
    pub fn change(&mut self, hex: Hex, change: impl FnOnce(&mut Garrison)) {
        let garrison = &mut self.by_hex[hex];
        change(garrison);
        let after = garrison.presence;
        let before = std::mem::replace(&mut self.presence[hex], after);
        if before.side != after.side {
            for (side, held) in Side::BOTH.into_iter().zip(&mut self.held) {
                let flips = before.side == Some(side) || after.side == Some(side);
                held[hex.column() as usize] ^= u128::from(flips) << hex.row();
            }
        }
    }

    /// In the memory that it has, which a derived `clone_from` would not use.
    #[inline]
    pub fn copy(&mut self, hex: Hex, from: &Garrison) {
        self.change(hex, |garrison| {
            garrison.units.clear();
            from.units.iter().for_each(|&unit| garrison.units.push(unit));
            (garrison.brigades, garrison.presence) = (from.brigades, from.presence);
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

fn standing(unit: &Unit) -> Option<Hex> {
    unit.on_map().then_some(unit.hex())
}

pub(super) fn has_moved(change: &Change) -> bool {
    standing(&change.before) != standing(&change.after)
}

/// Moves each unit that has changed hex to its new garrison, and lets thinned crowds recover.
pub(super) fn muster_garrisons(
    changes: Changes,
    mut position: ResMut<Position>,
    mut units: Units<&mut Condition>,
    mut hexes: Hexes<&mut Garrison>,
) {
    let Position { scenario, garrisons, .. } = &mut *position;
    let limit = u32::from(scenario.rules.stacking.brigades);
    let mut thinned = Vec::new();
    for Change { unit, before, after } in changes.iter().filter(|change| has_moved(change)) {
        if let Some(hex) = standing(before) {
            let mut garrison = hexes.get(hex);
            thinned.extend((garrison.brigades > limit).then_some(hex));
            garrison.leave(scenario, *unit);
            garrisons.copy(hex, &garrison);
        }
        if let Some(hex) = standing(after) {
            let mut garrison = hexes.get(hex);
            garrison.enter(scenario, *unit);
            garrisons.copy(hex, &garrison);
        }
    }
    hexes.forget_touched();
    for garrison in thinned.into_iter().map(|hex| &garrisons[hex]) {
        for &id in garrison.units.iter().filter(|_| garrison.brigades <= limit) {
            units.get(id).crowded = false;
        }
    }
}

impl Position {
    /// A side's units up to so many steps from a hex as the crow flies, in the order of their
    /// hexes. It costs no more in a large army than in a small one.
    #[inline]
    pub fn near(&self, side: Side, hex: Hex, steps: u32) -> impl Iterator<Item = UnitId> + Clone {
        let mut columns = self.map().low_columns().disc(hex, steps);
        let (mut column, mut rows, mut stack) = (0, 0u128, [].iter());
        std::iter::from_fn(move || {
            while stack.len() == 0 {
                while rows == 0 {
                    let (next, run) = columns.next()?;
                    let held = *self.garrisons.held[side as usize].get(next as usize)?;
                    (column, rows) = (next, held & ((1 << run.end) - (1 << run.start)));
                }
                stack = self.stack(Hex::new(column, rows.trailing_zeros() as i32)?).iter();
                rows &= rows - 1;
            }
            stack.next().copied()
        })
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
