//! What the umpire's desk remembers from one sitting to the next, as a record stores it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Hex, Mode, Order, Scenario, Side, UnitId};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Desk {
    /// What each unit has still to do.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<(UnitId, VecDeque<Task>)>,
    /// The last that fits a unit holds, and one that names it before one for the army.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<StandingAnswer>,
    /// Units whose tasks go on as soon as the open decision is made.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub interrupted: Vec<UnitId>,
    /// The orders that wait behind those, each with the line that it was read from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<(String, Command)>,
    /// The last week that each side's posts were headed with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub weeks: Vec<Week>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Week {
    pub side: Side,
    pub number: u16,
    /// The turn in which its sitting began.
    pub turn: u16,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Command {
    /// One in the strict form.
    Order(String),
    Plan(Plan),
    Standing(StandingAnswer),
    /// Takes away tasks and standing answers. With no units, all of a side's.
    Cancel {
        side: Side,
        units: Vec<UnitId>,
    },
}

/// Tasks for some units of one side. With none, they hold.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub units: Vec<UnitId>,
    pub tasks: Vec<Task>,
    /// They were named as a body, so those that cannot obey are left out.
    pub body: bool,
    /// It is worded as a retreat, and so chooses the route of one that is waiting.
    pub retires: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Task {
    /// Any of the hexes will do. A waypoint is only `passing`.
    March {
        to: Vec<Hex>,
        passing: bool,
        forced: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        by_road: bool,
    },
    Attack(Target),
    Bombard(Target),
    Embark(Mode),
    Do(Deed),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Target {
    Unit(UnitId),
    Hex(Hex),
}

/// An order that needs only its unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deed {
    Advance,
    Post,
    BreakOff,
    Skedaddle,
    Surrender,
    ManGuns,
    Burn,
    Ruse,
    Exit,
    Unqueue,
}

/// With no units, it is for the whole side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct StandingAnswer {
    pub side: Side,
    pub units: Vec<UnitId>,
    pub answer: Answer,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Answer {
    Toward(Vec<Hex>),
    Skedaddle,
    Surrender,
}

impl Task {
    /// Whether it can be done while holding.
    pub fn stays(&self) -> bool {
        matches!(self, Self::Bombard(_) | Self::Do(Deed::Post | Deed::Ruse | Deed::ManGuns))
    }

    /// Where the last march among some tasks ends.
    pub fn goal(tasks: &[Self]) -> Option<&[Hex]> {
        tasks.iter().rev().find_map(|task| match task {
            Self::March { to, .. } => Some(&to[..]),
            _ => None,
        })
    }
}

impl Deed {
    pub fn order(self, unit: UnitId) -> Order {
        match self {
            Self::Advance => Order::Advance(unit),
            Self::Post => Order::Rearguard(unit),
            Self::BreakOff => Order::BreakOff(unit),
            Self::Skedaddle => Order::Skedaddle(unit),
            Self::Surrender => Order::Surrender(unit),
            Self::ManGuns => Order::ManGuns(unit),
            Self::Burn => Order::Burn(unit),
            Self::Ruse => Order::Ruse(unit),
            Self::Exit => Order::Exit(unit),
            Self::Unqueue => Order::Unqueue(unit),
        }
    }
}

impl Command {
    pub fn order(&self, scenario: &Scenario) -> Option<Order> {
        match self {
            Self::Order(text) => Order::read(text, scenario).ok(),
            _ => None,
        }
    }

    /// Whether it takes away a unit's orders.
    pub fn cancels(&self, unit: UnitId, scenario: &Scenario) -> bool {
        matches!(self, Self::Cancel { side, units }
            if *side == scenario[unit].side && (units.is_empty() || units.contains(&unit)))
    }

    /// The side of the units that it is for.
    pub fn side(&self, scenario: &Scenario) -> Option<Side> {
        let first = |units: &[UnitId]| units.first().map(|&unit| scenario[unit].side);
        match self {
            Self::Order(_) => first(self.order(scenario)?.units()),
            Self::Plan(plan) => first(&plan.units),
            Self::Standing(StandingAnswer { side, .. }) | Self::Cancel { side, .. } => Some(*side),
        }
    }
}

impl Plan {
    pub fn ends_at(&self, hex: Option<&Hex>) -> bool {
        matches!((self.tasks.last(), hex), (Some(Task::March { to, .. }), Some(hex)) if to.contains(hex))
    }
}

impl Desk {
    /// Whether all that it names is in the scenario.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        let units =
            |units: &[UnitId]| units.iter().all(|unit| unit.index() < scenario.formations.len());
        let hexes = |hexes: &[Hex]| {
            !hexes.is_empty() && hexes.iter().all(|&hex| scenario.map.contains(hex))
        };
        let task = |task: &Task| match *task {
            Task::March { ref to, .. } => hexes(to),
            Task::Attack(Target::Unit(unit)) | Task::Bombard(Target::Unit(unit)) => units(&[unit]),
            Task::Attack(Target::Hex(hex)) | Task::Bombard(Target::Hex(hex)) => hexes(&[hex]),
            Task::Embark(_) | Task::Do(_) => true,
        };
        let answer = |standing: &StandingAnswer| {
            units(&standing.units) && !matches!(&standing.answer, Answer::Toward(to) if !hexes(to))
        };
        let command = |command: &Command| match command {
            Command::Order(_) => true,
            Command::Plan(plan) => {
                !plan.units.is_empty() && units(&plan.units) && plan.tasks.iter().all(task)
            }
            Command::Standing(standing) => answer(standing),
            Command::Cancel { units: named, .. } => units(named),
        };
        self.tasks.iter().all(|(unit, tasks)| units(&[*unit]) && tasks.iter().all(task))
            && self.answers.iter().all(answer)
            && units(&self.interrupted)
            && self.waiting.iter().all(|(_, waiting)| command(waiting))
    }
}

impl super::Record {
    /// What the desk remembers at the end. Play in the window since then has made it stale.
    pub(crate) fn desk(&self) -> Desk {
        let umpired = self
            .entries
            .iter()
            .rev()
            .take_while(|entry| entry.adjudicated || entry.order.is_empty());
        { umpired }.find_map(|entry| entry.desk.as_deref().cloned()).unwrap_or_default()
    }

    /// Writes that down: with the last entry if it is one after `first`, or else in its own.
    pub(crate) fn keep_desk(&mut self, desk: &Desk, first: usize) {
        if *desk == self.desk() {
            return;
        }
        if self.entries.len() == first {
            self.note(Vec::new());
        }
        if let Some(last) = self.entries.last_mut() {
            last.desk = Some(Box::new(desk.clone()));
        }
    }
}
