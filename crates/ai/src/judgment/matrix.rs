//! The little algebra that learning needs. A library's would choose its instructions by the
//! processor, and so round differently from one machine to the next.

use serde::{Deserialize, Serialize};
use wide::f32x8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Matrix {
    pub columns: usize,
    /// Row by row.
    pub values: Vec<f32>,
}

impl Matrix {
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { columns, values: vec![0.0; rows * columns] }
    }

    pub fn identity(size: usize) -> Self {
        Self {
            columns: size,
            values: (0..size * size).map(|place| f32::from(place % (size + 1) == 0)).collect(),
        }
    }

    fn rows(&self) -> std::slice::ChunksExact<'_, f32> {
        self.values.chunks_exact(self.columns)
    }

    pub fn transposed(&self) -> Self {
        let values = (0..self.columns).flat_map(|column| self.rows().map(move |row| row[column]));
        Self { columns: self.rows().len(), values: values.collect() }
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::new(self.rows().len(), other.columns);
        for (sums, row) in product.values.chunks_exact_mut(other.columns).zip(self.rows()) {
            for (&value, other) in row.iter().zip(other.rows()) {
                add(sums, value, other);
            }
        }
        product
    }

    /// Keeps a share of each value, and makes up the rest from another's.
    pub fn blend(&mut self, other: &Self, kept: f32) {
        for (value, other) in self.values.iter_mut().zip(&other.values) {
            let blended = *value * kept + other * (1.0 - kept);
            // Subnormal numbers are slow.
            *value = if blended.abs() < 1e-15 { 0.0 } else { blended };
        }
    }

    /// Its rows made square to those before, and of length one. A little of each row of `before`
    /// stands in where nothing else is left.
    pub fn squared_up(mut self, before: &Self) -> Self {
        let size = self.values.iter().fold(1e-9f32, |most, value| most.max(value.abs()));
        self.values
            .iter_mut()
            .zip(&before.values)
            .for_each(|(value, before)| *value = *value / size + before * 1e-5);
        for place in 0..self.rows().len() {
            let (earlier, row) =
                self.values[..(place + 1) * self.columns].split_at_mut(place * self.columns);
            // Once leaves too much rounding.
            for earlier in earlier.chunks_exact(self.columns).cycle().take(place * 2) {
                add(row, -dot(row, earlier), earlier);
            }
            let length = dot(row, row).sqrt().max(1e-12);
            for value in row {
                *value /= length;
            }
        }
        self
    }
}

#[inline]
pub fn add(sums: &mut [f32], times: f32, values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * times);
}

/// Of two rows of one length.
#[inline]
pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    let [(ones, one), (others, other)] = [one, other].map(<[f32]>::as_chunks);
    let product = |(&one, &other)| f32x8::from_array(one) * f32x8::from_array(other);
    let sums = ones.iter().zip(others).map(product).fold(f32x8::ZERO, |sum, product| sum + product);
    sums.to_array().into_iter().chain(one.iter().zip(other).map(|(one, other)| one * other)).sum()
}
