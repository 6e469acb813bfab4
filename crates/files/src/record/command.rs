//! Whatever a player can tell his side: orders, standing orders and standing answers.

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Cue, Hex, Order, Scenario, Side, Task, UnitId};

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
#[expect(clippy::struct_excessive_bools, reason = "each is a separate term")]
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
    /// It replaces nobody's order. With no tasks, they only go on.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keeps: bool,
    /// Any attack is taken out of their orders.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub no_attack: bool,
}

/// How a decision is to be made, or the enemy met, without asking.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs)]
pub struct StandingAnswer {
    pub side: Side,
    /// With none, it is for the whole side.
    pub units: Vec<UnitId>,
    pub answer: Answer,
}

/// What a unit does if it is driven, if it is trapped, or if something else comes about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
pub enum Answer {
    Toward(Vec<Hex>),
    Skedaddle,
    Surrender,
    /// These tasks replace its order, in the first half after the turn `given` in which the cue holds.
    Whenever {
        cue: Cue,
        tasks: Vec<Task>,
        given: u16,
    },
}

impl Answer {
    /// Whether both answer the same question.
    pub fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whenever { cue, .. }, Self::Whenever { cue: other, .. }) => cue == other,
            (Self::Toward(_), Self::Toward(_))
            | (Self::Skedaddle | Self::Surrender, Self::Skedaddle | Self::Surrender) => true,
            _ => false,
        }
    }

    /// It in words.
    pub fn words(&self, scenario: &Scenario) -> String {
        match self {
            Self::Toward(to) => format!("if driven, retreat toward {}", scenario.locate_any(to)),
            Self::Skedaddle => "if trapped, skedaddle".into(),
            Self::Surrender => "if trapped, surrender".into(),
            Self::Whenever { cue, tasks, .. } => {
                format!("whenever {}, {}", cue.words(scenario), Task::words(tasks, scenario))
            }
        }
    }
}

impl Assignment {
    /// Whether it gives its units nothing new to do, and leaves them the orders that they have.
    pub fn goes_on(&self) -> bool {
        self.keeps && self.tasks.is_empty()
    }

    /// What its units are to do, in words.
    pub fn words(&self, scenario: &Scenario) -> String {
        let tasks = Task::words(&self.tasks, scenario);
        // It may be the answer to a decision, which is no march.
        let rest = tasks.strip_prefix("march").filter(|_| self.retires);
        let tasks = rest.map_or(tasks.clone(), |rest| format!("fall back{rest}"));
        match (self.goes_on(), self.no_attack) {
            (true, true) => "do not attack".into(),
            (true, false) => "keep going".into(),
            (false, true) => format!("{tasks}, and do not attack"),
            (false, false) => tasks,
        }
    }
}

impl StandingAnswer {
    /// Gives another number to each unit that it names.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        renumber_all(&mut self.units, new);
        if let Answer::Whenever { cue, tasks, .. } = &mut self.answer {
            cue.renumber(new);
            Task::renumber(tasks, new);
        }
    }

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

    /// Gives another number to those, and to each that their tasks name.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        match self {
            Self::Order(order) => order.renumber(new),
            Self::Assign(Assignment { units, tasks, follows, .. }) => {
                renumber_all(units, new);
                renumber_all(follows, new);
                Task::renumber(tasks, new);
            }
            Self::Answer(answer) => answer.renumber(new),
            Self::Cancel { units, .. } => renumber_all(units, new),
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
                Self::Answer(StandingAnswer {
                    answer: Answer::Whenever { cue, tasks, .. },
                    ..
                }) => cue.fits(scenario) && tasks.iter().all(|task| task.fits(scenario)),
                _ => true,
            }
    }

    /// It in words, with every name in full.
    pub fn words(&self, scenario: &Scenario) -> String {
        match self {
            Self::Order(order) => order.write(scenario),
            Self::Assign(own) => format!("{}: {}", scenario.names(&own.units), own.words(scenario)),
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

pub(super) fn are_known(units: &[UnitId], scenario: &Scenario) -> bool {
    units.iter().all(|unit| unit.index() < scenario.formations.len())
}

fn renumber_all(units: &mut [UnitId], new: &dyn Fn(UnitId) -> UnitId) {
    for unit in units {
        *unit = new(*unit);
    }
}
