//! How the weights learn. This alone uses floats, and only to add, multiply, divide and take
//! roots, in a fixed order. Those are exact to the bit on every platform, so a training repeats.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::descent::Descent;
use super::layer::{SHIFT, Shape};
use super::matrix::{Matrix, add, dot};
use super::{
    CEILING, Choice, Circumstances, HIDDEN, Head, Judgment, Matter, ONE, Offer, SHAPES, TRUNK,
    TWICE, WEIGHING, heads, weight_count,
};
use crate::Lessons;

/// The share of itself that a weight loses, for each unit of pace.
const DECAY: f32 = 0.02;
/// The per cent of the staff's rough guess to which curiosity draws each merit.
const PRIOR: i32 = 60;

/// A judgment that is being learned.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub struct Pupil {
    weights: Vec<f32>,
    /// For each layer.
    descents: Vec<Descent>,
}

/// The way in which each weight had better move.
pub struct Gradient(Vec<f32>);

impl Default for Pupil {
    /// One who knows nothing, and goes by the staff's rough guesses.
    fn default() -> Self {
        let mut rng = Rng::seed_from_u64(0);
        let mut weights = vec![0.0; weight_count()];
        for head in heads() {
            let [&trunk, &second, &reader] = SHAPES.of(head);
            let mut scatter = |shape: Shape, outputs: usize, reach: f32| {
                for row in (0..shape.inputs).map(|input| shape.row(input)) {
                    for weight in &mut weights[row][..outputs] {
                        *weight = rng.random_range(-1000..=1000i32) as f32 / 1000.0 * reach;
                    }
                }
            };
            scatter(trunk, TRUNK, 0.2);
            scatter(second, HIDDEN, 0.1);
            scatter(reader, HIDDEN, 0.35);
            weights[second.row(TRUNK).start + 2 * HIDDEN] = 1.0;
        }
        Self::with(weights)
    }
}

impl Pupil {
    /// One who begins with all that the built-in judgment knows.
    pub fn graduate() -> Self {
        let weights = super::weights(skedaddle_assets::JUDGMENT);
        Self::with(weights.map(|weight| f32::from(weight) / (1 << SHIFT) as f32).collect())
    }

    fn with(weights: Vec<f32>) -> Self {
        let descents = SHAPES.0.iter().map(|shape| Descent::new(shape.inputs + 1, shape.outputs));
        Self { weights, descents: descents.collect() }
    }

    fn rounded(&self) -> impl Iterator<Item = i16> {
        self.weights
            .iter()
            .map(|weight| (weight * (1 << SHIFT) as f32 + 0.5f32.copysign(*weight)) as i16)
    }

    /// What he has learned so far.
    pub fn judgment(&self) -> Judgment {
        Judgment::of(&self.rounded().collect::<Vec<_>>())
    }

    /// The same as a file.
    pub fn bytes(&self) -> Vec<u8> {
        self.rounded().flat_map(i16::to_le_bytes).collect()
    }

    /// Moves each weight by about `pace`, at most.
    pub fn learn(&mut self, Lessons { gradient, .. }: &Lessons, pace: f32) {
        let step = |(descent, shape): (&mut Descent, &Shape)| {
            descent.step(&Matrix {
                columns: shape.outputs,
                values: gradient.0[shape.start..shape.end()].into(),
            })
        };
        let steps: Vec<Matrix> = self.descents.par_iter_mut().zip(&SHAPES.0).map(step).collect();
        for (weight, step) in
            self.weights.iter_mut().zip(steps.iter().flat_map(|step| &step.values))
        {
            *weight = (*weight + (step - *weight * DECAY) * pace).clamp(-7.9, 7.9);
        }
    }

