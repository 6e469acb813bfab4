//! How far each weight of a layer moves, given the way in which it had better.
//!
//! This is Adam, run along the axes in which the layer's gradients vary apart from one another
//! (SOAP: Vyas and others, 2024). Features are much alike, and without that most steps are wasted.

use serde::{Deserialize, Serialize};

use super::matrix::Matrix;

/// How much of their running means the gradient and its square keep at each step.
const MEMORY: [f32; 2] = [0.9, 0.995];
/// The steps between one turn of the axes and the next.
const TURN_EVERY: u32 = 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Descent {
    mean: Matrix,
    /// Along the axes.
    squares: Matrix,
    /// For the inputs and for the outputs: how gradients vary together, and a row for each axis.
    spreads: [Matrix; 2],
    axes: [Matrix; 2],
    steps: u32,
    /// What is left of the nought from which each running mean began.
    fading: [f32; 2],
}

impl Descent {
    pub fn new(rows: usize, columns: usize) -> Self {
        let none = Matrix::new(rows, columns);
        Self {
            mean: none.clone(),
            squares: none,
            spreads: [rows, columns].map(|size| Matrix::new(size, size)),
            axes: [rows, columns].map(Matrix::identity),
            steps: 0,
            fading: [1.0; 2],
        }
    }

    /// The step to take, in which each weight moves by about one at most.
    pub fn step(&mut self, gradient: &Matrix) -> Matrix {
        self.fading = [0, 1].map(|place| self.fading[place] * MEMORY[place]);
        self.mean.blend(gradient, MEMORY[0]);
        let turned = gradient.transposed();
        self.spreads[0].blend(&gradient.times(&turned), MEMORY[1]);
        self.spreads[1].blend(&turned.times(gradient), MEMORY[1]);
        self.steps += 1;
        if self.steps.is_multiple_of(TURN_EVERY) {
            self.axes = [0, 1].map(|side| {
                self.axes[side].times(&self.spreads[side]).squared_up(&self.axes[side])
            });
        }

        let [inputs, outputs] = &self.axes;
        let across = outputs.transposed();
        let along = |matrix: &Matrix| inputs.times(matrix).times(&across);
        let mut squares = along(gradient);
        squares.values.iter_mut().for_each(|value| *value *= *value);
        self.squares.blend(&squares, MEMORY[1]);
        let [first, second] = self.fading.map(|fading| 1.0 / (1.0 - fading));
        // An axis along which nothing ever varies would otherwise move as far as any other.
        let usual = self.squares.values.iter().sum::<f32>() * second / squares.values.len() as f32;
        let least = usual.sqrt() * 0.03 + 1e-6;
        let mut step = along(&self.mean);
        for (step, square) in step.values.iter_mut().zip(&self.squares.values) {
            *step *= first / ((square * second).sqrt() + least);
        }
        inputs.transposed().times(&step).times(outputs)
    }
}
