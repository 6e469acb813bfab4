//! What each unit was about at a moment of a replay.

use std::collections::BTreeMap;

use skedaddle_ai::Role;
use skedaddle_rules::{Task, UnitId};

use super::outlook::Outlook;

/// Its commander's role for it or its player's standing order, also in full words. Those come with
/// the order that follows, so it looks one entry ahead.
pub fn roles(outlook: &Outlook, shown: usize) -> BTreeMap<UnitId, (Role, String)> {
    let record = outlook.record();
    let given = record.entries().iter().take(shown + 1).flat_map(|entry| &entry.roles);
    let latest: BTreeMap<UnitId, String> = given.cloned().collect();
    let read = |(unit, words): (UnitId, String)| Some((unit, (words.parse().ok()?, words)));
    let mut roles: BTreeMap<_, _> = latest.into_iter().filter_map(read).collect();
    let standing = outlook.truth().standing(outlook.in_truth(shown + 1));
    let scenario = record.scenario();
    let known = standing
        .orders
        .iter()
        .filter(|(unit, _)| record.side() != Some(scenario[*unit].side.enemy()));
    roles.extend(
        known.map(|(unit, tasks)| (*unit, (Role::of(tasks), Task::words(tasks, scenario)))),
    );
    roles
}
