//! What the sounds are made from: bursts of noise and ringing tones, added up on a track.

use std::f32::consts::TAU;
use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Samples a second.
pub const RATE: u32 = 32_000;

pub struct Track {
    samples: Vec<f32>,
    rng: Xoshiro256PlusPlus,
}

impl Track {
    pub fn lasting(seconds: f32) -> Self {
        let samples = vec![0.0; (seconds * RATE as f32) as usize];
        Self { samples, rng: Xoshiro256PlusPlus::seed_from_u64(1862) }
    }

    pub fn any(&mut self, range: Range<f32>) -> f32 {
        self.rng.random_range(range)
    }

    /// Adds a wave, which is given the seconds since its `start`.
    pub fn add(&mut self, start: f32, seconds: f32, mut wave: impl FnMut(f32) -> f32) {
        let span = self.samples.iter_mut().skip((start * RATE as f32) as usize);
        for (place, sample) in span.take((seconds * RATE as f32) as usize).enumerate() {
            *sample += wave(place as f32 / RATE as f32);
        }
    }

    /// Noise below a pitch in hertz, which falls to a third in `decay` seconds.
    pub fn burst(&mut self, start: f32, decay: f32, pitch: f32, level: f32) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.rng.random());
        let pull = 1.0 - (-TAU * pitch / RATE as f32).exp();
        let (mut once, mut twice) = (0.0, 0.0);
        self.add(start, decay * 6.0, |time| {
            once += (rng.random_range(-1.0..1.0) - once) * pull;
            twice += (once - twice) * pull;
            twice / pull.sqrt() * level * (-time / decay).exp()
        });
    }

    /// A struck tone that dies away in the same manner.
    pub fn ring(&mut self, start: f32, decay: f32, pitch: f32, level: f32) {
        self.add(start, decay * 6.0, |time| {
            (TAU * pitch * time).sin() * level * (-time / decay).exp()
        });
    }

    /// Gives it the echoes of open country, and brings its peak to a level.
    pub fn finish(mut self, echo: f32, peak: f32) -> Vec<f32> {
        for delay in [0.083, 0.131, 0.217].map(|seconds: f32| (seconds * RATE as f32) as usize) {
            let mut dulled = 0.0;
            for place in delay..self.samples.len() {
                dulled += (self.samples[place - delay] - dulled) * 0.25;
                self.samples[place] += dulled * echo;
            }
        }
        let loudest = self.samples.iter().fold(f32::EPSILON, |most, sample| sample.abs().max(most));
        let length = self.samples.len();
        let fade = |place: usize| ((length - place) as f32 * 8.0 / RATE as f32).min(1.0);
        let samples = self.samples.into_iter().enumerate();
        samples.map(|(place, sample)| sample * peak / loudest * fade(place)).collect()
    }
}
