//! Trains the commanders' judgment from nothing, and writes its weights to a file.
//!
//! `cargo run --release --no-default-features --example train -- assets/judgment.bin`
//!
//! That gives the built-in weights again, byte for byte. A second argument asks for another number
//! of rounds. Until it is done it keeps its place in `FILE.state`, and the same command goes on
//! from there.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use skedaddle_lab::Training;

/// A training is mostly games, and they are mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The rounds between one word of progress and the next.
const STAGE: u64 = 250;

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let path = words.next().context("give a file for the weights")?;
    let rounds = words.next().map_or(Ok(Training::BUILT_IN), |word| word.parse());
    let rounds = rounds.context("the number of rounds comes after the file")?;
    let state = format!("{path}.state");
    let mut training: Training = match std::fs::read(&state) {
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => Training::new(rounds),
        bytes => serde_json::from_slice(&bytes?).with_context(|| format!("{state} is damaged"))?,
    };
    let (_, planned) = training.progress();
    ensure!(planned == rounds, "{state} is of a training of {planned} rounds");

    write(&state, &serde_json::to_vec(&training)?)?;
    while let (done, _) = training.progress()
        && done < rounds
    {
        let stage = STAGE.min(rounds - done);
        let misses = (0..stage).map(|_| training.round()).sum::<Result<f32, _>>();
        let miss = misses.map_err(anyhow::Error::msg)? / stage as f32;
        eprintln!("round {} of {rounds}: forecasts miss by {miss:.2} points", done + stage);
        write(&state, &serde_json::to_vec(&training)?)?;
    }
    write(&path, &training.weights())?;
    Ok(std::fs::remove_file(state)?)
}

/// A kill leaves the old file or the new, and never a part.
fn write(path: &str, bytes: &[u8]) -> Result<()> {
    let part = Path::new(path).with_added_extension("part");
    let written = std::fs::write(&part, bytes).and_then(|()| std::fs::rename(&part, path));
    written.with_context(|| format!("{path} cannot be written"))
}
