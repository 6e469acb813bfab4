//! How much of each army bears on each hex.

use skedaddle_rules::{Hex, LowColumns, Position};
use strum::EnumCount;

/// Something that is summed over the units near a hex.
#[derive(Clone, Copy, EnumCount)]
pub enum Bearing {
    /// The enemy's strength that could attack it in his next half.
    Danger,
    /// The same of his cavalry in good order.
    Horse,
    /// His strength within two hexes.
    Foes,
    /// His guns that have it in range.
    Guns,
    /// The side's own strength that could attack it in this half.
    Support,
    /// The same within two hexes.
    Friends,
    /// The withdrawing side's worth within a post's front of it, posts apart.
    Wards,
    /// The enemy's worth or strength that will be about there after his next march.
    Coming,
}

/// It goes by straight lines, so that each unit bears on one run of rows in a column. Only the
/// ends of those are marked, and one pass then sums them all.
#[derive(Default)]
pub struct Pressure {
    sums: Vec<[u16; Bearing::COUNT]>,
    low: LowColumns,
    columns: i32,
    rows: i32,
}

impl Pressure {
    pub fn clear(&mut self, position: &Position) {
        let last = position.map().survey().last;
        (self.columns, self.rows) = (last.column() + 1, last.row() + 1);
        self.low = position.map().low_columns();
        self.sums.clear();
        self.sums.resize((self.columns * self.rows) as usize + 1, [0; Bearing::COUNT]);
    }

    /// Each [`Bearing`], once all has been added and [summed](Self::sum).
    #[inline]
    pub fn at(&self, hex: Hex) -> [i32; Bearing::COUNT] {
        self.sums[(hex.column() * self.rows + hex.row()) as usize].map(i32::from)
    }

    pub fn add(&mut self, bearing: Bearing, centre: Hex, radius: u32, amount: i32) {
        let columns = self.low.disc(centre, radius).filter(|_| amount > 0);
        for (column, rows) in columns.take_while(|&(column, _)| column < self.columns) {
            let [top, end] = [rows.start, rows.end]
                .map(|row| (column * self.rows + row.min(self.rows)) as usize);
            let [top, end] = [(top, amount), (end, -amount)];
            for (place, amount) in [top, end] {
                let sum = &mut self.sums[place][bearing as usize];
                *sum = sum.wrapping_add(amount as u16);
            }
        }
    }

    pub fn sum(&mut self) {
        let mut so_far = [0u16; Bearing::COUNT];
        for sums in &mut self.sums {
            so_far = std::array::from_fn(|place| so_far[place].wrapping_add(sums[place]));
            *sums = so_far;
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
            let sums = vec![[0; Bearing::COUNT]; 73];
            let mut pressure = Pressure { sums, low: LowColumns::Odd, columns: 9, rows: 8 };
            pressure.add(Bearing::Danger, centre, radius, 1);
            pressure.sum();
            for hex in hexes() {
                assert_eq!(
                    pressure.at(hex)[0] == 1,
                    pressure.low.distance(hex, centre) <= radius,
                    "{centre} {hex}"
                );
            }
        }
    }
}
