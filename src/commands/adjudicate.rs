//! `adjudicate`.

use std::io::Write;

use anyhow::Result;
use skedaddle_files::{Players, Problems, Record, Sitting, Source};

use super::desk::{self, DEFAULT_SEED};
use crate::cli::Adjudicate;

pub fn run(flags: &Adjudicate, out: &mut dyn Write) -> Result<()> {
    let mut record = if let Some((record, entries)) =
        desk::record(&flags.start, &flags.umpire.set, flags.turn)?
    {
        record.branch(entries, record.players().clone())
    } else {
        let file = super::open_battle(&flags.start, &flags.umpire.set)?;
        Record::begin(&file, flags.seed.unwrap_or(DEFAULT_SEED), Players::default())
    };
    if let Some(seed) = flags.seed {
        record.reseed(seed);
    }
    let mut unread = Vec::new();
    let read = flags
        .orders
        .iter()
        .filter_map(|path| Source::read(path).map_err(|problem| unread.push(problem)).ok());
    let files: Vec<Source> = read.collect();
    if !unread.is_empty() {
        return Err(Problems(unread).into());
    }

    let mut sitting = Sitting::default();
    sitting.dice.clone_from(&flags.dice);
    sitting.asks = flags.ask;
    sitting.concludes = true;
    let adjudication = sitting.hold(&mut record, &files)?;
    if let Some(path) = &flags.record {
        let continued = Some(&*flags.start).filter(|_| flags.turn.is_none());
        super::outputs::may_hold_adjudication(path, continued, &record)?;
    }

    adjudication.warnings.iter().for_each(super::warn);
    if flags.record.is_none() && record.position(usize::MAX).decision().is_some() {
        super::warn(
            "play has stopped for a choice, and with no --record a later run cannot answer it",
        );
    }
    let side = flags.outlook.side;
    let mut report = side.map_or_else(
        || adjudication.report(&record),
        |side| adjudication.report_for(&record, side),
    );
    let is_foreseeable =
        adjudication.seeded && flags.seed.is_none() && record.seed() == DEFAULT_SEED;
    desk::account_for_dice(&adjudication.dice_left, is_foreseeable, &mut report);
    let text = flags.umpire.text(&report, || adjudication.json(&record, side));
    desk::publish(
        out,
        |out| out.write_all(text.as_bytes()),
        flags.record.as_deref(),
        |file| record.write(file),
    )
}
