//! The turn schedule: the steps of a turn in their order, and the sets that systems run in.
//!
//! | When | Steps |
//! | --- | --- |
//! | In a half | Each order, after `Urge` if it is a fresh one to press on, and what it brings on: `Drive`, `MakeRoom`, a decision |
//! | The order `end` | [`SpringTraps`] for the withdrawing side, then [`EndHalf`] |
//! | After the second half | [`Ship`] for each hour, [`Recover`], [`Reinforce`], [`MoveClock`] |
//! | After the last turn | [`SpringTraps`], [`EndGame`] |
//! | Under fog, after each refresh | [`Look`] |
//! | Under fog, when all that an order brought on is done | [`Brief`] |
//!
//! Each kind of step has a Bevy schedule of its own, in which the rulebook's plugins put systems.
//! They read the [`Position`] as it stood when the step began. The refresh runs after each.

use bevy_ecs::prelude::*;
use bevy_ecs::system::ScheduleSystem;
use serde::{Deserialize, Serialize};

use super::Game;
use super::agenda::Step;
use super::refresh::{Changes, Refresh};
use super::steps::{Phase, Steps};
use crate::rulebook::order;
use crate::{Position, Unit, UnitId};

/// Trapped rearguards give up.
pub(crate) struct SpringTraps;

/// The other side's half begins.
pub(crate) struct EndHalf;

/// One hour's loading at every port and beach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Ship {
    pub hour: u32,
}

/// Rested units recover.
pub(crate) struct Recover;

/// Reinforcements enter, beginning `from` a place in the scenario's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Reinforce {
    pub from: UnitId,
}

/// The score is counted, and the next turn begins.
pub(crate) struct MoveClock;

/// The verdict is given.
pub(crate) struct EndGame;

/// Each side looks again, now that a step has changed these units.
pub(crate) struct Look {
    pub units: Vec<UnitId>,
}

/// The side that must speak next is given its view.
pub(crate) struct Brief;

/// What follows the order to end a half. A rearguard that has not been freed gives up first.
pub(crate) fn closing(position: &Position) -> impl DoubleEndedIterator<Item = Step> + use<> {
    let withdrawing = position.clock().side == position.scenario().withdrawing;
    withdrawing.then_some(Step::SpringTraps).into_iter().chain([Step::EndHalf])
}

/// What follows the second half of a turn.
pub(crate) fn end_of_turn(position: &Position) -> impl DoubleEndedIterator<Item = Step> + use<> {
    let calendar = &position.scenario().calendar;
    let turn = position.clock().turn;
    let hours = calendar.first_hour(turn)..calendar.first_hour(turn + 1);
    let rest = [Step::Recover, Step::Reinforce(Reinforce { from: UnitId(0) }), Step::MoveClock];
    hours.map(|hour| Step::Ship(Ship { hour })).chain(rest)
}

/// What follows when the turns run out, or the withdrawing side has nothing left.
pub(crate) const ENDING: [Step; 2] = [Step::SpringTraps, Step::EndGame];

impl Step {
    pub(super) fn run(self, game: &mut Game) {
        match self {
            Self::Drive(drive) => game.run(drive),
            Self::MakeRoom(make_room) => game.run(make_room),
            Self::Book { unit, port } => game.run(order::Port { unit, port }),
            Self::SpringTraps => game.run(SpringTraps),
            Self::EndHalf => game.run(EndHalf),
            Self::Ship(ship) => game.run(ship),
            Self::Recover => game.run(Recover),
            Self::Reinforce(reinforce) => game.run(reinforce),
            Self::MoveClock => game.run(MoveClock),
            Self::EndGame => game.run(EndGame),
            // It waits for an order.
            Self::Decide(_) => {}
        }
    }
}

/// A battle's schedules, which the rulebook's plugins fill.
pub(crate) struct TurnSchedule {
    steps: Steps,
    has_fog: bool,
    refresh: Refresh,
}

impl TurnSchedule {
    pub(super) fn new(world: &mut World) -> Self {
        Self { steps: Steps::default(), has_fog: false, refresh: Refresh::new(world) }
    }

    /// Runs systems in one phase of every step of the kind `S`.
    pub fn add<S: Send + Sync + 'static, M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        self.steps.add::<S, M>(phase, systems);
        self
    }

    /// Runs a system in the refresh, after any step that changes a unit's row in a way that `matters` to it.
    pub fn add_to_refresh<M>(
        &mut self,
        matters: impl Fn(&Unit, &Unit) -> bool + Send + Sync + 'static,
        system: impl IntoSystem<Changes<'static>, (), M>,
    ) -> &mut Self {
        self.refresh.add(matters, system);
        self
    }

    /// Readies a world for the steps that the plugins have added.
    pub(super) fn install(&mut self, world: &mut World) {
        self.steps.install(world);
        self.has_fog = self.steps.has::<Look>();
        self.refresh.install(world);
    }

    pub(super) fn run<S: Send + Sync + 'static>(&mut self, step: S, world: &mut World) {
        self.steps.run(step, world);
        if self.refresh.is_due(world) {
            self.refresh(world);
        }
    }

    /// It changes no component, so no refresh follows.
    pub(super) fn brief(&mut self, world: &mut World) {
        if self.has_fog {
            self.steps.run(Brief, world);
        }
    }

    pub(super) fn refresh(&mut self, world: &mut World) {
        let changes = self.refresh.run(world);
        if self.has_fog {
            let mut units: Vec<UnitId> = changes.iter().map(|change| change.unit).collect();
            units.sort_unstable();
            units.dedup();
            self.steps.run(Look { units }, world);
        }
    }
}
