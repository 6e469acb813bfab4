//! The turn schedule of a campaign.
//!
//! | When | Steps |
//! | --- | --- |
//! | In a half | Each order. A march is a [`Tramp`] for each stretch, with a [`Meet`] where the enemy is, and then [`MakeRoom`] |
//! | The order `end` | [`MarchOn`], [`Engage`] with a battle for each meeting, and [`CloseHalf`] |
//! | After the second half | [`EndTurn`] |
//! | Before each half | [`OpenHalf`] |
//! | After the last turn, or with nobody left to get away | [`EndGame`] |
//! | After every step | [`Refresh`], and under fog [`Look`] |

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{DotId, Theatre};
use crate::{Side, UnitId};

/// A unit takes the next stretch of its route, if it can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Tramp(pub UnitId);

/// A unit has come where the enemy is, who may give way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Meet(pub UnitId);

/// Those who were at a dot make room for a newcomer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct MakeRoom(pub UnitId);

/// A unit has left a field, and any enemy who is on its road gives way.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PushAside(pub UnitId);

/// A side leaves a dot to its enemy.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Withdraw {
    pub dot: DotId,
    pub side: Side,
    /// It leaves a rearguard, where a screen or a token only slips away.
    pub beaten: bool,
}

/// Every unit with a route goes on along it.
pub(crate) struct MarchOn;
/// The next meeting becomes a battle.
pub(crate) struct Engage;
/// Bridges are mended, units leave the map and stragglers are gathered.
pub(crate) struct CloseHalf;
/// Ships load, units rest and eat, and the clock moves.
pub(crate) struct EndTurn;
/// Reinforcements enter, and leaders roll.
pub(crate) struct OpenHalf;
/// The verdict is given.
pub(crate) struct EndGame;
/// What the step touched is copied to the position.
pub(crate) struct Refresh;
/// Each side looks round.
pub(crate) struct Look;

/// A piece of work that follows from an order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Step {
    Tramp(Tramp),
    Meet(Meet),
    MakeRoom(MakeRoom),
    Withdraw(Withdraw),
    PushAside(PushAside),
    MarchOn,
    Engage,
    /// It waits for an outcome.
    Battle(DotId),
    CloseHalf,
    EndTurn,
    OpenHalf,
    EndGame,
}

/// Unfinished work, the last to be done first. It is empty unless a battle is open.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Agenda(pub Vec<Step>);

impl Agenda {
    /// Puts steps ahead of all that is waiting, to be done in the order given.
    pub fn next(&mut self, steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>) {
        self.0.extend(steps.into_iter().rev());
    }

    pub fn battle(&self) -> Option<DotId> {
        if let Some(&Step::Battle(dot)) = self.0.last() { Some(dot) } else { None }
    }

    /// Only a battle holds up the agenda, and only as a half ends.
    pub fn fits(&self, theatre: &Theatre) -> bool {
        match self.0[..] {
            [] => true,
            [Step::CloseHalf, Step::Engage, Step::Battle(dot)] => {
                dot.index() < theatre.country.dots.len()
            }
            _ => false,
        }
    }
}
