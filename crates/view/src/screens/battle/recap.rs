//! What has happened since the player last ended his half.

use std::collections::BTreeMap;
use std::ops::Range;

use bevy::prelude::Resource;
use skedaddle_files::Record;
use skedaddle_referee::Notice;
use skedaddle_rules::{Arm, Clock, Event, Hex, Men, Position, RetreatKind, Side, UnitId};

use crate::app::words::{capitalised, plural, sentence};

#[derive(Resource, Default)]
pub struct Recap {
    /// The half that it opens.
    pub half: Option<Clock>,
    /// The way that each enemy was seen to go.
    pub moves: Vec<Vec<Hex>>,
    pub lines: Vec<String>,
    /// Whether they tell of more than marches.
    pub has_news: bool,
    /// The entries of the record that they tell of.
    pub entries: Range<usize>,
    pub is_dismissed: bool,
}

impl Recap {
    pub fn of(record: &Record, side: Side, mut notices: Vec<Notice>) -> Self {
        let entries = record.entries();
        let since =
            entries.iter().rposition(|entry| entry.events.contains(&Event::HalfEnded { side }));
        let after = &entries[since.unwrap_or(0)..];
        // A resumed game may be in the middle of his half, and what he has done himself is no news.
        let until = after
            .iter()
            .rposition(|entry| entry.events.contains(&Event::HalfEnded { side: side.enemy() }));
        // A choice of port or of room may have come between that and the end of the turn.
        let begins = |entry: &skedaddle_files::Entry| {
            entry.events.iter().any(|event| matches!(event, Event::TurnBegan { .. }))
        };
        let until = until.map(|until| until.max(after.iter().rposition(begins).unwrap_or(0)));
        let events: Vec<&Event> = after[..until.map_or(0, |entry| entry + 1)]
            .iter()
            .flat_map(|entry| &entry.events)
            .collect();
        let mut lines = fighting(record, side, &events);
        lines.extend(fortunes(record, side, &events));
        lines.extend(ground(record, side, &events));
        lines.extend(
            since
                .zip(until)
                .and_then(|(since, until)| contact(record, side, since + 1..since + until + 1)),
        );
        // Those who were driven are named already.
        let driven = events.iter().filter(|event| matches!(event, Event::Retreated { .. }));
        let driven: Vec<UnitId> = driven.flat_map(|event| event.units()).collect();
        notices.retain(|notice| !driven.contains(&notice.unit));
        lines.extend(setbacks(notices, &record.position(usize::MAX)));
        let (moves, has_news) = (moves(record, side, &events), !lines.is_empty());
        if !moves.is_empty() {
            lines.push(format!("Arrows show {} by the enemy.", plural(moves.len() as u32, "move")));
        } else if lines.is_empty() && !events.is_empty() {
            lines.push("All has been quiet.".into());
        }
        let first = since.unwrap_or(0);
        let entries = first..first + until.map_or(0, |entry| entry + 1);
        // In a resumed game he has read it, if he has given orders since.
        let is_dismissed =
            record.entries()[entries.end..].iter().any(|entry| !entry.order.is_empty());
        Self { half: Some(record.last().clock), moves, lines, has_news, entries, is_dismissed }
    }
}

/// The last that was heard of each unit's standing order, for as many as there is room to name.
pub fn setbacks(notices: Vec<Notice>, view: &Position) -> Vec<String> {
    const MOST: usize = 4;
    let last: BTreeMap<UnitId, Notice> =
        notices.into_iter().map(|notice| (notice.unit, notice)).collect();
    let mut news: Vec<&Notice> = last.values().collect();
    news.retain(|notice| view[notice.unit].on_map() && view[notice.unit].hex() == notice.hex);
    let more = news.len().saturating_sub(MOST);
    let more = (more > 0).then(|| {
        format!("The orders of {} did not go as given either.", plural(more, "more unit"))
    });
    news.iter().take(MOST).map(|notice| notice.words(view.scenario())).chain(more).collect()
}

/// Those of his units that the enemy came up to in some entries.
fn contact(record: &Record, side: Side, entries: Range<usize>) -> Option<String> {
    let [before, after] = [entries.start, entries.end].map(|entry| record.position(entry));
    let beset = |position: &Position, id: UnitId| {
        position[id].on_map() && position.threatened(side, position[id].hex())
    };
    let met: Vec<_> =
        after.on_map(side).filter(|&id| beset(&after, id) && !beset(&before, id)).collect();
    (!met.is_empty()).then(|| roll_call(record, "The enemy is now beside", &met))
}

fn roll_call(record: &Record, heading: &str, units: &[UnitId]) -> String {
    sentence(match units.len() {
        ..=4 => format!("{heading} {}", record.scenario().names(units)),
        count => format!("{heading} {count} units"),
    })
}

