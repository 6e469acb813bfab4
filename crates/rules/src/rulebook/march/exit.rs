//! Leaving the map by road.

use crate::engine::prelude::*;
use crate::{Activity, Place, Status};

impl UnitOrderRule for order::Exit {
    const WORD: &str = "exit";
    const TITLE: &str = "Exit";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        position.map().is_exit(position.scenario()[unit].side, position[unit].hex())
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        require(!position[unit].posted(), Refusal::Posted)?;
        position.has_half_left(unit)?;
        position.has_march(unit)?;
        // Being pushed onto an exit is no way to gain a step.
        let Activity { spent, owed, .. } = position[unit].activity;
        require(
            owed == 0 || spent.saturating_add(owed) <= position.allowance(unit),
            Refusal::Deployed,
        )?;
        require(Self::bears_on(position, unit), Refusal::NotAnExit)
    }
}

pub(super) fn exit(
    order: Current<order::Exit>,
    position: Res<Position>,
    mut units: Units<&mut Place>,
    mut journal: ResMut<Journal>,
) {
    let mut place = units.get(order.unit);
    place.leave(Status::Exited, position.hour());
    journal.note(|| Event::Exited { unit: order.unit, hex: place.hex });
}

impl Dispatch for event::Exited {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} leaves the field at {}.", scenario[self.unit].name, scenario.locate(self.hex))
    }
}
