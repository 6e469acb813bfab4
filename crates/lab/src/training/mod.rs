//! Training the commanders' judgment, by games against itself on battles that are used only once.

mod curriculum;
mod regimen;

use serde::{Deserialize, Serialize};
use skedaddle_ai::Pupil;

pub(crate) use regimen::{Match, Regimen};

/// Far above the seeds on which commanders are measured.
const FIRST_SEED: u64 = 1 << 40;

/// A training from nothing, as far as it has got. It comes out the same to the bit on any
/// platform and number of threads, and however often it is stored and taken up again.
#[derive(Serialize, Deserialize)]
pub struct Training {
    rounds: u64,
    done: u64,
    pupil: Pupil,
}

impl Training {
    /// The rounds that made the built-in judgment.
    pub const BUILT_IN: u64 = 30_000;

    /// One of so many rounds.
    pub fn new(rounds: u64) -> Self {
        Self { rounds, done: 0, pupil: Pupil::default() }
    }

    /// The rounds that are done, and all of them.
    pub fn progress(&self) -> (u64, u64) {
        (self.done, self.rounds)
    }

    /// Plays the next round on the threads of the pool that it is called in, and gives the points
    /// by which its forecasts usually missed. It fails if the rules refuse an order.
    pub fn round(&mut self) -> Result<f32, String> {
        let regimen = Regimen {
            first: FIRST_SEED,
            rounds: self.rounds,
            battles: 16,
            pace: 0.002,
            curiosity: [1.0, 0.15],
        };
        let miss = regimen.round(&mut self.pupil, self.done, curriculum::battle)?;
        self.done += 1;
        Ok(miss)
    }

    /// What has been learned so far, as [`Judgment::read`](skedaddle_ai::Judgment::read) takes it.
    pub fn weights(&self) -> Vec<u8> {
        self.pupil.bytes()
    }
}
