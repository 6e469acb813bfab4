//! One layer of a network, in integers.

use wide::{i16x8, i16x16, i32x8};

/// A layer's outputs are worked out so many at a time.
pub const BLOCK: usize = 32;
const MOST_PAIRS: usize = (size_of::<super::Circumstances>() / 4).next_power_of_two();
/// A weight of 1 is this power of two.
pub const SHIFT: u32 = 12;

/// Where a layer lies among all the weights: a row for each input, and then one of biases.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    pub start: usize,
    pub inputs: usize,
    pub outputs: usize,
}

impl Shape {
    pub fn end(self) -> usize {
        self.row(self.inputs).end
    }

    pub fn row(self, input: usize) -> std::ops::Range<usize> {
        self.start + input * self.outputs..self.start + (input + 1) * self.outputs
    }
}

/// The weights as the processor wants them: those of two inputs side by side, since one
/// instruction multiplies and adds such pairs.
pub struct Layer {
    pairs: usize,
    weights: Vec<[i16x16; 4]>,
    biases: Vec<[i16; BLOCK]>,
}

impl Layer {
    pub fn new(shape: Shape, all: &[i16]) -> Self {
        let weight = |input: usize, output: usize| all[shape.row(input).start + output];
        let blocks = (0..shape.outputs).step_by(BLOCK);
        let pairs = shape.inputs / 2;
        let pack = |(first, pair): (usize, usize)| {
            std::array::from_fn(|part| {
                i16x16::from_array(std::array::from_fn(|lane| {
                    weight(pair * 2 + lane % 2, first + part * 8 + lane / 2)
                }))
            })
        };
        let each = blocks.clone().flat_map(|first| (0..pairs).map(move |pair| (first, pair)));
        // An input of 1 is 256.
        let bias =
            |first| std::array::from_fn(|lane| weight(shape.inputs, first + lane) >> (SHIFT - 8));
        Self { pairs, weights: each.map(pack).collect(), biases: blocks.map(bias).collect() }
    }

    /// Any inputs left off the end are nought.
    #[inline]
    pub fn apply(&self, inputs: &[i16], outputs: &mut [i16]) {
        // Nearly half the pairs are noughts, and are passed over.
        let pairs: &[[i16; 2]] = inputs.as_chunks().0;
        let (mut live, mut count) = ([0u8; MOST_PAIRS], 0);
        for (place, &pair) in pairs.iter().enumerate() {
            live[count % MOST_PAIRS] = place as u8;
            count += usize::from(wide::bytemuck::cast::<_, i32>(pair) != 0);
        }
        let blocks = self.biases.iter().zip(outputs.as_chunks_mut::<BLOCK>().0);
        for (block, (biases, outputs)) in blocks.enumerate() {
            let weights = &self.weights[block * self.pairs..][..pairs.len()];
            let mut sums = [i32x8::splat(1 << (SHIFT - 1)); 4];
            for place in live[..count].iter().map(|&place| usize::from(place)) {
                let pair = wide::bytemuck::cast(pairs[place]);
                let pair: i16x16 = wide::bytemuck::cast(i32x8::splat(pair));
                for (sum, weights) in sums.iter_mut().zip(&weights[place]) {
                    *sum += weights.dot(pair);
                }
            }
            let parts = outputs.as_chunks_mut().0.iter_mut().zip(biases.as_chunks().0);
            for ((outputs, &biases), sum) in parts.zip(sums) {
                *outputs = i16x8::from_i32x8_saturate(sum >> SHIFT)
                    .saturating_add(i16x8::from_array(biases))
                    .to_array();
            }
        }
    }
}

/// The sum of the products of two rows, whose lengths are multiples of 16.
#[inline]
pub fn dot(one: &[i16], other: &[i16]) -> i32x8 {
    let pairs = one.as_chunks().0.iter().zip(other.as_chunks().0);
    pairs.fold(i32x8::ZERO, |sum, (&one, &other)| {
        sum + i16x16::from_array(one).dot(i16x16::from_array(other))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_gives_what_the_plain_sums_do() {
        let shape = Shape { start: 5, inputs: 6, outputs: 64 };
        let all: Vec<i16> =
            (0..shape.end() as i32).map(|place| (place * 7919 % 9001 - 4500) as i16).collect();
        let inputs = [256, -300, 0, 17, 1024, -1];
        let mut outputs = [0; 64];
        Layer::new(shape, &all).apply(&inputs, &mut outputs);
        for (place, output) in outputs.into_iter().enumerate() {
            let weight = |input| i32::from(all[shape.row(input).start + place]);
            let sum: i32 =
                (0..).zip(inputs).map(|(row, input)| weight(row) * i32::from(input)).sum();
            assert_eq!(i32::from(output), ((sum + 2048) >> 12) + (weight(6) >> 4));
        }
    }
}
