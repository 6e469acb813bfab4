//! The rearguard: taking post and breaking off. `trap` says when it is pinned or cut off, and
//! `skedaddle` resolves how it gives up.

mod skedaddle;
mod trap;

use bevy_ecs::prelude::*;

pub(crate) use skedaddle::{check_give_up, skedaddle, spring_traps, surrender};
pub use trap::{Rearguard, Trap};

use crate::refusal::require;
use crate::step::{Current, Step};
use crate::world::Units;
use crate::{Arm, Event, Position, Progress, Refusal, State, UnitId};

impl Position {
    /// The brigades posted or lost while posted, and the most that there may be.
    pub fn rearguard_brigades(&self) -> (u32, u32) {
        let scenario = self.scenario();
        let (mut posted, mut all) = (0, 0);
        for id in scenario.army(scenario.withdrawing) {
            let brigades = u32::from(scenario[id].brigades);
            all += brigades;
            posted += if self[id].post.0 { brigades } else { 0 };
        }
        (posted, all.div_ceil(scenario.rules.rearguard.one_in.into()))
    }
}

pub(crate) fn check_post(position: &Position, unit: UnitId) -> Result<Step, Refusal> {
    let formation = &position.scenario()[unit];
    require(formation.side == position.scenario().withdrawing, Refusal::NotWithdrawing)?;
    require(!position[unit].posted(), Refusal::AlreadyPosted)?;
    require(
        formation.arm != Arm::Train && position[unit].state() != State::Routed,
        Refusal::UnfitToPost,
    )?;
    position.has_half_left(unit)?;
    let (posted, most) = position.rearguard_brigades();
    require(posted + u32::from(formation.brigades) <= most, Refusal::RearguardTooLarge(most))?;
    let rearguard = Rearguard::around(position, unit);
    match rearguard.trap(position) {
        None => Ok(Step::Post(unit)),
        Some(_) if rearguard.road_avoiding(position, |_| false).is_none() => Err(Refusal::NoRoad),
        Some(trap) => Err(Refusal::WouldBeTrapped(trap)),
    }
}

pub(crate) fn post(step: Res<Current>, position: Res<Position>, mut units: Units) {
    let Step::Post(id) = **step else { return };
    units.unqueue(id);
    let mut unit = units.get(id);
    unit.post.0 = true;
    unit.activity.progress = Progress::Done;
    units.note(|| Event::Posted { unit: id, hex: position[id].hex() });
}

pub(crate) fn check_break_off(position: &Position, unit: UnitId) -> Result<Step, Refusal> {
    let rearguard = position.rearguard(unit).ok_or(Refusal::NotPosted)?;
    position.has_half_left(unit)?;
    rearguard.trap(position).map_or(Ok(Step::BreakOff(unit)), |trap| Err(Refusal::Trapped(trap)))
}

pub(crate) fn break_off(step: Res<Current>, mut units: Units) {
    let Step::BreakOff(id) = **step else { return };
    let mut unit = units.get(id);
    unit.post.0 = false;
    unit.activity.progress = Progress::Done;
    units.note(|| Event::BrokeOff { unit: id });
}
