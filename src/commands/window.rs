//! The commands that open the window. Files are read first, so that errors come as text.

use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use skedaddle_ai::Skill;
use skedaddle_files::{Access, Players, Record, fresh_seed};
use skedaddle_rules::Side;
use skedaddle_view::Launch;

use crate::cli::{Command, Play, Seat, View};

pub fn run(command: Option<Command>, access: &Access) -> Result<()> {
    let launch = match command {
        Some(Command::Play(flags)) => {
            let (record, file) = play(&flags, access)?;
            if let Some(path) = &flags.record {
                access.claim(path, &record)?;
                // The window replaces nothing that its game does not hold.
                if access.forces() {
                    access.write(path, &record, |out| record.write(out))?;
                }
            }
            Launch::Play { record, file: flags.record.or(file) }
        }
        Some(Command::Replay(flags)) => {
            let record = super::open_record(&flags.record, flags.outlook.side, access)?;
            let seen = flags.outlook.side.map(|side| record.seen_by(side));
            let span = super::export::span(seen.as_ref().unwrap_or(&record), &flags)?;
            let start = if flags.order.is_some() { span.end } else { span.start };
            match flags.outlook.side {
                Some(side) => Launch::ReplayAs(record, start, side),
                None => Launch::Replay(record, start),
            }
        }
        Some(Command::View(flags)) => view(flags, access)?,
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
    skedaddle_view::run(launch, access.folders().to_vec(), include_str!("../../docs/rulebook.md"))
        .map_err(|advice| anyhow!(advice))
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
    ensure!(
        flags.set.is_empty(),
        "the editor opens a file as it is, so --set needs --export or --side"
    );
    // Saving a campaign's first battle must not replace the campaign.
    let own = Some(flags.scenario).filter(|path| path.is_file() && file.campaign().is_none());
    Ok(Launch::Editor(file, own))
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
    let human = Side::BOTH.into_iter().find(|&side| saved.players().of(side).is_none());
    let hot_seat =
        *saved.players() == Players::default() && flags.side.is_none() && flags.opponent.is_none();
    let players = if hot_seat {
        Players::default()
    } else {
        players(flags, human.unwrap_or(saved.scenario().withdrawing), saved.players())
    };
    // A game between commanders stays as they left it, and goes on in a new file.
    Ok((saved.branch(saved.entries().len(), players), human.map(|_| path.clone())))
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
