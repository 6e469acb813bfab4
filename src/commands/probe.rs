//! `probe`.

use std::io::Write;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use skedaddle_files::Access;
use skedaddle_lab::Probing;
use skedaddle_rules::Side;

use crate::cli::Probe;

pub fn run(flags: &Probe, access: &Access, out: &mut dyn Write) -> Result<()> {
    let sides = flags.side.as_ref().map_or(&Side::BOTH[..], std::slice::from_ref);
    let probing = Probing::new(access, &flags.scenario, &flags.set)?;
    let style = ProgressStyle::with_template("{bar:40} probing, {eta} to go")?;
    let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    let mut told = 0;
    let progress = |percent| {
        bar.set_position(percent);
        // A log has no bar, and a minute's silence looks like a hang.
        if bar.is_hidden() && percent / 20 > std::mem::replace(&mut told, percent / 20) {
            crate::terminal::tell(format_args!("probing: {}%", percent / 20 * 20));
        }
    };
    let threads = flags.threads.unwrap_or(0).into();
    let found = probing.run(sides, flags.effort, threads, progress)?;
    drop(bar);
    if flags.json { super::print_json(out, &found.to_json()) } else { Ok(write!(out, "{found}")?) }
}
