//! How much of the enemy's strength bears on each hex in his next half.

use skedaddle_rules::{DistanceField, Hex, LowColumns, Position, UnitId};

use crate::reckoning::steps;

/// It goes by straight lines, so that each enemy bears on one run of rows in a column. Only the
/// ends of those are marked, and one pass then sums them all.
#[derive(Default)]
pub struct Pressure {
    strength: Vec<u32>,
    low: LowColumns,
    columns: i32,
    rows: i32,
}

impl Pressure {
    fn clear(&mut self, position: &Position) {
        let last = position.map().survey().last;
        (self.columns, self.rows) = (last.column() + 1, last.row() + 1);
        self.low = position.map().low_columns();
        self.strength.clear();
        self.strength.resize((self.columns * self.rows) as usize + 1, 0);
    }

    /// The strength that would be marching through the front of a post there.
    pub fn on_fronts(
        &mut self,
        position: &Position,
        enemies: &[(UnitId, Hex)],
        home: &DistanceField,
    ) {
        self.clear(position);
        let front = position.rules().rearguard.front.into();
        for &(id, from) in enemies {
            let half = position.fighting_strength(id).0.min(1_000_000) / 2;
            let steps = steps(position, id) as usize;
            for hex in
                [steps / 3, steps * 2 / 3].into_iter().filter_map(|step| home.way(from).nth(step))
            {
                self.add(hex, front, half);
            }
        }
        self.sum();
    }

    /// The strength that could attack it.
    pub fn reckon(&mut self, position: &Position, enemies: &[(UnitId, Hex)]) {
        self.clear(position);
        for &(id, hex) in enemies {
            // Half counts where only a road would bring him.
            let half = position.fighting_strength(id).0.min(1_000_000) / 2;
            let across_country = position.allowance(id) / u16::from(position.rules().march.clear);
            let [near, far] = [across_country.into(), steps(position, id)];
            let moves = u32::from(position[id].activity.driven == 0);
            self.add(hex, near * moves + 1, half);
            self.add(hex, far * moves + 1, half);
        }
        self.sum();
    }

    #[inline]
    pub fn at(&self, hex: Hex) -> u32 {
        self.strength[(hex.column() * self.rows + hex.row()) as usize]
    }

    fn add(&mut self, centre: Hex, radius: u32, strength: u32) {
        let columns = self.low.disc(centre, radius);
        for (column, rows) in columns.take_while(|&(column, _)| column < self.columns) {
            let [top, end] = [rows.start, rows.end]
                .map(|row| (column * self.rows + row.min(self.rows)) as usize);
            self.strength[top] = self.strength[top].wrapping_add(strength);
            self.strength[end] = self.strength[end].wrapping_sub(strength);
        }
    }

    fn sum(&mut self) {
        let mut sum = 0u32;
        for strength in &mut self.strength {
            sum = sum.wrapping_add(*strength);
            *strength = sum;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strength_is_added_to_just_the_hexes_within_the_radius() {
        let hexes =
            || (0..9).flat_map(|column| (0..8).filter_map(move |row| Hex::new(column, row)));
        for (centre, radius) in hexes().zip((0..5).cycle()) {
            let mut pressure =
                Pressure { strength: vec![0; 73], low: LowColumns::Odd, columns: 9, rows: 8 };
            pressure.add(centre, radius, 1);
            pressure.sum();
            for hex in hexes() {
                assert_eq!(
                    pressure.at(hex) == 1,
                    pressure.low.distance(hex, centre) <= radius,
                    "{centre} {hex}"
                );
            }
        }
    }
}
