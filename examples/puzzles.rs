//! Mines puzzles from games between commanders, and writes them to a file.
//!
//! `cargo run --release --no-default-features --example puzzles -- assets/puzzles.toml`
//!
//! That gives the built-in puzzles again. A second argument asks for another number of battles
//! to be searched.

use anyhow::{Context, Result, ensure};
use skedaddle_coach::{Puzzle, mine};

const PUZZLES: usize = 36;
const BATTLES: u64 = 512;

fn main() -> Result<()> {
    let mut words = std::env::args().skip(1);
    let path = words.next().context("give a file for the puzzles")?;
    let battles = words.next().map_or(Ok(BATTLES), |word| word.parse());
    let battles = battles.context("the number of battles comes after the file")?;
    let puzzles = mine(PUZZLES, battles, |Puzzle { name, difficulty, turns, .. }, searched| {
        eprintln!("{searched} of {battles} battles: {name} ({difficulty}, {turns})");
    });
    ensure!(!puzzles.is_empty(), "no puzzle was found");
    eprintln!("{} are kept", puzzles.len());
    let text = format!("# Written by examples/puzzles.rs.\n\n{}", Puzzle::write(puzzles)?);
    std::fs::write(&path, text).with_context(|| format!("{path} cannot be written"))
}
