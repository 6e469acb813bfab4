//! `probe`.

use std::io::Write;

use anyhow::Result;
use skedaddle_files::Access;
use skedaddle_lab::Probing;
use skedaddle_rules::Side;

use crate::cli::Probe;

pub fn run(flags: &Probe, access: &Access, out: &mut dyn Write) -> Result<()> {
    let sides = flags.side.as_ref().map_or(&Side::BOTH[..], std::slice::from_ref);
    let probing = Probing::new(access, &flags.scenario, &flags.set)?;
    let threads = flags.threads.unwrap_or(0).into();
    let found = probing.run(sides, flags.effort, threads, super::progress("probing")?)?;
    if flags.json { super::print_json(out, &found.to_json()) } else { Ok(write!(out, "{found}")?) }
}
