//! `adjudicate`.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use skedaddle_desk::{Desk, Draft, next_battle};
use skedaddle_files::{
    Access, Loss, PendingFile, Players, Problems, Record, Sealed, Source, fresh_seed, seal,
};

use skedaddle_rules::Side;

use super::{desk, post};
use crate::cli::Adjudicate;

pub fn run(flags: &Adjudicate, access: &Access, out: &mut dyn Write) -> Result<()> {
    let side = flags.outlook.side;
    let (mut record, is_fixed) = start(flags, access)?;
    ensure!(
        flags.result.is_none() && flags.silent.is_empty(),
        "--result and --silent are for a campaign on dots"
    );
    let sequel = next_battle(&record, |file| file.with_par(skedaddle_ai::fair_par))?;
    let is_sequel = sequel.is_some();
    record = sequel.unwrap_or(record);
    let read = record.entries().len();
    let (umpires, files) = sources(flags, access)?;
    let options = Desk {
        dice: flags.dice.clone(),
        asks: flags.ask,
        umpires,
        audience: side,
        ..Desk::default()
    };
    if let Some(path) = &flags.draft {
        return draft(&options.draft(&record, &files), path, flags.umpire.json, access, out);
    }
    let adjudication = options.adjudicate(&mut record, &files)?;
    ensure_repeatable(side, is_fixed)?;
    let pending = flags.record.as_ref().map(|path| {
        let is_start = is_start(flags, path);
        let loss = |old: &mut dyn Read| match record
            .loss_within(old, if is_start { read } else { usize::MAX })
        {
            Loss::Lasting(_) if is_start && is_sequel => {
                Loss::Lasting("holds the battle before; give the next battle a --record of its own")
            }
            loss => loss,
        };
        access.reserve(path)?;
        access.prepare(path, &loss, |file| record.write(file))
    });
    let mut pending: Vec<PendingFile> = pending.transpose()?.into_iter().collect();
    if let Some(folder) = &flags.post {
        super::warn_of_looks(record.scenario_file(), side);
        pending.extend(post::prepare(
            folder,
            &adjudication,
            &record,
            flags.umpire.format.into(),
            access,
        )?);
    }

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
    let report = adjudication.report_to(&record, side);
    let text = flags.umpire.text(&report, || adjudication.json(&record, side));
    desk::publish(out, |out| out.write_all(text.as_bytes()), pending)
}

/// The umpire's own file, and the players'.
pub fn sources(flags: &Adjudicate, access: &Access) -> Result<(Option<Source>, Vec<Source>)> {
    let sources = flags.umpires.iter().chain(&flags.orders).map(|path| access.source(path));
    let (files, unread): (Vec<_>, Vec<_>) = sources.partition(Result::is_ok);
    if !unread.is_empty() {
        return Err(Problems(unread.into_iter().filter_map(Result::err).collect()).into());
    }
    let mut files = files.into_iter().flatten();
    Ok((flags.umpires.as_ref().and_then(|_| files.next()), files.collect()))
}

/// It does not matter whether a die was rolled, since that may be a secret.
pub fn ensure_repeatable(side: Option<Side>, is_fixed: bool) -> Result<()> {
    ensure!(
        side.is_none() || is_fixed,
        "with --side, give a --seed of your own or a --record, so that the other player can be told of the same game"
    );
    Ok(())
}

/// Whether a record is written over the one that was read. Another run may have given the very same
/// orders meanwhile, and meant them as well as these.
pub fn is_start(flags: &Adjudicate, path: &Path) -> bool {
    path.canonicalize()
        .is_ok_and(|path| flags.start.canonicalize().is_ok_and(|start| start == path))
}

pub fn draft(
    draft: &Draft,
    path: &Path,
    json: bool,
    access: &Access,
    out: &mut dyn Write,
) -> Result<()> {
    let text = format!("# A draft of the posts, to be mended and then adjudicated\n{}", draft.text);
    access.reserve(path)?;
    let pending = access.prepare(path, &Sealed, |file| file.write_all(&seal(text.into())))?;
    let told = match draft.marked {
        _ if json => {
            format!("{:#}", serde_json::json!({ "draft": path, "not_understood": draft.marked }))
        }
        0 => format!(
            "Every line was understood. Nothing is carried out; the draft is {}.",
            path.display()
        ),
        marked => format!(
            "Nothing is carried out. Mend the {} marked NOT UNDERSTOOD in {}, and adjudicate that in place of the posts.",
            skedaddle_rules::counted(marked as u32, "line"),
            path.display()
        ),
    };
    desk::publish(out, |out| writeln!(out, "{told}"), [pending])
}

/// The game so far, and whether its dice will be the same for another run.
fn start(flags: &Adjudicate, access: &Access) -> Result<(Record, bool)> {
    let side = flags.outlook.side;
    if let Some((record, entries)) =
        desk::record(&flags.start, &flags.umpire.set, flags.turn, side, access)?
    {
        super::ensure_playable(&record, &flags.start)?;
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
