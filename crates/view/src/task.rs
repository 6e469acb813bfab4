//! A unit's task, and who gave it. A record holds it as text, which is read and written only here.

use std::collections::BTreeMap;
use std::fmt;

use skedaddle_ai::Role;
use skedaddle_files::Record;
use skedaddle_rules::{Event, Scenario, UnitId};

const STANDING: &str = "ordered: ";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Task {
    /// A player's standing order.
    Standing(Role),
    /// A commander's plan.
    Planned(Role),
}

/// Units with their new tasks. None takes a task away.
pub type NewTasks = Vec<(UnitId, Option<Task>)>;

impl Task {
    /// The task that each unit had after so many entries.
    pub fn all(record: &Record, entries: usize) -> BTreeMap<UnitId, Self> {
        let mut texts = BTreeMap::new();
        for entry in record.entries().iter().take(entries) {
            texts.extend(entry.roles.iter().map(|(unit, text)| (*unit, text.as_str())));
            for event in &entry.events {
                let ends = |text: &&str| {
                    text.starts_with(STANDING)
                        && Self::read(text).is_some_and(|task| task.ends_with(event))
                };
                for unit in event.units() {
                    if texts.get(&unit).is_some_and(ends) {
                        texts.remove(&unit);
                    }
                }
            }
        }
        texts.into_iter().filter_map(|(unit, text)| Some((unit, Self::read(text)?))).collect()
    }

    pub fn read(text: &str) -> Option<Self> {
        match text.strip_prefix(STANDING) {
            Some(role) => role.parse().ok().map(Self::Standing),
            None => text.parse().ok().map(Self::Planned),
        }
    }

    /// A standing order ends when its unit has got there, or is driven.
    fn ends_with(self, event: &Event) -> bool {
        match (self.role(), event) {
            (_, Event::Retreated { .. }) => true,
            (Role::March(hex), Event::Marched { path, .. }) => path.contains(&hex),
            (
                Role::March(hex),
                &(Event::Advanced { from, to, .. } | Event::Deployed { from, to, .. }),
            ) => hex == from || hex == to,
            _ => false,
        }
    }

    /// As the player is told it.
    pub fn words(self, scenario: &Scenario) -> String {
        let map = &scenario.map;
        match self.role() {
            Role::Rest if self == Self::Standing(Role::Rest) => "stand fast".into(),
            Role::Embark(hex, mode) if let Some(site) = map.site_at(hex) => {
                format!("embark at {} {mode}", map.site(site).name(map))
            }
            role => role.to_string(),
        }
    }

    /// Tasks as a record takes them.
    pub fn written(tasks: NewTasks) -> Vec<(UnitId, String)> {
        let text = |task: Option<Self>| task.map(|task| task.to_string()).unwrap_or_default();
        tasks.into_iter().map(|(unit, task)| (unit, text(task))).collect()
    }

    pub fn role(self) -> Role {
        let (Self::Standing(role) | Self::Planned(role)) = self;
        role
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Standing(role) => write!(f, "{STANDING}{role}"),
            Self::Planned(role) => role.fmt(f),
        }
    }
}
