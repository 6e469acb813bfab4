//! All that opens what earlier releases stored.
//!
//! The first rules read a map otherwise, and summed a checksum otherwise. Until records had a
//! `standing` key, the window kept standing orders as `roles` and the desk under `desk`.

use serde::Deserialize;
use serde_json::Value;
use skedaddle_rules::{Event, Mode, Order, Scenario, Side, StandingOrder, Task, UnitId};

use super::Entry;
use super::command::{Command, StandingAnswer};
use super::standing::{Pending, Standing, StandingChanges, Week};

/// The settings with which a scenario is read as some version of the rules read it.
pub fn settings_for_rules(version: u32, settings: &[String]) -> Vec<String> {
    settings.iter().cloned().chain((version == 1).then(|| "map.rules_version=1".into())).collect()
}

/// Whether a version's checksum is a sum over the units, or else a hash of the whole position.
pub(super) fn sums_rows(version: u32) -> bool {
    version > 1
}

/// What stood after some entries that have no `standing` key.
pub(super) fn standing(entries: &[Entry], scenario: &Scenario) -> Standing {
    let mut standing = Standing::default();
    for entry in entries {
        let spreads = entry.roles.len() > 1;
        for (unit, text) in &entry.roles {
            standing.set(*unit, windows_order(text, scenario[*unit].side, spreads, scenario));
        }
        for event in &entry.events {
            standing
                .orders
                .retain(|(unit, tasks)| !(event.units().contains(unit) && ends(tasks, event)));
        }
    }
    // Play in the window made the desk's orders stale.
    let umpired =
        entries.iter().rev().take_while(|entry| entry.adjudicated || entry.order.is_empty());
    let stored = { umpired }.find_map(|entry| entry.desk.as_deref());
    desk(stored, scenario).unwrap_or_default().apply(&mut standing);
    standing
}

fn windows_order(text: &str, side: Side, spreads: bool, scenario: &Scenario) -> Vec<Task> {
    let map = &scenario.map;
    let words: Vec<&str> = text.split(' ').collect();
    let hex = words.iter().find_map(|word| word.parse().ok()).filter(|&hex| map.contains(hex));
    match (&words[..], hex) {
        (["ordered:", "rest"], _) => vec![Task::StandFast],
        (["ordered:", "withdraw"], _) => Task::withdraw(map, side),
        (["ordered:", "march", ..], Some(hex)) => {
            let mut march = Task::march([hex]);
            if let Task::March { spreads: own, .. } = &mut march {
                *own = spreads;
            }
            vec![march]
        }
        (["ordered:", "embark", .., how, _], Some(hex)) => {
            let mode = if *how == "with" { Mode::WithEquipment } else { Mode::WithoutEquipment };
            Task::embark(map, hex, mode)
        }
        _ => Vec::new(),
    }
}

/// The window wrote nothing when an order ended.
fn ends(tasks: &[Task], event: &Event) -> bool {
    use Event::{Burned, Destroyed, Exited, Retreated, Sailed, Skedaddled, Surrendered};
    match (tasks, event) {
        ([Task::March { to, .. }], Event::Marched { path, .. }) => path.contains(&to[0]),
        (
            [Task::March { to: goal, .. }],
            Event::Advanced { from, to, .. } | Event::Deployed { from, to, .. },
        ) => goal.contains(from) || goal.contains(to),
        (_, Retreated { .. } | Exited { .. } | Sailed { .. } | Burned { .. }) => true,
        _ => matches!(event, Surrendered { .. } | Destroyed { .. } | Skedaddled { .. }),
    }
}

/// The desk's orders, unless they are damaged.
pub(super) fn desk(stored: Option<&Value>, scenario: &Scenario) -> Option<StandingChanges> {
    #[derive(Default, Deserialize)]
    #[serde(default)]
    struct Desk {
        tasks: Vec<StandingOrder>,
        answers: Vec<StandingAnswer>,
        interrupted: Vec<UnitId>,
        waiting: Vec<(String, Value)>,
        weeks: Vec<Week>,
    }
    let Some(stored) = stored else { return Some(StandingChanges::default()) };
    // Quotes inside text are escaped, so these can only be keys.
    let renamed = [
        (r#"{"do":"post"}"#, r#"{"do":"rearguard"}"#),
        (r#"{"plan":"#, r#"{"assign":"#),
        (r#"{"standing":"#, r#"{"answer":"#),
    ];
    let text = renamed.iter().fold(stored.to_string(), |text, (old, new)| text.replace(old, new));
    let desk: Desk = serde_json::from_str(&text).ok()?;
    let command = |(typed, command): (String, Value)| match command["order"].as_str() {
        Some(text) => Some((typed, Command::Order(Order::read(text, scenario).ok()?))),
        None => Some((typed, serde_json::from_value(command).ok()?)),
    };
    let commands = desk.waiting.into_iter().map(command).collect::<Option<_>>()?;
    let changes = StandingChanges {
        orders: desk.tasks,
        answers: Some(desk.answers),
        pending: Some(Pending { units: desk.interrupted, ends_half: false, commands }),
        weeks: Some(desk.weeks),
        nicknames: None,
    };
    changes.fits(scenario).then_some(changes)
}
