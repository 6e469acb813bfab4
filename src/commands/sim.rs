//! `sim`.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressStyle};
use skedaddle_files::{ScenarioFile, replace_file};
use skedaddle_lab::{Batch, Summary};

use crate::cli::Sim;

pub fn run(flags: &Sim, out: &mut dyn Write) -> Result<()> {
    let batch = Batch {
        file: ScenarioFile::open(&flags.scenario, &flags.set)?,
        commanders: [flags.union, flags.confederate],
        records: flags.records.clone(),
        threads: flags.threads.unwrap_or(0).into(),
    };
    let end =
        flags.seed.checked_add(flags.games).context("--seed is too large for so many games")?;
    if let Some(folder) = &batch.records {
        std::fs::create_dir_all(folder)
            .map_err(|error| anyhow!("{}: cannot make this folder: {error}", folder.display()))?;
    }
    let progress = ProgressBar::new(flags.games)
        .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} games, {eta} to go")?);
    let mut summary = Summary::default();
    let mut play = |rows: &mut dyn Write| {
        let (mut rows, mut written) = (csv::Writer::from_writer(rows), Ok(()));
        let played = batch.run(flags.seed..end, |game| {
            summary.add(game);
            progress.inc(1);
            written = rows.serialize(game.row());
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        rows.flush().map(|()| played)
    };
    let mut played = Ok(());
    match &flags.csv {
        Some(path) => replace_file(path, |rows| play(rows).map(|result| played = result))?,
        None => played = play(&mut std::io::sink())?,
    }
    played?;
    progress.finish_and_clear();
    if flags.json {
        super::print_json(out, &summary.to_json())
    } else {
        table(&batch, &summary, out)
    }
}

fn table(batch: &Batch, summary: &Summary, out: &mut dyn Write) -> Result<()> {
    let (scenario, [union, confederate], wins) =
        (&batch.file.scenario, batch.commanders, summary.wins());
    writeln!(
        out,
        "{}: {} games, Union {union} against Confederate {confederate}\n",
        scenario.name,
        summary.games()
    )?;
    for (name, count) in
        [("Union wins", wins.union), ("Confederate wins", wins.confederate), ("draws", wins.draw)]
    {
        writeln!(out, "{name:<22}{:>6.1}%", count as f64 * 100.0 / summary.games() as f64)?;
    }
    writeln!(
        out,
        "{:<22}{:>6.1}  against a par of {}\n",
        "mean score",
        summary.score(),
        scenario.par()
    )?;
    writeln!(out, "Of the {} side's men, on average", scenario.withdrawing)?;
    for (name, share) in summary.shares() {
        writeln!(out, "{name:<22}{:>6.1}%", share * 100.0)?;
    }
    Ok(())
}
