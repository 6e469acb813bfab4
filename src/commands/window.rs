//! The commands that open the window. Files are read first, so that errors come as text.

use anyhow::{Result, anyhow, ensure};
use skedaddle_ai::Skill;
use skedaddle_files::{Account, Players, Record, ScenarioFile};
use skedaddle_rules::Side;
use skedaddle_view::Launch;

use crate::cli::{Command, Play, Seat, View};

pub fn run(command: Option<Command>) -> Result<()> {
    let launch = match command {
        Some(Command::Play(flags)) => play(flags)?,
        Some(Command::Replay(flags)) => {
            let record = super::open_record(&flags.record)?;
            let seen = flags.outlook.side.map(|side| record.seen_by(side));
            let span = super::export::span(seen.as_ref().unwrap_or(&record), &flags)?;
            let start = if flags.order.is_some() { span.end } else { span.start };
            match flags.outlook.side {
                Some(side) => Launch::ReplayAs(record, start, side),
                None => Launch::Replay(record, start),
            }
        }
        Some(Command::View(flags)) => view(flags)?,
        _ => Launch::Menu,
    };
    match &launch {
        Launch::Play { record, .. } | Launch::Replay(record, _) | Launch::ReplayAs(record, ..) => {
            super::warn_of_looks(record.scenario_file());
        }
        _ => {}
    }
    skedaddle_view::run(launch, include_str!("../../docs/rulebook.md"))
        .map_err(|advice| anyhow!(advice))
}

fn view(flags: View) -> Result<Launch> {
    if let Some((record, entries)) = super::desk::record(&flags.scenario, &flags.set, flags.turn)? {
        return Ok(match flags.outlook.side {
            Some(side) => {
                let seen =
                    Account::of(&record, side).map_or(entries, |account| account.within(entries));
                Launch::ReplayAs(record, seen, side)
            }
            None => Launch::Replay(record, entries),
        });
    }
    let file = ScenarioFile::open(&flags.scenario, &flags.set)?;
    // The sandbox is the umpire's, and shows everything.
    if let Some(side) = flags.outlook.side.filter(|_| file.scenario.fog) {
        return Ok(Launch::ReplayAs(Record::begin(&file, 1, Players::default()), 0, side));
    }
    ensure!(
        flags.set.is_empty(),
        "the editor opens a file as it is, so --set needs --export or --side"
    );
    // Saving a campaign's first battle must not replace the campaign.
    let own = Some(flags.scenario).filter(|path| path.is_file() && file.campaign().is_none());
    Ok(Launch::Sandbox(file, own))
}

fn play(flags: Play) -> Result<Launch> {
    if let Some(path) = &flags.record {
        super::outputs::may_hold_game(path, flags.resume.as_ref())?;
    }
    let Some(path) = &flags.resume else {
        let file = super::open_battle(super::or_flagship(flags.scenario.clone()), &flags.set)?;
        let players = players(&flags, file.scenario.withdrawing, &Players::default());
        let seed = flags.seed.unwrap_or_else(|| rand::random::<u32>().into());
        return Ok(Launch::Play {
            record: Record::begin(&file, seed, players),
            file: flags.record,
        });
    };
    let saved = super::open_record(path)?;
    let human = Side::BOTH.into_iter().find(|&side| saved.players().of(side).is_none());
    let hot_seat =
        *saved.players() == Players::default() && flags.side.is_none() && flags.opponent.is_none();
    let players = if hot_seat {
        Players::default()
    } else {
        players(&flags, human.unwrap_or(saved.scenario().withdrawing), saved.players())
    };
    // A record that could not be written back as it is stays untouched, and the game goes on in a new file.
    let own_file = (saved.can_be_added_to() && human.is_some()).then(|| path.clone());
    Ok(Launch::Play {
        record: saved.branch(saved.entries().len(), players),
        file: flags.record.or(own_file),
    })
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
