//! `adjudicate`.

use std::io::Write;

use anyhow::{Result, ensure};
use skedaddle_files::{Adjudication, Players, Record, Source, position_json};

use crate::cli::Adjudicate;

pub fn run(flags: &Adjudicate, out: &mut dyn Write) -> Result<()> {
    let mut record = if Record::is_one(&flags.start) {
        let record = super::open_record(&flags.start)?;
        ensure!(
            flags.umpire.set.is_empty(),
            "--set cannot change the rules of a game that has begun"
        );
        record.branch(record.entries().len(), record.players().clone())
    } else {
        Record::begin(
            &super::open_battle(&flags.start, &flags.umpire.set)?,
            flags.seed.unwrap_or(1),
            Players::default(),
        )
    };
    if let Some(seed) = flags.seed {
        record.reseed(seed);
    }
    let orders = Source::read(&flags.orders)?;
    let adjudication = Adjudication::run(&mut record, &orders, &flags.dice)?;
    if !adjudication.dice_left.is_empty() {
        super::warn(format!("{} of the given dice were not needed", adjudication.dice_left.len()));
    }
    if let Some(path) = &flags.record {
        super::outputs::may_hold_adjudication(path, &flags.start)?;
        record.save(path)?;
    }
    let side = flags.outlook.side;
    if flags.umpire.json {
        return super::print_json(
            out,
            &position_json(&super::seen(record.position(usize::MAX), side)),
        );
    }
    let report = side.map_or_else(
        || adjudication.report(&record),
        |side| adjudication.report_for(&record, side),
    );
    Ok(write!(out, "{}", report.render(flags.umpire.format.into()))?)
}
