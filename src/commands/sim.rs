//! `sim`, `sweep`, `merge` and `keys`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use skedaddle_files::{Access, Playable, Sealed, seal};
use skedaddle_lab::{Results, Run, Study, Vary};

use crate::cli::{Output, Sim};

/// The run was stopped by Ctrl+C, and has printed what it knew.
#[derive(Debug)]
pub struct Interrupted;

impl std::fmt::Display for Interrupted {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(
            "stopped early; with --state FILE, the same command goes on from where it stops",
        )
    }
}

impl std::error::Error for Interrupted {}

pub fn run(
    flags: &Sim,
    varied: &[Vary],
    fit: bool,
    access: &Access,
    out: &mut dyn Write,
) -> Result<()> {
    let mut study = Study::sweep_with(
        access,
        &flags.scenario,
        &flags.set,
        varied,
        [flags.union.clone(), flags.confederate.clone()],
    )?;
    // The run itself judges these, since it may go on from them.
    for path in flags.csv.iter().chain(&flags.state) {
        access.reserve(path)?;
    }
    flags.output.report.iter().try_for_each(|path| access.claim(path, &Sealed))?;
    let end =
        flags.seed.checked_add(flags.games).context("--seed is too large for so many games")?;
    let mut run = Run::new(flags.seed..end);
    run.access = access.clone();
    run.shard = flags.shard;
    run.threads = flags.threads.unwrap_or(0).into();
    run.patience = flags.patience;
    run.records.clone_from(&flags.records);
    run.csv.clone_from(&flags.csv);
    run.state.clone_from(&flags.state);
    let stop = run.stop.clone();
    // Where Ctrl+C cannot be caught it simply ends the program, as a second one always does.
    _ = ctrlc::set_handler(move || {
        if stop.swap(true, Ordering::Relaxed) {
            std::process::exit(crate::INTERRUPTED.into());
        }
    });

    if fit {
        let style = ProgressStyle::with_template("{bar:40} fitting, {eta} to go")?;
        let progress = ProgressBar::no_length()
            .with_style(style)
            .with_finish(indicatif::ProgressFinish::AndClear);
        study = study.fitted(&run, |done, all| {
            progress.set_length(all);
            progress.set_position(done);
        })?;
    }
    let style =
        ProgressStyle::with_template("{bar:40} {human_pos} of {human_len} seeds, {eta} to go")?;
    let progress =
        ProgressBar::no_length().with_style(style).with_finish(indicatif::ProgressFinish::AndClear);
    let results = study.run(&run, |results| {
        progress.set_position(results.games());
        if progress.length().is_none() {
            progress.set_length(results.games_wanted());
            progress.reset_eta();
        }
    })?;
    drop(progress);
    tell(&results, &flags.output, access, out)?;
    ensure!(results.games() == results.games_wanted(), Interrupted);
    Ok(())
}

pub fn merge(
    states: &[PathBuf],
    csv: Option<&Path>,
    output: &Output,
    access: &Access,
    out: &mut dyn Write,
) -> Result<()> {
    let results = Results::merge(states, access)?;
    output.report.iter().try_for_each(|path| access.claim(path, &Sealed))?;
    if let Some(csv) = csv {
        access.reserve(csv)?;
        skedaddle_lab::merge_rows(states, csv, access)?;
    }
    tell(&results, output, access, out)
}

/// Each of the two outputs is tried even if the other fails.
fn tell(results: &Results, output: &Output, access: &Access, out: &mut dyn Write) -> Result<()> {
    results.forfeits().for_each(super::warn);
    let printed = if output.json {
        super::print_json(out, &results.to_json())
    } else {
        write!(out, "{results}").map_err(Into::into)
    };
    if let Some(path) = &output.report {
        access.write(path, &Sealed, |out| {
            let mut page = Vec::new();
            results.write_report(&mut page)?;
            out.write_all(&seal(page))
        })?;
    }
    printed
}

pub fn keys(
    scenario: Option<PathBuf>,
    json: bool,
    access: &Access,
    out: &mut dyn Write,
) -> Result<()> {
    let is_named = scenario.is_some();
    let scenario = super::or_flagship(scenario);
    let keys = match skedaddle_campaign::with_fair_par(access.playable(&scenario, &[])?) {
        Playable::Battle(file) => file.keys(),
        Playable::Dots(file) => file.keys(),
    };
    if !is_named {
        let whose = format!(
            "These are the values in {}. For another battle's, name it.",
            scenario.display()
        );
        // Programs read the list, and this is for people.
        crate::terminal::tell(whose);
    }
    if json {
        return super::print_json(out, &serde_json::json!(keys));
    }
    for key in keys {
        let value = match key.value.to_string().replace('"', "") {
            _ if key.value.is_null() => String::new(),
            long if long.len() > 30 => "[…]".into(),
            short => short.replace(".0,", ",").replace(".0]", "]").trim_end_matches(".0").into(),
        };
        writeln!(out, "{:<32} {value:<19} {}", key.key, key.meaning)?;
    }
    Ok(writeln!(out, "{:<52} a side's commander, in --vary only", "union, confederate")?)
}