    /// Makes the option that was taken likelier, by how much better than expected things then went.
    /// `curiosity` is what it is worth, in the same measure, to keep the choice open.
    pub(crate) fn review(
        &self,
        judgment: &Judgment,
        choice: &Choice,
        gain: f32,
        curiosity: f32,
        gradient: &mut Gradient,
    ) {
        let best = choice.offers.iter().map(|&(_, merit)| merit).max().unwrap_or(0);
        let odds = choice.offers.iter().map(|&(offer, merit)| {
            // How far its merit falls short of the staff's guess, but for what all have in common.
            let short = i32::from(offer.features[0]) * PRIOR / 25 - merit;
            (halved((best - merit) as f32 / TWICE as f32), short as f32 / TWICE as f32)
        });
        let all: f32 = odds.clone().map(|(odds, _)| odds).sum();
        let usual = odds.clone().map(|(odds, short)| odds * short).sum::<f32>() / all;
        let pulls =
            choice.offers.iter().zip(odds).zip(0..).map(|(((offer, _), (odds, short)), place)| {
                let chance = odds / all;
                (
                    offer,
                    gain * (f32::from(place == 0) - chance) + curiosity * chance * (short - usual),
                )
            });
        self.pull(judgment, choice.head, &choice.circumstances, pulls, gradient);
    }

    /// Raises the prospect that it sees for a unit.
    pub(crate) fn correct(
        &self,
        judgment: &Judgment,
        (withdrawing, circumstances, offer): &(bool, Circumstances, Offer),
        by: f32,
        gradient: &mut Gradient,
    ) {
        self.pull(
            judgment,
            (Matter::Prospect, *withdrawing),
            circumstances,
            [(offer, by)].into_iter(),
            gradient,
        );
    }

    /// Back-propagation: adds the way to raise each option's merit by so much.
    fn pull<'a>(
        &self,
        judgment: &Judgment,
        head: Head,
        circumstances: &Circumstances,
        pulls: impl Iterator<Item = (&'a Offer, f32)>,
        gradient: &mut Gradient,
    ) {
        let real = |value: i16| f32::from(value) / f32::from(ONE);
        let is_live = |value: i16| 0 < value && value < CEILING;
        let [&trunk, &second, &reader] = SHAPES.of(head);
        let weighing = judgment.weighing(head, circumstances);
        let mut of_weighing = [0.0; WEIGHING];
        for (offer, pull) in pulls {
            let hidden = weighing.hidden(offer);
            let of_hidden: [f32; HIDDEN] = std::array::from_fn(|place| {
                pull * real(weighing.weights[HIDDEN + place]) * f32::from(is_live(hidden[place]))
            });
            add(&mut of_weighing, 1.0, &of_hidden);
            add(&mut of_weighing[HIDDEN..], pull, &hidden.map(real));
            add(&mut of_weighing[2 * HIDDEN..], pull, &offer.features.map(real));
            gradient.add_outer(reader, offer.read(), &of_hidden);
        }
        let of_weighing = &of_weighing[..second.outputs];
        gradient.add_outer(second, &weighing.trunk, of_weighing);
        let of_trunk: [f32; TRUNK] = std::array::from_fn(|place| {
            if is_live(weighing.trunk[place]) {
                dot(&self.weights[second.row(place)], of_weighing)
            } else {
                0.0
            }
        });
        gradient.add_outer(trunk, circumstances, &of_trunk);
    }
}

impl Default for Gradient {
    fn default() -> Self {
        Self(vec![0.0; weight_count()])
    }
}

impl Gradient {
    /// Adds another to it.
    pub fn add(&mut self, other: &Self) {
        add(&mut self.0, 1.0, &other.0);
    }

    #[inline]
    fn add_outer(&mut self, shape: Shape, inputs: &[i16], outputs: &[f32]) {
        let rows = self.0[shape.start..].chunks_exact_mut(shape.outputs);
        for (row, &input) in rows.zip(inputs).filter(|&(_, &input)| input != 0) {
            add(row, f32::from(input) / f32::from(ONE), outputs);
        }
        add(&mut self.0[shape.row(shape.inputs)], 1.0, outputs);
    }
}

/// One, halved so many times. The platform's own `exp2` may differ from another's in the last bit.
fn halved(times: f32) -> f32 {
    let whole = (times as u32).min(30);
    let part = (times - whole as f32).min(1.0);
    (1.0 - part * (0.6719 - part * 0.1719)) / (1 << whole) as f32
}
