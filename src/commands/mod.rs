//! One module for each command.

mod adjudicate;
mod check;
mod retreat;
mod sim;

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use skedaddle_files::Record;

use crate::cli::Command;

pub fn run(command: Option<Command>, out: &mut dyn Write) -> Result<()> {
    match command {
        Some(Command::Sim(flags)) => sim::run(&flags, out),
        Some(Command::Retreat(flags)) => retreat::run(&flags, out),
        Some(Command::Adjudicate(flags)) => adjudicate::run(&flags, out),
        Some(Command::Check { scenario }) => check::scenario(&scenario, out),
        Some(Command::Verify { records }) => {
            records.iter().try_for_each(|path| check::record(path, out))
        }
        Some(Command::Scenarios) => check::list(out),
        _ => Ok(()),
    }
}

/// Says something on standard error. A closed one is no reason to stop.
fn warn(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "warning: {message}");
}

fn open_record(path: &Path) -> Result<Record> {
    let record = Record::open(path)?;
    if record.was_cut_off() {
        warn(format!("{} is cut off, and is read as far as it goes", path.display()));
    }
    Ok(record)
}

fn print_json(out: &mut dyn Write, json: &serde_json::Value) -> Result<()> {
    Ok(writeln!(out, "{json:#}")?)
}
