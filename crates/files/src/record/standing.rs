//! What players have left standing, as a record stores it, and the commands that change that.

use std::mem::take;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Hex, Order, Scenario, Side, StandingOrder, Task, UnitId};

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

/// Whatever a player can tell his side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    /// One order, to the letter. Ending a half first carries out the standing orders.
    Order(Order),
    /// A standing order.
    Assign(Assignment),
    /// A standing answer.
    Answer(StandingAnswer),
    /// Takes away standing orders and answers.
    Cancel {
        /// Whose they are.
        side: Side,
        /// With none, all of that side's.
        units: Vec<UnitId>,
    },
}

/// One standing order for some units of a side.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assignment {
    /// At least one.
    pub units: Vec<UnitId>,
    /// With none, they hold for now.
    pub tasks: Vec<Task>,
    /// They were named as a corps or an army, so those that cannot obey are left out.
    pub body: bool,
    /// It is worded as a retreat, and so chooses the route of one that is waiting.
    pub retires: bool,
    /// Those that first finish the order that they have. For the rest it replaces that.
    pub follows: Vec<UnitId>,
}

/// How a decision is to be made without asking.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct StandingAnswer {
    pub side: Side,
    /// With none, it is for the whole side.
    pub units: Vec<UnitId>,
    pub answer: Answer,
}

/// What a unit does if it is driven, or else if it is trapped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum Answer {
    Toward(Vec<Hex>),
    Skedaddle,
    Surrender,
}

impl Answer {
    /// Whether it is for a retreat.
    pub fn is_route(&self) -> bool {
        matches!(self, Self::Toward(_))
    }

    /// It in words.
    pub fn words(&self, scenario: &Scenario) -> String {
        match self {
            Self::Toward(to) => format!("if driven, retreat toward {}", scenario.locate_any(to)),
            Self::Skedaddle => "if trapped, skedaddle".into(),
            Self::Surrender => "if trapped, surrender".into(),
        }
    }
}

impl StandingAnswer {
    /// It in words, with whom it is for.
    pub fn words(&self, scenario: &Scenario) -> String {
        let who = match &self.units[..] {
            [] => format!("any {} unit", self.side),
            units => scenario.names(units),
        };
        format!("{who}: {}", self.answer.words(scenario))
    }
}

impl Command {
    /// The order, if that is what it is.
    pub fn order(&self) -> Option<&Order> {
        if let Self::Order(order) = self { Some(order) } else { None }
    }

    /// The units that it names.
    pub fn units(&self) -> &[UnitId] {
        match self {
            Self::Order(order) => order.units(),
            Self::Assign(Assignment { units, .. })
            | Self::Answer(StandingAnswer { units, .. })
            | Self::Cancel { units, .. } => units,
        }
    }

    /// The side that it is for, if it says.
    pub fn side(&self, scenario: &Scenario) -> Option<Side> {
        match self {
            Self::Answer(StandingAnswer { side, .. }) | Self::Cancel { side, .. } => Some(*side),
            _ => self.units().first().map(|&unit| scenario[unit].side),
        }
    }

    /// Whether it takes away a unit's orders.
    pub fn cancels(&self, unit: UnitId, scenario: &Scenario) -> bool {
        matches!(self, Self::Cancel { side, units }
            if *side == scenario[unit].side && (units.is_empty() || units.contains(&unit)))
    }

    /// Whether all that it names is in a scenario. An order's hexes are for the rules to check.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        are_known(self.units(), scenario)
            && match self {
                Self::Assign(Assignment { units, tasks, .. }) => {
                    !units.is_empty() && tasks.iter().all(|task| task.fits(scenario))
                }
                Self::Answer(StandingAnswer { answer: Answer::Toward(to), .. }) => {
                    Task::march(&to[..]).fits(scenario)
                }
                _ => true,
            }
    }

    /// It in words, with every name in full.
    pub fn words(&self, scenario: &Scenario) -> String {
        match self {
            Self::Order(order) => order.write(scenario),
            Self::Assign(Assignment { units, tasks, retires, .. }) => {
                let tasks = Task::words(tasks, scenario);
                // It may be the answer to a decision, which is no march.
                let rest = tasks.strip_prefix("march").filter(|_| *retires);
                let tasks = rest.map_or(tasks.clone(), |rest| format!("fall back{rest}"));
                format!("{}: {tasks}", scenario.names(units))
            }
            Self::Answer(answer) => answer.words(scenario),
            Self::Cancel { side, units } if units.is_empty() => {
                format!("every {side} unit: cancel all that stands")
            }
            Self::Cancel { units, .. } => {
                format!("{}: cancel all that stands", scenario.names(units))
            }
        }
    }
}

fn are_known(units: &[UnitId], scenario: &Scenario) -> bool {
    units.iter().all(|unit| unit.index() < scenario.formations.len())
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
        let own = self.answers.iter().rev();
        let mut own = own.filter(|left| left.side == side && left.answer.is_route() == route);
        let named = own.clone().find(|left| units.iter().any(|unit| left.units.contains(unit)));
        named.or_else(|| own.find(|left| left.units.is_empty())).map(|left| &left.answer)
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
    }

    pub fn apply(self, standing: &mut Standing) {
        self.orders.into_iter().for_each(|(unit, tasks)| standing.set(unit, tasks));
        standing.answers = self.answers.unwrap_or(take(&mut standing.answers));
        standing.pending = self.pending.unwrap_or(take(&mut standing.pending));
        standing.weeks = self.weeks.unwrap_or(take(&mut standing.weeks));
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
