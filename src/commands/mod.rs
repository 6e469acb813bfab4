//! One module for each command.

mod adjudicate;
mod check;
mod desk;
mod export;
mod generate;
mod outputs;
mod retreat;
mod sim;
mod tabletop;
#[cfg(feature = "window")]
mod window;

#[cfg(not(feature = "window"))]
mod window {
    pub fn run(_: Option<crate::cli::Command>) -> anyhow::Result<()> {
        anyhow::bail!(
            "this build has no window: add --export for a picture, or build with the `window` feature"
        )
    }
}

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::CommandFactory;
use skedaddle_files::{Record, ScenarioFile, Source, built_in};

use skedaddle_rules::{Position, Side};

pub use sim::Interrupted;

use crate::cli::{Cli, Command, Replay, View};

pub fn run(command: Option<Command>, out: &mut dyn Write) -> Result<()> {
    match command {
        Some(Command::Sim(flags)) => sim::run(&flags, &[], false, out),
        Some(Command::Sweep { vary, fit, sim }) => sim::run(&sim, &vary, fit, out),
        Some(Command::Merge { states, csv, output }) => {
            sim::merge(&states, csv.as_deref(), &output, out)
        }
        Some(Command::Keys { scenario, json }) => sim::keys(scenario, json, out),
        Some(Command::Completions { shell }) => {
            // It would panic on a full disk, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "skedaddle", &mut script);
            Ok(out.write_all(&script)?)
        }
        Some(Command::Retreat(flags)) => retreat::run(&flags, out),
        Some(Command::Adjudicate(flags)) => adjudicate::run(&flags, out),
        Some(Command::Check { scenario }) => check::scenario(&scenario, out),
        Some(Command::Verify { records }) => {
            records.iter().try_for_each(|path| check::record(path, out))
        }
        Some(Command::Generate(flags)) => generate::run(&flags, out),
        Some(Command::Evacuate(flags)) => tabletop::evacuate(&flags, out),
        Some(Command::Pursue(flags)) => tabletop::pursue(&flags, out),
        Some(Command::Scenarios { name: None }) => check::list(out),
        Some(Command::Scenarios { name: Some(name) }) => {
            Ok(out.write_all(Source::built_in(&name)?.text().as_bytes())?)
        }
        Some(Command::View(View { scenario, turn, export: Some(path), set, outlook })) => {
            export::scenario(
                &seen(desk::position(&scenario, &set, turn, true)?, outlook.side),
                &path,
            )
        }
        Some(Command::Replay(ref flags @ Replay { export: Some(ref path), .. })) => {
            let record = open_record(&flags.record)?;
            let seen = flags.outlook.side.map(|side| record.seen_by(side));
            export::record(seen.as_ref().unwrap_or(&record), flags, path)
        }
        windowed => window::run(windowed),
    }
}

/// A scenario that is to be played or scored, and so needs a par.
fn open_battle(name: impl AsRef<Path>, settings: &[String]) -> Result<ScenarioFile> {
    Ok(ScenarioFile::open(name, settings)?.with_par(skedaddle_ai::fair_par))
}

/// What `--side` leaves of a position.
fn seen(truth: Position, side: Option<Side>) -> Position {
    side.map(|side| truth.seen_by(side)).unwrap_or(truth)
}

fn or_flagship(scenario: Option<PathBuf>) -> PathBuf {
    scenario.or(built_in().next().map(Into::into)).unwrap_or_default()
}

fn warn(message: impl std::fmt::Display) {
    crate::terminal::tell(format_args!("warning: {message}"));
}

/// Warns that a scenario will not be drawn as it is meant.
fn warn_of_looks(file: &ScenarioFile) {
    file.doubts_of_looks().iter().for_each(warn);
}

fn open_record(path: &Path) -> Result<Record> {
    let record = Record::open(path)?;
    if record.was_cut_off() {
        warn(format!("{} is cut off, and is read as far as it goes", path.display()));
    }
    if let Some(damage) = record.damage() {
        warn(format!("{} is damaged, and is taken as it was recorded: {damage}", path.display()));
    }
    Ok(record)
}

fn print_json(out: &mut dyn Write, json: &serde_json::Value) -> Result<()> {
    Ok(writeln!(out, "{json:#}")?)
}
