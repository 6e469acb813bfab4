//! A campaign on dots, beyond its rules: the [`Battle`] that a meeting becomes and what comes back
//! from it, the [`Commander`]s who march the armies, and the games that they play for par and tricks.

mod battle;
mod commander;
mod deployment;
mod ground;
mod playout;
mod probe;

pub use battle::Battle;
pub use commander::{Commander, Gambit};
pub use playout::{Watcher, fair_par, play_out};
pub use probe::probe;

use std::hash::Hasher;

/// A seed for one purpose, from another.
fn derive_seed(seed: u64, purpose: &[u8]) -> u64 {
    use rand::{RngExt, SeedableRng};
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(&seed.to_le_bytes());
    hasher.write(purpose);
    // The hash alone leaves neighbouring purposes too much alike.
    rand::rngs::Xoshiro256PlusPlus::seed_from_u64(hasher.finish()).random()
}
