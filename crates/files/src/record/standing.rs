//! What players have left standing, as a record stores it.

use std::mem::take;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Event, Scenario, Side, StandingOrder, Target, Task, UnitId};

use super::command::{Answer, Command, StandingAnswer, are_known};
use super::{Record, legacy};

/// All that both sides have left standing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// What each unit has still to do.
    pub orders: Vec<StandingOrder>,
    /// The last that fits a unit holds, and one that names it before one for the army.
    pub answers: Vec<StandingAnswer>,
    /// What a decision holds up.
    pub pending: Pending,
    /// The last week that each side's posts were headed with.
    pub weeks: Vec<Week>,
    /// The names that posts have explained.
    #[serde(default)]
    pub nicknames: Vec<Nickname>,
}

/// A player's own name for some units or a place.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nickname {
    /// Whose posts may use it. The umpire's are for both.
    pub side: Option<Side>,
    /// As it was typed.
    pub name: String,
    /// The words that it stands for.
    pub means: String,
}

/// What goes on, in this order, as soon as the open decision is made.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pending {
    /// The units whose standing orders were being carried out.
    pub units: Vec<UnitId>,
    /// Whether their half was being ended.
    pub ends_half: bool,
    /// Posted commands, each with the line that it was read from.
    pub commands: Vec<(String, Command)>,
}

/// The number in a post's heading.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct Week {
    pub side: Side,
    pub number: u16,
    /// The turn in which it began to be played.
    pub turn: u16,
}

impl Standing {
    /// A unit's standing order. It is empty if it has none.
    pub fn tasks(&self, unit: UnitId) -> &[Task] {
        self.orders.iter().find(|(own, _)| *own == unit).map_or(&[], |(_, tasks)| tasks)
    }

    /// Gives a unit a standing order, or with no tasks takes it away.
    pub fn set(&mut self, unit: UnitId, tasks: Vec<Task>) {
        match self.orders.iter().position(|(own, _)| *own == unit) {
            Some(place) if tasks.is_empty() => _ = self.orders.remove(place),
            Some(place) => self.orders[place].1 = tasks,
            None => self.orders.extend((!tasks.is_empty()).then_some((unit, tasks))),
        }
    }

    /// The answer that holds for some units of a side, for a `route` or else for a trap.
    pub fn answer(&self, side: Side, units: &[UnitId], route: bool) -> Option<&Answer> {
        let kind = if route { Answer::Toward(Vec::new()) } else { Answer::Skedaddle };
        let own = self.answers.iter().rev();
        let mut own = own.filter(|left| left.side == side && left.answer.is_like(&kind));
        let named = own.clone().find(|left| units.iter().any(|unit| left.units.contains(unit)));
        named.or_else(|| own.find(|left| left.units.is_empty())).map(|left| &left.answer)
    }

    /// Gives another number to each unit that one side's orders and answers name.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        for (unit, tasks) in &mut self.orders {
            *unit = new(*unit);
            Task::renumber(tasks, new);
        }
        self.answers.iter_mut().for_each(|answer| answer.renumber(new));
    }

    /// One side's orders and answers.
    pub fn of_side(&self, side: Side, scenario: &Scenario) -> Self {
        let orders = self.orders.iter().filter(|(unit, _)| scenario[*unit].side == side);
        let answers = self.answers.iter().filter(|answer| answer.side == side);
        Self {
            orders: orders.cloned().collect(),
            answers: answers.cloned().collect(),
            ..Self::default()
        }
    }
}

/// What one entry changes in what stands.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StandingChanges {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub orders: Vec<StandingOrder>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answers: Option<Vec<StandingAnswer>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pending: Option<Pending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weeks: Option<Vec<Week>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nicknames: Option<Vec<Nickname>>,
}

impl StandingChanges {
    /// Adds what differs.
    fn add(&mut self, old: &Standing, new: &Standing) {
        let ended = old.orders.iter().filter(|(unit, _)| new.tasks(*unit).is_empty());
        self.orders.extend(ended.map(|&(unit, _)| (unit, Vec::new())));
        self.orders
            .extend(new.orders.iter().filter(|(unit, tasks)| old.tasks(*unit) != tasks).cloned());
        if old.answers != new.answers {
            self.answers = Some(new.answers.clone());
        }
        if old.pending != new.pending {
            self.pending = Some(new.pending.clone());
        }
        if old.weeks != new.weeks {
            self.weeks = Some(new.weeks.clone());
        }
        if old.nicknames != new.nicknames {
            self.nicknames = Some(new.nicknames.clone());
        }
    }

    pub fn apply(self, standing: &mut Standing) {
        self.orders.into_iter().for_each(|(unit, tasks)| standing.set(unit, tasks));
        standing.answers = self.answers.unwrap_or(take(&mut standing.answers));
        standing.pending = self.pending.unwrap_or(take(&mut standing.pending));
        standing.weeks = self.weeks.unwrap_or(take(&mut standing.weeks));
        standing.nicknames = self.nicknames.unwrap_or(take(&mut standing.nicknames));
    }

    pub fn fits(&self, scenario: &Scenario) -> bool {
        let order = |(unit, tasks): &StandingOrder| {
            are_known(&[*unit], scenario) && tasks.iter().all(|task| task.fits(scenario))
        };
        let answer = |answer: &StandingAnswer| Command::Answer(answer.clone()).fits(scenario);
        let pending = |pending: &Pending| {
            are_known(&pending.units, scenario)
                && pending.commands.iter().all(|(_, command)| command.fits(scenario))
        };
        self.orders.iter().all(order)
            && self.answers.iter().flatten().all(answer)
            && self.pending.iter().all(pending)
    }
}

impl Record {
    /// What stood after so many entries.
    pub fn standing(&self, entries: usize) -> Standing {
        let entries = &self.entries[..entries.min(self.entries.len())];
        let older = entries.iter().take_while(|entry| entry.standing.is_none()).count();
        let mut standing = legacy::standing(&entries[..older], self.scenario());
        for changes in entries[older..].iter().filter_map(|entry| entry.standing.clone()) {
            changes.apply(&mut standing);
        }
        standing
    }

    /// The attack or bombardment that a unit made in a turn, as a task again.
    pub fn last_fight(&self, unit: UnitId, turn: u16) -> Option<Task> {
        let entries = &self.entries[self.start_of_turn(turn)..self.start_of_turn(turn + 1)];
        entries.iter().flat_map(|entry| &entry.events).rev().find_map(|event| match event {
            Event::Attacked { units, defenders, .. } if units.contains(&unit) => {
                Some(Task::Attack(Target::Unit(*defenders.first()?)))
            }
            &Event::Bombarded { unit: own, hex, .. } if own == unit => {
                Some(Task::Bombard(Target::Hex(hex)))
            }
            _ => None,
        })
    }

    /// Whether an entry changes a side's standing orders or answers.
    pub(super) fn changes_standing(&self, entry: usize, side: Side) -> bool {
        let Some(changes) = &self.entries[entry].standing else { return false };
        let is_own = |answer: &&StandingAnswer| answer.side == side;
        changes.orders.iter().any(|&(unit, _)| self.scenario()[unit].side == side)
            || changes.answers.as_ref().is_some_and(|new| {
                new.iter().filter(is_own).ne(self.standing(entry).answers.iter().filter(is_own))
            })
    }

    /// Writes with the last entry how what stands has changed. That entry must not have been saved.
    pub fn keep_standing(&mut self, old: &Standing, new: &Standing) {
        if let Some(last) = self.entries.last_mut() {
            last.standing.get_or_insert_default().add(old, new);
        }
    }
}
