//! A unit's task, and who gave it. A record holds it as text, which is read and written only here.

use std::collections::BTreeMap;
use std::fmt;

use skedaddle_ai::Role;
use skedaddle_files::Record;
use skedaddle_rules::UnitId;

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
        let read = |text: &str| match text.strip_prefix(STANDING) {
            Some(role) => role.parse().ok().map(Self::Standing),
            None => text.parse().ok().map(Self::Planned),
        };
        let roles = record.roles(entries).into_iter();
        roles.filter_map(|(unit, text)| Some((unit, read(text)?))).collect()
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
