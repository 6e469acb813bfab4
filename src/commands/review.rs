//! `review`.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};
use skedaddle_coach::Review;
use skedaddle_files::Access;
use skedaddle_rules::Side;

pub fn run(
    path: &Path,
    side: Side,
    json: bool,
    access: &Access,
    out: &mut dyn Write,
) -> Result<()> {
    let record = super::open_record(path, Some(side), access)?;
    super::ensure_playable(&record, path)?;
    let mut show = super::progress("reviewing")?;
    let progress = move |percent| {
        show(percent as u64);
        ControlFlow::Continue(())
    };
    let review = Review::of(&record, side, progress).context("the review was stopped")?;
    if json { super::print_json(out, &review.to_json()) } else { Ok(write!(out, "{review}")?) }
}
