//! Taking post, and breaking off.

use serde::{Deserialize, Serialize};

use crate::engine::prelude::*;
use crate::{Activity, Arm, Place, Progress, Rearguard, State};

/// Whether a unit is posted as rearguard. One that is lost while posted stays so.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Post(pub bool);

impl Post {
    /// However a unit comes to leave its post, that takes the rest of its half.
    pub(crate) fn break_off(&mut self, activity: &mut Activity) {
        self.0 = false;
        activity.progress = Progress::Done;
    }
}

impl Position {
    /// The brigades posted or lost while posted, and the most that there may be.
    pub fn rearguard_brigades(&self) -> (u32, u32) {
        let scenario = self.scenario();
        let mut posted = 0;
        let mut all = 0;
        for id in scenario.army(scenario.withdrawing) {
            let brigades = u32::from(scenario[id].brigades);
            all += brigades;
            posted += if self[id].post.0 { brigades } else { 0 };
        }
        (posted, all.div_ceil(scenario.rules.rearguard.one_in.into()))
    }
}

impl UnitOrderRule for order::Rearguard {
    const WORD: &str = "rearguard";
    const TITLE: &str = "Take post";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        let formation = &position.scenario()[unit];
        position.rules().rearguard.allowed
            && formation.side == position.scenario().withdrawing
            && formation.arm != Arm::Train
            && !position[unit].posted()
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        let formation = &position.scenario()[unit];
        require(formation.side == position.scenario().withdrawing, Refusal::NotWithdrawing)?;
        require(position.rules().rearguard.allowed, Refusal::NoRearguardAllowed)?;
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
            None => Ok(()),
            Some(_) if rearguard.road_avoiding(position, |_| false).is_none() => {
                Err(Refusal::NoRoad)
            }
            Some(trap) => Err(Refusal::WouldBeTrapped(trap)),
        }
    }
}

pub(super) fn take_post(
    order: Current<order::Rearguard>,
    mut units: Units<(&Place, &mut Post, &mut Activity)>,
    mut journal: ResMut<Journal>,
) {
    let (place, mut post, mut activity) = units.get(order.unit);
    post.0 = true;
    activity.column = false;
    activity.progress = Progress::Done;
    journal.note(|| Event::Posted { unit: order.unit, hex: place.hex });
}

impl UnitOrderRule for order::BreakOff {
    const WORD: &str = "break-off";
    const TITLE: &str = "Break off";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        position[unit].posted()
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        let rearguard = position.rearguard(unit).ok_or(Refusal::NotPosted)?;
        position.has_half_left(unit)?;
        rearguard.trap(position).map_or(Ok(()), |trap| Err(Refusal::Trapped(trap)))
    }
}

pub(super) fn break_off(
    order: Current<order::BreakOff>,
    mut units: Units<(&mut Post, &mut Activity)>,
    mut journal: ResMut<Journal>,
) {
    let (mut post, mut activity) = units.get(order.unit);
    post.break_off(&mut activity);
    journal.note(|| Event::BrokeOff { unit: order.unit });
}

impl Dispatch for event::Posted {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!(
            "{} takes post as rearguard at {}.",
            scenario[self.unit].name,
            scenario.locate(self.hex)
        )
    }
}

impl Dispatch for event::BrokeOff {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} breaks off.", scenario[self.unit].name)
    }
}
