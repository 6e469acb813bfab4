//! `adjudicate`.

use std::io::{Read, Write};

use anyhow::{Result, ensure};
use skedaddle_desk::Desk;
use skedaddle_files::{Access, Players, Problems, Record, fresh_seed};

use super::desk;
use crate::cli::Adjudicate;

pub fn run(flags: &Adjudicate, access: &Access, out: &mut dyn Write) -> Result<()> {
    let side = flags.outlook.side;
    let (mut record, is_fixed) = start(flags, access)?;
    let read = record.entries().len();
    let sources = flags.umpires.iter().chain(&flags.orders).map(|path| access.source(path));
    let (files, unread): (Vec<_>, Vec<_>) = sources.partition(Result::is_ok);
    if !unread.is_empty() {
        return Err(Problems(unread.into_iter().filter_map(Result::err).collect()).into());
    }
    let mut files = files.into_iter().flatten();

    let umpires = flags.umpires.as_ref().and_then(|_| files.next());
    let options = Desk {
        dice: flags.dice.clone(),
        asks: flags.ask,
        umpires,
        audience: side,
        plays_on: false,
    };
    let adjudication = options.adjudicate(&mut record, &files.collect::<Vec<_>>())?;
    // It does not matter whether a die was rolled, since that may be a secret.
    ensure!(
        side.is_none() || is_fixed,
        "with --side, give a --seed of your own or a --record, so that the other player can be told of the same game"
    );
    let pending = flags.record.as_ref().map(|path| {
        // Another run may have given the very same orders meanwhile, and meant them as well as these.
        let is_start = path
            .canonicalize()
            .is_ok_and(|path| flags.start.canonicalize().is_ok_and(|start| start == path));
        let loss =
            |old: &mut dyn Read| record.loss_within(old, if is_start { read } else { usize::MAX });
        access.reserve(path)?;
        access.prepare(path, &loss, |file| record.write(file))
    });
    let pending = pending.transpose()?;

    let end = super::seen(record.position(usize::MAX), side);
    if flags.record.is_none() && end.decision().is_some() {
        super::warn(
            "play has stopped for a choice, and with no --record a later run cannot answer it",
        );
    }
    // How many dice were rolled would tell a side what it did not see.
    if side.is_none() {
        desk::account_for_dice(
            &adjudication.dice_left,
            (adjudication.seeded && !is_fixed).then(|| record.seed()),
        );
    }
    let report = side.map_or_else(
        || adjudication.report(&record),
        |side| adjudication.report_for(&record, side),
    );
    let text = flags.umpire.text(&report, || adjudication.json(&record, side));
    desk::publish(out, |out| out.write_all(text.as_bytes()), pending)
}

/// The game so far, and whether its dice will be the same for another run.
fn start(flags: &Adjudicate, access: &Access) -> Result<(Record, bool)> {
    let side = flags.outlook.side;
    if let Some((record, entries)) =
        desk::record(&flags.start, &flags.umpire.set, flags.turn, side, access)?
    {
        let mut record = record.branch(entries, record.players().clone());
        flags.seed.inspect(|&seed| record.reseed(seed));
        return Ok((record, true));
    }
    let file = super::open_battle(&flags.start, &flags.umpire.set, access)?;
    let begin = |seed| Record::begin(&file, seed, Players::default());
    // The same run again, perhaps for the other player, has the dice that it had.
    let earlier = flags
        .record
        .as_ref()
        .filter(|path| path.is_file())
        .and_then(|path| Record::open(path).ok());
    let earlier =
        earlier.filter(|old| old.opens_as(&begin(0)) && *old.players() == Players::default());
    let seed = flags.seed.or(earlier.map(|old| old.first_seed()));
    Ok((begin(seed.unwrap_or_else(fresh_seed)), seed.is_some() || flags.record.is_some()))
}
