//! What the umpire's commands share.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use skedaddle_files::{PendingFile, Problem, Record, Report, ScenarioFile};
use skedaddle_rules::Position;

use crate::cli::Umpire;

pub const DEFAULT_SEED: u64 = 1;

impl Umpire {
    /// The report or the JSON, whichever is asked for.
    pub fn text(&self, report: &Report, json: impl FnOnce() -> Value) -> String {
        if self.json { format!("{:#}\n", json()) } else { report.render(self.format.into()) }
    }
}

/// If the file is a record: that, and how many entries come before `turn`, or else all of them.
pub fn record(
    path: &Path,
    settings: &[String],
    turn: Option<u16>,
) -> Result<Option<(Record, usize)>> {
    if !Record::is_one(path) {
        ensure!(
            turn.is_none_or(|turn| turn == 1),
            "--turn needs a record, and {} is not one",
            path.display()
        );
        return Ok(None);
    }
    let record = super::open_record(path)?;
    ensure!(settings.is_empty(), "--set cannot change the rules of a game that has begun");
    let Some(turn) = turn else {
        let all = record.entries().len();
        return Ok(Some((record, all)));
    };
    let (first, last) = (record.snapshot(0).clock.turn, record.last().clock.turn);
    ensure!(
        (first..=last).contains(&turn),
        "there is no turn {turn}: the record has turns {first} to {last}"
    );
    let entries = record.start_of_turn(turn);
    Ok(Some((record, entries)))
}

/// The start of a scenario, or a moment of a record.
pub fn position(
    path: &Path,
    settings: &[String],
    turn: Option<u16>,
    is_drawn: bool,
) -> Result<Position> {
    let (file, position) = if let Some((record, entries)) = record(path, settings, turn)? {
        (record.scenario_file().clone(), record.position(entries))
    } else {
        let file = ScenarioFile::open(path, settings)?;
        let opening = Position::opening(file.scenario.clone());
        (file, opening)
    };
    if is_drawn {
        super::warn_of_looks(&file);
    }
    Ok(position)
}

/// Warns of given dice that were not rolled, and of rolls that anyone could have foreseen.
pub fn account_for_dice(left: &[u8], is_foreseeable: bool, report: &mut Report) {
    if !left.is_empty() {
        super::warn(format!("{} of the given dice were not needed", left.len()));
    }
    if is_foreseeable {
        super::warn(
            "dice came from the default seed, which players could foresee; give --dice, or a --seed of your own",
        );
        report.remark("Warning: dice came from the default seed, which players could foresee.");
    }
}

/// Prints a result and writes its file, or else writes nothing, so that a failed run can be repeated.
pub fn publish(
    out: &mut dyn Write,
    print: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let draft = |path| {
        let pending = PendingFile::new(path)?;
        let mut file = BufWriter::new(pending.file());
        write(&mut file)?;
        file.flush()?;
        drop(file);
        Ok((path, pending))
    };
    let pending = path
        .map(|path| draft(path).map_err(|error| Problem::unwritable(path, &error)))
        .transpose()?;
    print(out)?;
    out.flush()?;
    if let Some((path, pending)) = pending {
        pending.finish().map_err(|error| Problem::unwritable(path, &error))?;
    }
    Ok(())
}
