//! The agenda. A schedule cannot pause for a player, so the steps still to do are data, and a
//! part of the snapshot.

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::schedule::{Reinforce, Ship};
use crate::rulebook::retreat::Drive;
use crate::rulebook::stacking::MakeRoom;
use crate::{Decision, UnitId};

/// A piece of work that follows from an order. The order itself never waits, and is not here.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Step {
    Drive(Drive),
    MakeRoom(MakeRoom),
    Book { unit: UnitId, port: u8 },
    SpringTraps,
    EndHalf,
    Ship(Ship),
    Recover,
    Reinforce(Reinforce),
    MoveClock,
    EndGame,
    Decide(Decision),
}

/// Unfinished work. It is empty unless a decision is open.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Agenda(
    /// The last is done first.
    pub(crate) Vec<Step>,
);

impl Agenda {
    /// Puts steps ahead of all that is waiting, to be done in the order given.
    pub(crate) fn next(
        &mut self,
        steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>,
    ) {
        self.0.extend(steps.into_iter().rev());
    }

    pub(crate) fn decision(&self) -> Option<&Decision> {
        match self.0.last() {
            Some(Step::Decide(decision)) => Some(decision),
            _ => None,
        }
    }

    /// The next step, unless it is a decision.
    pub(crate) fn take(&mut self) -> Option<Step> {
        self.0.pop_if(|step| !matches!(step, Step::Decide(_)))
    }
}
