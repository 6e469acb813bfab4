//! A training repeats to the bit, so that the built-in weights can be made again.

use std::hash::Hasher;

use skedaddle_ai::Judgment;
use skedaddle_lab::Training;

const ROUNDS: u64 = 8;

fn go_on(mut training: Training, rounds: u64, threads: usize) -> Training {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    for _ in 0..rounds {
        pool.install(|| training.round()).unwrap();
    }
    training
}

#[test]
fn a_training_gives_the_same_weights_on_any_threads_and_when_taken_up_again() {
    let weights = go_on(Training::new(ROUNDS), ROUNDS, 2).weights();
    assert!(Judgment::read(&weights).is_some() && Judgment::read(&weights[2..]).is_none());
    assert!(weights != Training::new(ROUNDS).weights(), "it has learned nothing");

    let stored = serde_json::to_vec(&go_on(Training::new(ROUNDS), 3, 1)).unwrap();
    let taken_up = go_on(serde_json::from_slice(&stored).unwrap(), ROUNDS - 3, 3);
    assert!(taken_up.weights() == weights);

    let mut digest = fnv::FnvHasher::default();
    digest.write(&weights);
    assert_eq!(
        digest.finish(),
        0x16b0_9d0b_016f_3213,
        "training has changed, so assets/judgment.bin must be trained again: see docs/architecture.md"
    );
}
