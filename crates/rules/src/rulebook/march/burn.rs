//! Burning a train, so that the enemy does not get it.

use crate::engine::prelude::*;
use crate::{Arm, Condition, Place, State, Status};

impl UnitOrderRule for order::Burn {
    const WORD: &str = "burn";
    const TITLE: &str = "Burn";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        position.scenario()[unit].arm == Arm::Train
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        require(Self::bears_on(position, unit), Refusal::NotATrain)
    }
}

/// The teamsters get away as stragglers.
pub(super) fn burn_train(
    order: Current<order::Burn>,
    position: Res<Position>,
    mut units: Units<(&mut Place, &mut Condition)>,
    mut journal: ResMut<Journal>,
) {
    let (mut place, mut condition) = units.get(order.unit);
    place.leave(Status::Burned, position.hour());
    condition.state = State::Routed;
    journal.note(|| Event::Burned { unit: order.unit, hex: place.hex });
}

impl Dispatch for event::Burned {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} is burned.", scenario[self.unit].name)
    }
}
