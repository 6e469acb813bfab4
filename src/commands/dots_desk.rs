//! `adjudicate` and `report`, for a campaign on dots.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use skedaddle_campaign::dots::fair_par;
use skedaddle_chart::{Format, Layers, Picture, Scene, Style};
use skedaddle_desk::dots::{Adjudication, Contact, Desk, Settled};
use skedaddle_files::dots::Record;
use skedaddle_files::{
    Access, Loss, Markup, PendingFile, Players, Roster, Sealed, Source, fresh_seed, seal,
};
use skedaddle_rules::Position;
use skedaddle_story::Chronicle;

use super::{adjudicate, desk, dots, post};
use crate::cli::{Adjudicate, Report};

pub fn adjudicate(flags: &Adjudicate, access: &Access, out: &mut dyn Write) -> Result<()> {
    ensure!(
        flags.dice.is_empty(),
        "--dice is for a battle; to fight a campaign's with real dice, give --ask and then --result"
    );
    let side = flags.outlook.side;
    let (mut record, is_fixed) = start(flags, access)?;
    let read = record.entries().len();
    let (umpires, files): (Option<Source>, Vec<Source>) = adjudicate::sources(flags, access)?;
    let result =
        flags.result.as_deref().map(|path| settled(path, &record, flags, access)).transpose()?;
    let options = Desk {
        umpires,
        asks: flags.ask,
        result,
        silent: flags.silent.clone(),
        audience: side,
        ..Desk::default()
    };
    if let Some(path) = &flags.draft {
        return adjudicate::draft(
            &options.draft(&record, &files)?,
            path,
            flags.umpire.json,
            access,
            out,
        );
    }
    let adjudication = options.adjudicate(&mut record, &files)?;
    adjudicate::ensure_repeatable(side, is_fixed)?;

    let mut pending = Vec::new();
    if let Some(path) = &flags.record {
        let known = if adjudicate::is_start(flags, path) { read } else { usize::MAX };
        access.reserve(path)?;
        pending.push(access.prepare(
            path,
            &|old: &mut dyn Read| record.loss_within(old, known),
            |file| record.write(file),
        )?);
    }
    if let Some(folder) = &flags.post {
        let markup: Markup = flags.umpire.format.into();
        let text = |side| adjudication.report_to(&record, side).render(markup);
        let draw = |side, format, out: &mut Vec<u8>| {
            let chronicle = Chronicle::of(&record, adjudication.first()..usize::MAX, side);
            chronicle.reel().export(Style::default(), format, out, &|_| ())
        };
        pending.extend(post::prepare_each(folder, text, draw, access)?);
        if let Some(contact) = Contact::of(&record) {
            pending.extend(contact_files(folder, &contact, markup, access)?);
        }
    }
    if flags.record.is_none() && record.position(usize::MAX).meeting().is_some() {
        super::warn(
            "play has stopped at a battle, and with no --record a later run cannot enter its result",
        );
    }
    let is_chancy = record.entries()[read..]
        .iter()
        .any(|entry| entry.rolled || entry.battle.is_some() || entry.staff);
    desk::account_for_dice(&[], (side.is_none() && is_chancy && !is_fixed).then(|| record.seed()));
    let text = flags
        .umpire
        .text(&adjudication.report_to(&record, side), || adjudication.json(&record, side));
    desk::publish(out, |out| out.write_all(text.as_bytes()), pending)
}

/// The campaign so far, and whether its dice will be the same for another run.
fn start(flags: &Adjudicate, access: &Access) -> Result<(Record, bool)> {
    // With a result, the settings say how its roster is read.
    let settings = if flags.result.is_some() { &[][..] } else { &flags.umpire.set };
    if let Some(mut record) = dots::record(&flags.start, settings, flags.turn, access)? {
        if let Some(cause) = record.is_only_for_reading() {
            bail!("{} {cause}", flags.start.display());
        }
        flags.seed.inspect(|&seed| record.reseed(seed));
        return Ok((record, true));
    }
    let file = dots::open_file(&flags.start, &flags.umpire.set, access)?.with_par(fair_par);
    let begin = |seed| Record::begin(&file, seed, Players::default());
    // The same run again, perhaps for the other player, has the dice that it had.
    let earlier = flags
        .record
        .as_ref()
        .filter(|path| path.is_file())
        .and_then(|path| Record::read("", std::fs::File::open(path).ok()?).ok());
    let earlier =
        earlier.filter(|old| old.opens_as(&begin(0)) && *old.players() == Players::default());
    let seed = flags.seed.or(earlier.map(|old| old.first_seed()));
    Ok((begin(seed.unwrap_or_else(fresh_seed)), seed.is_some() || flags.record.is_some()))
}

fn settled(path: &Path, record: &Record, flags: &Adjudicate, access: &Access) -> Result<Settled> {
    if path == "staff" && !path.is_file() {
        return Ok(Settled::Staffs);
    } else if skedaddle_files::Record::is_one(path) {
        ensure!(
            flags.beaten.is_none(),
            "--beaten is for a roster; on hexes the weaker side is beaten"
        );
        return Ok(Settled::Hexes(path.display().to_string(), access.record(path)?.into()));
    }
    let mut settings = Contact::of(record).map(|contact| contact.settings()).unwrap_or_default();
    settings.extend(flags.umpire.set.iter().cloned());
    Ok(Settled::Table(Roster::open(path, &settings, access)?.into(), flags.beaten))
}

/// The sheet, the roster, the scenario and the picture of the battle that play has stopped at.
fn contact_files(
    folder: &Path,
    contact: &Contact,
    markup: Markup,
    access: &Access,
) -> Result<Vec<PendingFile>> {
    let path = |kind: &str| folder.join(format!("battle-{}.{kind}", contact.number));
    let file = contact.battle.file()?;
    let mut pending = Vec::new();
    for (kind, text) in [
        ("txt", contact.report().render(markup)),
        ("csv", contact.roster()),
        ("toml", file.source().text().into()),
    ] {
        // The club writes its result into the roster, so only the very same file is replaced.
        let loss = |old: &mut dyn Read| match std::io::read_to_string(old) {
            Ok(old) if old == text => Loss::Remakeable,
            _ => Loss::Lasting("is not this battle's, as Skedaddle left it"),
        };
        access.reserve(&path(kind))?;
        pending.push(access.prepare(&path(kind), &loss, |out| out.write_all(text.as_bytes()))?);
    }
    let opening = Position::opening(file.scenario.clone());
    let mut bytes = Vec::new();
    Picture::new(&opening, None).write(
        &opening,
        &Scene::still(&opening, Layers::default()),
        Format::Png,
        &mut bytes,
    )?;
    access.reserve(&path("png"))?;
    pending.push(access.prepare(&path("png"), &Sealed, |out| out.write_all(&seal(bytes)))?);
    Ok(pending)
}

pub fn report(flags: &Report, access: &Access, out: &mut dyn Write) -> Result<()> {
    let mut record = dots::open_record(&flags.record, access)?;
    let turn = flags.turn.unwrap_or_else(|| Adjudication::last_turn(&record));
    dots::ensure_reached(&record, turn)?;
    let (adjudication, side) = (Adjudication::of_turn(&mut record, turn), flags.outlook.side);
    if flags.json {
        return super::print_json(out, &adjudication.json(&record, side));
    }
    Ok(out
        .write_all(adjudication.report_to(&record, side).render(flags.format.into()).as_bytes())?)
}
