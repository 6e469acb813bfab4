//! The numbers by which a side knows units under fog: its own first, and then each enemy as it
//! comes to light. The true ones would tell how many enemies there are.

use skedaddle_files::{Record, dots};
use skedaddle_rules::{Side, UnitId};

/// The true number of each unit that a seat knows. With none, he has the true numbers themselves.
pub struct Numbering(Option<Vec<UnitId>>);

impl Numbering {
    /// That of a battle as a seat knows it.
    pub fn of_battle(known: &Record) -> Self {
        Self(known.side().map(|side| {
            let (start, scenario) = (known.snapshot(0), known.scenario());
            let is_seen = |unit: &UnitId| start.concealment[unit.index()] != <_>::default();
            let first = scenario.army(side).chain(scenario.army(side.enemy()).filter(is_seen));
            first_mentions(
                first.chain(known.entries().iter().flat_map(skedaddle_files::Entry::units)),
            )
        }))
    }

    pub fn of_map(known: &dots::Record) -> Self {
        let start = known.position(0);
        Self(start.viewer().map(|side: Side| {
            let enemies = start.roll().army(side.enemy()).filter(|&unit| start.knows(unit));
            let first = start.roll().army(side).chain(enemies);
            first_mentions(first.chain(known.entries().iter().flat_map(dots::Entry::units)))
        }))
    }

    /// The units that he knows, if that is not simply all.
    pub fn units(&self) -> Option<&[UnitId]> {
        self.0.as_deref()
    }

    pub fn as_known(&self, unit: UnitId) -> UnitId {
        let place = |units: &[UnitId]| units.iter().position(|&own| own == unit);
        self.units().map_or(unit, |units| place(units).map_or(NOBODY, |own| UnitId(own as u16)))
    }

    pub fn in_truth(&self, unit: UnitId) -> UnitId {
        self.units().map_or(unit, |units| units.get(unit.index()).copied().unwrap_or(NOBODY))
    }
}

/// No scenario has such a unit, so an order that names it is refused.
const NOBODY: UnitId = UnitId(u16::MAX);

fn first_mentions(units: impl Iterator<Item = UnitId>) -> Vec<UnitId> {
    let mut met = std::collections::BTreeSet::new();
    units.filter(|&unit| met.insert(unit)).collect()
}
