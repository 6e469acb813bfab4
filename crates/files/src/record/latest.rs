//! The latest position of a record, with its checksum kept up to date.

use skedaddle_rules::{Snapshot, UnitId};

use super::format::Changes;

#[derive(Debug, Clone)]
pub(super) struct Latest {
    pub snapshot: Snapshot,
    /// The sum of its rows' checksums. A record of the first rules has none, and hashes the whole.
    rows: Option<u64>,
}

impl Latest {
    pub fn new(snapshot: Snapshot, rules_version: u32) -> Self {
        let rows = super::legacy::sums_rows(rules_version)
            .then(|| sum(&snapshot, (0..snapshot.units.len() as u16).map(UnitId)));
        Self { snapshot, rows }
    }

    pub fn apply(&mut self, changes: &Changes) {
        let units = changes.units();
        let before = sum(&self.snapshot, units.iter().copied());
        changes.apply(&mut self.snapshot);
        let after = sum(&self.snapshot, units.into_iter());
        self.rows = self.rows.map(|rows| rows.wrapping_sub(before).wrapping_add(after));
    }

    pub fn checksum(&self) -> u64 {
        self.rows.map_or_else(|| self.snapshot.checksum(), |rows| self.snapshot.checksum_over(rows))
    }
}

fn sum(snapshot: &Snapshot, units: impl Iterator<Item = UnitId>) -> u64 {
    units.map(|unit| snapshot.row_checksum(unit)).fold(0, u64::wrapping_add)
}
