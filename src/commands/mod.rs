//! One module for each command.

mod adjudicate;
mod check;
mod desk;
mod dots;
mod dots_desk;
mod export;
mod generate;
mod post;
mod probe;
mod retreat;
mod review;
mod serve;
mod sim;
mod tabletop;
mod verify;
#[cfg(feature = "window")]
mod window;

#[cfg(not(feature = "window"))]
mod window {
    pub fn run(_: Option<crate::cli::Command>, _: &skedaddle_files::Access) -> anyhow::Result<()> {
        anyhow::bail!(
            "this build has no window: add --export for a picture, or build with the `window` feature"
        )
    }
}

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::CommandFactory;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use skedaddle_files::{Access, Record, ScenarioFile, Source, built_in};

use skedaddle_rules::{Position, Side};

pub use sim::Interrupted;

use crate::cli::{Cli, Command, Replay, View};

pub fn run(Cli { command, force, allow_folder }: Cli, out: &mut dyn Write) -> Result<()> {
    if let Some(missing) = allow_folder.iter().find(|folder| !folder.is_dir()) {
        bail!("--allow-folder: {} is not a folder", missing.display());
    }
    let access = &Access::default().forcing(force).allowing(allow_folder);
    match command {
        Some(Command::Sim(flags)) => sim::run(&flags, &[], false, access, out),
        Some(Command::Sweep { vary, fit, sim }) => sim::run(&sim, &vary, fit, access, out),
        Some(Command::Merge { states, csv, output }) => {
            sim::merge(&states, csv.as_deref(), &output, access, out)
        }
        Some(Command::Serve(flags)) => serve::run(flags, out),
        Some(Command::Probe(flags)) => probe::run(&flags, access, out),
        Some(Command::Review { record, side, json }) => {
            review::run(&record, side, json, access, out)
        }
        Some(Command::Keys { scenario, json }) => sim::keys(scenario, json, access, out),
        Some(Command::Completions { shell }) => {
            // It would panic on a full disk, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "skedaddle", &mut script);
            Ok(out.write_all(&script)?)
        }
        Some(Command::Retreat(flags)) => retreat::run(&flags, access, out),
        Some(Command::Adjudicate(flags)) if dots::is_one(&flags.start, access) => {
            dots_desk::adjudicate(&flags, access, out)
        }
        Some(Command::Report(flags)) if dots::is_one(&flags.record, access) => {
            dots_desk::report(&flags, access, out)
        }
        Some(Command::Adjudicate(flags)) => adjudicate::run(&flags, access, out),
        Some(Command::Report(flags)) => post::report(&flags, access, out),
        Some(Command::Check { scenario }) => check::scenario(&scenario, access, out),
        Some(Command::Verify { records, threads }) => verify::run(&records, threads, out),
        Some(Command::Generate(flags)) => generate::run(&flags, out),
        Some(Command::Evacuate(flags)) => tabletop::evacuate(&flags, access, out),
        Some(Command::Pursue(flags)) => tabletop::pursue(&flags, access, out),
        Some(Command::Muster(flags)) => tabletop::muster(&flags, access, out),
        Some(Command::Scenarios { name: None }) => check::list(out),
        Some(Command::Scenarios { name: Some(name) }) => {
            Ok(out.write_all(Source::built_in(&name)?.text().as_bytes())?)
        }
        Some(Command::View(View { scenario, turn, export: Some(path), set, outlook, .. }))
            if dots::is_one(&scenario, access) =>
        {
            dots::view(&scenario, &set, turn, outlook.side, &path, access)
        }
        Some(Command::Replay(ref flags @ Replay { export: Some(ref path), battle: None, .. }))
            if dots::is_one(&flags.record, access) =>
        {
            dots::export(dots::open_record(&flags.record, access)?, flags, path, access)
        }
        Some(Command::View(View { scenario, turn, export: Some(path), figures, set, outlook })) => {
            let position = desk::position(&scenario, &set, turn, outlook.side, true, access)?;
            export::scenario(&position, figures, &path, access)
        }
        Some(Command::Replay(ref flags @ Replay { export: Some(ref path), .. })) => {
            let record = replayed(flags, access)?;
            if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("jsonl")) {
                return export::for_readers(&record, flags, path, access);
            }
            let seen = flags.outlook.side.map(|side| record.seen_by(side));
            export::record(seen.as_ref().unwrap_or(&record), flags, path, access)
        }
        windowed => window::run(windowed, access),
    }
}

/// A scenario that is to be played or scored, and so needs a par.
fn open_battle(
    name: impl AsRef<Path>,
    settings: &[String],
    access: &Access,
) -> Result<ScenarioFile> {
    Ok(access.scenario(name.as_ref(), settings)?.with_par(skedaddle_ai::fair_par))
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

/// Warns that a scenario will not be drawn as it is meant. That may name any unit, so under fog
/// a `side` is not told.
fn warn_of_looks(file: &ScenarioFile, side: Option<Side>) {
    if side.is_none() || !file.scenario.fog {
        file.drawing_warnings().iter().for_each(warn);
    }
}

/// For a `side`, nothing is quoted from it.
fn open_record(path: &Path, side: Option<Side>, access: &Access) -> Result<Record> {
    let record = access.record(path)?;
    if let Some(own) = record.side().filter(|&own| side == Some(own.enemy())) {
        bail!("{} holds only what the {own} side knew", path.display());
    }
    if record.was_cut_off() {
        warn(format!("{} is cut off, and is read as far as it goes", path.display()));
    }
    if let Some(damage) = record.damage() {
        let cause = if side.is_some() { String::new() } else { format!(": {damage}") };
        warn(format!("{} is damaged, and is taken as it was recorded{cause}", path.display()));
    }
    Ok(record)
}

/// The battle that `replay` is to show: a record's own, or one of a campaign's.
fn replayed(flags: &Replay, access: &Access) -> Result<Record> {
    match flags.battle {
        Some(number) => dots::battle(&dots::open_record(&flags.record, access)?, number),
        None => open_record(&flags.record, flags.outlook.side, access),
    }
}

/// Refuses a copy for readers.
fn ensure_playable(record: &Record, path: &Path) -> Result<()> {
    record.is_only_for_reading().map_or(Ok(()), |cause| bail!("{} {cause}", path.display()))
}

/// Shows the per cent that is done of some work, until it is dropped.
fn progress(doing: &'static str) -> Result<impl FnMut(u64)> {
    let style = ProgressStyle::with_template(&format!("{{bar:40}} {doing}, {{eta}} to go"))?;
    let bar = ProgressBar::new(100).with_style(style).with_finish(ProgressFinish::AndClear);
    let mut told = 0;
    Ok(move |percent| {
        bar.set_position(percent);
        // A log has no bar, and a long silence looks like a hang.
        if percent / 20 > std::mem::replace(&mut told, percent / 20) && bar.is_hidden() {
            crate::terminal::tell(format_args!("{doing}: {}%", percent / 20 * 20));
        }
    })
}

fn print_json(out: &mut dyn Write, json: &serde_json::Value) -> Result<()> {
    Ok(writeln!(out, "{json:#}")?)
}
