//! What `check`, `view`, `replay` and `verify` do with a campaign on dots.

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use skedaddle_campaign::dots::{Battle, fair_par};
use skedaddle_chart::Style;
use skedaddle_files::dots::{Record, TheatreFile, has_dots};
use skedaddle_files::{Access, Playable, Players, ReadersCopy, Recorded};
use skedaddle_rules::{Men, Side, counted};
use skedaddle_story::Chronicle;

use super::export::picture;
use crate::cli::Replay;

/// Whether a path is of a campaign on dots, or of the record of one.
pub fn is_one(path: &Path, access: &Access) -> bool {
    Record::is_one(path)
        || (!skedaddle_files::Record::is_one(path)
            && access.find(path).is_ok_and(|source| has_dots(&source)))
}

/// A campaign's record.
pub fn open_record(path: &Path, access: &Access) -> Result<Record> {
    let Recorded::Dots(record) = access.recorded(path)? else {
        bail!("{} is a battle's record, and not a campaign's", path.display())
    };
    if record.was_cut_off() {
        super::warn(format!("{} is cut off, and is read as far as it goes", path.display()));
    }
    Ok(record)
}

/// A campaign's file, with no par reckoned yet.
pub fn open_file(path: &Path, settings: &[String], access: &Access) -> Result<TheatreFile> {
    match access.playable(path, settings)? {
        Playable::Dots(file) => Ok(file),
        Playable::Battle(_) => bail!("{} has no dots", path.display()),
    }
}

/// If the file is a record: that, cut short as `turn` begins.
pub fn record(
    path: &Path,
    settings: &[String],
    turn: Option<u16>,
    access: &Access,
) -> Result<Option<Record>> {
    if !Record::is_one(path) {
        ensure!(
            turn.is_none_or(|turn| turn == 1),
            "--turn needs a record, and {} is not one",
            path.display()
        );
        return Ok(None);
    }
    let mut record = open_record(path, access)?;
    ensure!(settings.is_empty(), "--set cannot change the rules of a game that has begun");
    if let Some(turn) = turn {
        ensure_reached(&record, turn)?;
        record.truncate(record.start_of_turn(turn));
    }
    Ok(Some(record))
}

pub fn ensure_reached(record: &Record, turn: u16) -> Result<()> {
    let last = record.last().clock.turn;
    ensure!(
        (1..=last).contains(&turn),
        "there is no turn {turn}: the record has turns 1 to {last}"
    );
    Ok(())
}

pub fn check(file: TheatreFile, out: &mut dyn Write) -> Result<()> {
    file.all_warnings().iter().for_each(super::warn);
    let file = file.with_par(fair_par);
    let (roll, country) = (&file.theatre.roll, &file.theatre.country);
    let dots = country.dots.iter().filter(|dot| dot.halt.is_none()).count() as u32;
    writeln!(out, "{}: {} is in order.", file.source().name(), roll.name)?;
    let [dots, roads, days] = [
        (dots, "dot"),
        (country.roads.len() as u32, "road"),
        (u32::from(roll.calendar.turns) / 3, "day"),
    ]
    .map(|(count, noun)| counted(count, noun));
    writeln!(
        out,
        "It has {dots} and {roads}, and lasts {days} from {}.",
        file.theatre.turn_name(1)
    )?;
    for side in Side::BOTH {
        let men: Men = roll.army(side).map(|id| roll[id].men).sum();
        let task = if side == roll.withdrawing { "withdraws" } else { "pursues" };
        writeln!(
            out,
            "The {side} side {task}, with {men} men. Units: {}.",
            roll.army(side).count()
        )?;
    }
    if roll.fog {
        writeln!(out, "It is played under fog.")?;
    }
    super::check::par(roll, file.par_is_reckoned(), out)
}

/// `view --export`.
pub fn view(
    path: &Path,
    settings: &[String],
    turn: Option<u16>,
    side: Option<Side>,
    export: &Path,
    access: &Access,
) -> Result<()> {
    let record = match record(path, settings, turn, access)? {
        Some(record) => record,
        None => Record::begin(&open_file(path, settings, access)?, 0, Players::default()),
    };
    let end = record.entries().len();
    let chronicle = Chronicle::of(&record, end..end, side);
    let draw =
        |format, out: &mut Vec<u8>| chronicle.reel().export(Style::default(), format, out, &|_| ());
    Ok(picture(export, access, draw)?.finish()?)
}

/// The entries that `replay`'s flags pick out.
pub fn span(record: &Record, flags: &Replay) -> Result<Range<usize>> {
    ensure!(
        flags.retreat.or(flags.skedaddle).or(flags.sailing).is_none() && !flags.highlights,
        "that flag is for one battle; choose it with --battle N"
    );
    let all = record.entries().len();
    if let Some(order) = flags.order {
        ensure!(
            flags.outlook.side.is_none(),
            "--order would count the enemy's orders, so with --side give --turns"
        );
        ensure!(order <= all, "there is no order {order}: the record has {all}");
        return Ok(0..order);
    }
    let Some(turns) = &flags.turns else { return Ok(0..all) };
    ensure_reached(record, *turns.start())?;
    Ok(record.start_of_turn(*turns.start())..record.start_of_turn(turns.end().saturating_add(1)))
}

/// The record of one of its battles on hexes, counted from 1.
pub fn battle(record: &Record, number: usize) -> Result<skedaddle_files::Record> {
    let results = record.entries().iter().filter(|entry| entry.result.is_some());
    let all: Vec<_> =
        results.map(|entry| entry.battle.as_deref()).chain(record.battle().map(Some)).collect();
    let found = number.checked_sub(1).and_then(|place| all.get(place));
    let found = found
        .with_context(|| format!("there is no battle {number}: the record has {}", all.len()))?;
    found.cloned().with_context(|| {
        format!("battle {number} was fought elsewhere, and the record has only its result")
    })
}

/// `replay --export`.
pub fn export(mut record: Record, flags: &Replay, path: &Path, access: &Access) -> Result<()> {
    let entries = span(&record, flags)?;
    if path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("jsonl")) {
        ensure!(
            entries.start == 0,
            "a copy for readers begins at the start, so give --turns from 1"
        );
        record.truncate(entries.end);
        let copy = record.for_readers(flags.outlook.side)?;
        access.reserve(path)?;
        return Ok(access.write(path, &ReadersCopy, |out| copy.write(out))?);
    }
    let chronicle = Chronicle::of(&record, entries, flags.outlook.side);
    let style = Style { figures: flags.figures, tracks: flags.tracks };
    let progress = std::cell::RefCell::new(super::progress("drawing")?);
    let show = |done| progress.borrow_mut()(done as u64);
    Ok(picture(path, access, |format, out| chronicle.reel().export(style, format, out, &show))?
        .finish()?)
}

/// `verify`'s line for a record.
pub fn verdict(path: &Path) -> Result<String> {
    let name = path.display().to_string();
    let Recorded::Dots(record) = Access::default().recorded(path)? else {
        bail!("{name} has changed")
    };
    record.verify(&name, Battle::belongs)?;
    let orders = record.entries().len();
    ensure!(
        !record.was_cut_off(),
        "{name}: the record is cut off; the {orders} orders before that verify"
    );
    let battles = counted(
        record.entries().iter().filter(|entry| entry.result.is_some()).count() as u32,
        "battle",
    );
    let clock = record.last().clock;
    let end = if clock.over {
        "the end of the campaign".into()
    } else {
        format!("turn {}, unfinished", clock.turn)
    };
    Ok(format!("{name}: verified, {orders} orders and {battles} to {end}."))
}
