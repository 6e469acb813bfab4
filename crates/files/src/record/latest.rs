//! The latest position of a record, with its checksum kept up to date.

use skedaddle_rules::{Snapshot, UnitId};

use super::changes::Changes;

#[derive(Debug, Clone)]
pub(super) struct Latest {
    pub snapshot: Snapshot,
    /// Each row's checksum, and their sum. A record of the first rules has none, and hashes the whole.
    rows: Option<(Vec<u64>, u64)>,
}

impl Latest {
    pub fn new(snapshot: Snapshot, rules_version: u32) -> Self {
        let rows = super::legacy::sums_rows(rules_version).then(|| {
            let units = (0..snapshot.units.len() as u16).map(UnitId);
            let rows: Vec<u64> = units.map(|unit| snapshot.row_checksum(unit)).collect();
            let sum = rows.iter().copied().fold(0, u64::wrapping_add);
            (rows, sum)
        });
        Self { snapshot, rows }
    }

    pub fn apply(&mut self, changes: &Changes) {
        changes.apply(&mut self.snapshot);
        let Some((rows, sum)) = &mut self.rows else { return };
        for unit in changes.units() {
            let Some(row) = rows.get_mut(unit.index()) else { continue };
            let before = std::mem::replace(row, self.snapshot.row_checksum(unit));
            *sum = sum.wrapping_sub(before).wrapping_add(*row);
        }
    }

    pub fn checksum(&self) -> u64 {
        match self.rows {
            Some((_, sum)) => self.snapshot.checksum_over(sum),
            None => self.snapshot.checksum(),
        }
    }
}