fn moves(record: &Record, side: Side, events: &[&Event]) -> Vec<Vec<Hex>> {
    let mut ways: Vec<(UnitId, Vec<Hex>)> = Vec::new();
    for event in events {
        let (unit, path) = match **event {
            Event::Marched { unit, ref path, .. } => (unit, path.clone()),
            Event::Advanced { unit, from, to } => (unit, vec![from, to]),
            _ => continue,
        };
        match ways.iter_mut().find(|(own, way)| *own == unit && way.last() == path.first()) {
            Some((_, way)) => way.extend(&path[1..]),
            None => ways.push((unit, path)),
        }
    }
    ways.retain(|(unit, way)| record.scenario()[*unit].side != side && way.len() > 1);
    ways.into_iter().map(|(_, way)| way).collect()
}

/// How much there was of it, and what it cost.
fn fighting(record: &Record, side: Side, events: &[&Event]) -> Vec<String> {
    let count =
        |wanted: fn(&Event) -> bool| events.iter().filter(|event| wanted(event)).count() as u32;
    let blows = [
        (count(|event| matches!(event, Event::Attacked { .. })), "attack"),
        (count(|event| matches!(event, Event::Bombarded { .. })), "bombardment"),
    ];
    let blows: Vec<_> = blows
        .into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, word)| plural(count, word))
        .collect();
    let losses = events.iter().flat_map(|event| event.losses());
    let lost = |side| {
        losses
            .clone()
            .filter(|&(unit, _)| record.scenario()[unit].side == side)
            .map(|(_, men)| men)
            .sum::<Men>()
    };
    let made = (!blows.is_empty()).then(|| format!("The enemy made {}. ", blows.join(" and ")));
    let cost = match (lost(side), lost(side.enemy())) {
        (Men::NONE, Men::NONE) => None,
        (ours, Men::NONE) => Some(format!("You lost {}.", ours.counted())),
        (ours, theirs) => Some(format!("You lost {}, and the enemy {theirs}.", ours.counted())),
    };
    let line = made.unwrap_or_default() + &cost.unwrap_or_default();
    Some(line).filter(|line| !line.is_empty()).into_iter().collect()
}

/// Roads closed or opened, and aims won.
fn ground(record: &Record, side: Side, events: &[&Event]) -> Vec<String> {
    let scenario = record.scenario();
    let who = if side == scenario.withdrawing { "You have" } else { "The enemy has" };
    let line = |event: &&Event| match **event {
        Event::Obstructed { .. } | Event::Mended { .. } => Some(event.dispatch(scenario)),
        Event::AimHeld { aim } => {
            let aim = &scenario.victory.aims[aim];
            Some(format!("{who} won an aim, worth {}: {}.", plural(aim.points, "point"), aim.name))
        }
        _ => None,
    };
    events.iter().filter_map(line).collect()
}

/// Who was driven, lost, saved or seen, under a heading each.
fn fortunes(record: &Record, side: Side, events: &[&Event]) -> Vec<String> {
    let scenario = record.scenario();
    let mut groups: Vec<(u8, String, Vec<UnitId>)> = Vec::new();
    for event in events {
        let (rank, what) = match event {
            Event::Surrendered { unit, .. } if scenario[*unit].arm == Arm::Train => {
                (0, "wagons taken")
            }
            Event::Surrendered { .. } | Event::Destroyed { .. } => (0, "taken or destroyed"),
            Event::Burned { .. } => (1, "wagons burned"),
            Event::GunsLeft { .. } => (4, "left guns behind"),
            Event::BrokeOff { .. } => (4, "rearguard broke off"),
            Event::Skedaddled { .. } => (1, "skedaddled"),
            Event::Retreated { kind: RetreatKind::Rout, .. } => (2, "routed, and without orders"),
            Event::Retreated { .. } => (3, "driven back, and without orders"),
            Event::Harried { unit, .. } => {
                add(
                    &mut groups,
                    4,
                    heading(scenario[*unit].side == side, "losing stragglers"),
                    *unit,
                );
                continue;
            }
            Event::Sailed { .. } | Event::Exited { .. } => (5, "got away"),
            Event::Arrived { .. } => (6, "arrived"),
            Event::Posted { .. } => (7, "took post"),
            Event::Sighted { .. } => (8, "sighted"),
            _ => continue,
        };
        for unit in event.units() {
            add(&mut groups, rank, heading(scenario[unit].side == side, what), unit);
        }
    }
    groups.sort_by_key(|&(rank, ..)| rank);
    groups
        .into_iter()
        .map(|(_, heading, units)| roll_call(record, &(heading + ":"), &units))
        .collect()
}

fn heading(own: bool, what: &str) -> String {
    if own {
        capitalised(what)
    } else {
        format!("Enemy {}", what.split(',').next().unwrap_or(what))
    }
}

fn add(groups: &mut Vec<(u8, String, Vec<UnitId>)>, rank: u8, heading: String, unit: UnitId) {
    match groups.iter_mut().find(|(_, own, _)| *own == heading) {
        Some((.., units)) if units.contains(&unit) => {}
        Some((.., units)) => units.push(unit),
        None => groups.push((rank, heading, vec![unit])),
    }
}
