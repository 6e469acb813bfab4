//! The commands that open the window. Files are read first, so that errors come as text.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use skedaddle_ai::Skill;
use skedaddle_files::dots::Record as Campaign;
use skedaddle_files::{Access, Lines, Players, Record, fresh_seed};
use skedaddle_rules::Side;
use skedaddle_view::Launch;

use super::dots;
use crate::cli::{Command, Play, Seat, View};

const AS_IT_IS: &str = "the editor opens a file as it is, so --set needs --export or --side";

pub fn run(command: Option<Command>, access: &Access) -> Result<()> {
    let launch = match command {
        Some(Command::Play(flags))
            if flags
                .resume
                .as_ref()
                .or(flags.scenario.as_ref())
                .is_some_and(|path| dots::is_one(path, access)) =>
        {
            play_on_dots(flags, access)?
        }
        Some(Command::Replay(flags))
            if flags.battle.is_none() && dots::is_one(&flags.record, access) =>
        {
            let record = dots::open_record(&flags.record, access)?;
            let span = dots::span(&record, &flags)?;
            let start = if flags.order.is_some() { span.end } else { span.start };
            Launch::Chronicle(record, start, flags.outlook.side)
        }
        Some(Command::View(flags)) if dots::is_one(&flags.scenario, access) => {
            view_on_dots(flags, access)?
        }
        Some(Command::Play(flags)) => {
            let (record, file) = play(&flags, access)?;
            claim(flags.record.as_deref(), &record, access)?;
            Launch::Play { record, file: flags.record.or(file) }
        }
        Some(Command::Replay(flags)) => {
            let record = super::replayed(&flags, access)?;
            let seen = flags.outlook.side.map(|side| record.seen_by(side));
            let span = super::export::span(seen.as_ref().unwrap_or(&record), &flags)?;
            let start = if flags.order.is_some() { span.end } else { span.start };
            match flags.outlook.side {
                Some(side) => Launch::ReplayAs(record, start, side),
                None => Launch::Replay(record, start),
            }
        }
        Some(Command::View(flags)) => view(flags, access)?,
        Some(Command::Join { link }) => Launch::Join(
            link.parse().map_err(|cause| anyhow!("the link cannot be followed: {cause}"))?,
        ),
        _ => Launch::Menu,
    };
    match &launch {
        Launch::Play { record, .. } => {
            let person = Side::BOTH.into_iter().find(|&side| record.players().of(side).is_none());
            super::warn_of_looks(record.scenario_file(), person);
        }
        Launch::Replay(record, _) => {
            super::warn_of_looks(record.scenario_file(), record.kept_from().first().copied());
        }
        Launch::ReplayAs(record, _, side) => {
            super::warn_of_looks(record.scenario_file(), Some(*side));
        }
        _ => {}
    }
    let rules = concat!(include_str!("../../docs/rulebook.md"), include_str!("../../docs/dots.md"));
    skedaddle_view::run(launch, access.folders().to_vec(), rules).map_err(|advice| anyhow!(advice))
}

fn view(flags: View, access: &Access) -> Result<Launch> {
    if let Some((record, entries)) =
        super::desk::record(&flags.scenario, &flags.set, flags.turn, flags.outlook.side, access)?
    {
        return Ok(match flags.outlook.side {
            Some(side) => Launch::replay_as(record, entries, side),
            None => Launch::Replay(record, entries),
        });
    }
    let file = access.scenario(&flags.scenario, &flags.set)?;
    // The editor is the umpire's, and shows everything.
    if let Some(side) = flags.outlook.side.filter(|_| file.scenario.fog) {
        return Ok(Launch::ReplayAs(Record::begin(&file, 1, Players::default()), 0, side));
    }
    ensure!(flags.set.is_empty(), AS_IT_IS);
    // Saving a campaign's first battle must not replace the campaign.
    let own = Some(flags.scenario).filter(|path| path.is_file() && file.campaign().is_none());
    Ok(Launch::Editor(file, own))
}

