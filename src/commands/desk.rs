//! What the umpire's commands share.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use skedaddle_files::{Access, PendingFile, Record, Report};
use skedaddle_rules::{Position, Side};

use crate::cli::Umpire;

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
    side: Option<Side>,
    access: &Access,
) -> Result<Option<(Record, usize)>> {
    if !Record::is_one(path) {
        ensure!(
            turn.is_none_or(|turn| turn == 1),
            "--turn needs a record, and {} is not one",
            path.display()
        );
        return Ok(None);
    }
    let record = super::open_record(path, side, access)?;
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

/// The start of a scenario, or a moment of a record, as a side knows it.
pub fn position(
    path: &Path,
    settings: &[String],
    turn: Option<u16>,
    side: Option<Side>,
    is_drawn: bool,
    access: &Access,
) -> Result<Position> {
    let (file, position) =
        if let Some((record, entries)) = record(path, settings, turn, side, access)? {
            (record.scenario_file().clone(), record.position(entries))
        } else {
            let file = access.scenario(path, settings)?;
            let opening = Position::opening(file.scenario.clone());
            (file, opening)
        };
    if is_drawn {
        super::warn_of_looks(&file, side);
    }
    Ok(super::seen(position, side))
}

/// Warns of given dice that were not rolled, and tells of a seed that decided some and is kept nowhere.
pub fn account_for_dice(left: &[u8], unkept_seed: Option<u64>) {
    if !left.is_empty() {
        super::warn(format!("{} of the given dice were not needed", left.len()));
    }
    if let Some(seed) = unkept_seed {
        crate::terminal::tell(format!(
            "The dice fell by chance. To have the same again, give --seed {seed}"
        ));
    }
}

/// Prints a result and puts its files in place, or else writes nothing, so that a failed run can be repeated.
pub fn publish(
    out: &mut dyn Write,
    print: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    files: impl IntoIterator<Item = PendingFile>,
) -> Result<()> {
    print(out)?;
    out.flush()?;
    Ok(files.into_iter().try_for_each(PendingFile::finish)?)
}
