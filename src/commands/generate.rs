//! `generate`.

use std::io::Write;

use anyhow::Result;
use skedaddle_files::{Recipe, generate};

use crate::cli::Generate;

pub fn run(flags: &Generate, out: &mut dyn Write) -> Result<()> {
    let withdrawing = flags.withdrawing;
    let recipe = Recipe { seed: flags.seed, coast: !flags.inland, withdrawing, units: flags.units };
    Ok(write!(out, "{}", generate(recipe))?)
}