fn view_on_dots(flags: View, access: &Access) -> Result<Launch> {
    let side = flags.outlook.side;
    if let Some(record) = dots::record(&flags.scenario, &flags.set, flags.turn, access)? {
        let whole = dots::open_record(&flags.scenario, access)?;
        return Ok(Launch::Chronicle(whole, record.entries().len(), side));
    }
    let file = dots::open_file(&flags.scenario, &flags.set, access)?;
    // The editor is the umpire's, and shows everything.
    if side.is_some() && file.theatre.roll.fog {
        return Ok(Launch::Chronicle(Campaign::begin(&file, 1, Players::default()), 0, side));
    }
    ensure!(flags.set.is_empty(), AS_IT_IS);
    Ok(Launch::CampaignEditor(file, Some(flags.scenario).filter(|path| path.is_file())))
}

fn play_on_dots(flags: Play, access: &Access) -> Result<Launch> {
    let (record, own) = if let Some(path) = &flags.resume {
        let saved = dots::open_record(path, access)?;
        saved.is_only_for_reading().map_or(Ok(()), |cause| bail!("{} {cause}", path.display()))?;
        let (players, has_person) =
            resuming(&flags, saved.theatre().roll.withdrawing, saved.players());
        (saved.played_by(players), has_person.then(|| path.clone()))
    } else {
        let name = super::or_flagship(flags.scenario.clone());
        let file = dots::open_file(&name, &flags.set, access)?
            .with_par(skedaddle_campaign::dots::fair_par);
        let players = players(&flags, file.theatre.roll.withdrawing, &Players::default());
        (Campaign::begin(&file, flags.seed.unwrap_or_else(fresh_seed), players), None)
    };
    claim(flags.record.as_deref(), &record, access)?;
    Ok(Launch::Campaign(record, flags.record.or(own)))
}

/// Refuses a file that a game may not be saved in.
fn claim(path: Option<&Path>, record: &dyn Lines, access: &Access) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    access.claim(path, record)?;
    // The window replaces nothing that its game does not hold.
    if access.forces() {
        access.write(path, record, |out| out.write_all(&record.bytes()?))?;
    }
    Ok(())
}

/// The game, and the file that it goes on in if it has one.
fn play(flags: &Play, access: &Access) -> Result<(Record, Option<PathBuf>)> {
    let Some(path) = &flags.resume else {
        let file =
            super::open_battle(super::or_flagship(flags.scenario.clone()), &flags.set, access)?;
        let players = players(flags, file.scenario.withdrawing, &Players::default());
        return Ok((Record::begin(&file, flags.seed.unwrap_or_else(fresh_seed), players), None));
    };
    // It is opened for a player, of whichever side.
    super::ensure_playable(&access.record(path)?, path)?;
    let saved = super::open_record(path, Some(Side::Union), access)?;
    let (players, has_person) = resuming(flags, saved.scenario().withdrawing, saved.players());
    Ok((saved.branch(saved.entries().len(), players), has_person.then(|| path.clone())))
}

/// Who plays on, and whether a person played before. A game between commanders stays as they left
/// it, and goes on in a new file.
fn resuming(flags: &Play, usual: Side, before: &Players) -> (Players, bool) {
    let human = Side::BOTH.into_iter().find(|&side| before.of(side).is_none());
    let hot_seat =
        *before == Players::default() && flags.side.is_none() && flags.opponent.is_none();
    let players =
        if hot_seat { Players::default() } else { players(flags, human.unwrap_or(usual), before) };
    (players, human.is_some())
}

fn players(flags: &Play, usual: Side, before: &Players) -> Players {
    let side = match flags.side {
        Some(Seat::Both) => return Players::default(),
        Some(Seat::Union) => Side::Union,
        Some(Seat::Confederate) => Side::Confederate,
        None => usual,
    };
    let earlier = before.of(side.enemy()).or(before.of(side)).and_then(|name| name.parse().ok());
    Players::solo(side, flags.opponent.or(earlier).unwrap_or(Skill::Veteran).to_string())
}
