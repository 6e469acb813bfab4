//! How a trapped rearguard gives up: by surrender, or every man for himself.

use bevy_ecs::prelude::*;

use crate::dice::{Dice, Roll};
use crate::step::{Agenda, Current, Step};
use crate::world::Units;
use crate::{Decision, Event, Men, Position, Rearguard, Refusal, State, Status, UnitId};

impl Position {
    /// The men that a unit would lose in a skedaddle if the die showed `die`.
    pub fn skedaddle_loss(&self, unit: UnitId, die: u8) -> Men {
        let castings = u32::from(self.scenario()[unit].regiments) * u32::from(die);
        self.rules().rearguard.casting.times(castings).min(self[unit].men())
    }
}

impl Rearguard {
    /// The decision to give up, if it is trapped.
    pub(crate) fn spring(self, position: &Position, units: &mut Units) -> Option<Step> {
        let trap = self.trap(position)?;
        units.note(|| Event::Trapped { units: self.units.clone(), trap });
        Some(Step::Decide(Decision::GiveUp { units: self.units, trap }))
    }
}

/// Makes one trapped rearguard give up, and then looks again, since its going may trap another.
pub(crate) fn spring_traps(position: Res<Position>, mut agenda: ResMut<Agenda>, mut units: Units) {
    let mut rearguards = position.rearguards().into_iter();
    if let Some(give_up) = rearguards.find_map(|rearguard| rearguard.spring(&position, &mut units))
    {
        agenda.next([give_up, Step::SpringTraps]);
    }
}

pub(crate) fn check_give_up(position: &Position, unit: UnitId) -> Result<Vec<UnitId>, Refusal> {
    let rearguard = position.rearguard(unit).ok_or(Refusal::NotPosted)?;
    rearguard.trap(position).ok_or(Refusal::NotTrapped)?;
    Ok(rearguard.units)
}

pub(crate) fn skedaddle(
    step: Res<Current>,
    position: Res<Position>,
    mut dice: ResMut<Dice>,
    mut units: Units,
) {
    let Step::Skedaddle(ref rearguard) = **step else { return };
    let die = dice.d6(Roll::Skedaddle(rearguard[0]));
    let losses = rearguard.iter().map(|&id| (id, position.skedaddle_loss(id, die)));
    units.note(|| Event::Skedaddled { units: losses.clone().collect(), die });
    for (id, loss) in losses {
        let mut unit = units.get(id);
        unit.capture(loss);
        unit.condition.state = State::Routed;
        unit.leave_map(Status::Skedaddled, position.hour());
    }
}

pub(crate) fn surrender(step: Res<Current>, position: Res<Position>, mut units: Units) {
    let Step::Surrender(ref rearguard) = **step else { return };
    for &id in rearguard {
        units.surrender(&position, id);
    }
}
