//! A winner's advance into the hex that it has emptied.

use crate::engine::prelude::*;
use crate::model::move_to;
use crate::rulebook::stacking::MakeRoom;
use crate::{Activity, Condition, Place};

impl UnitOrderRule for order::Advance {
    const WORD: &str = "advance";
    const TITLE: &str = "Advance";

    fn bears_on(position: &Position, unit: UnitId) -> bool {
        position[unit].activity.won.is_some()
    }

    fn check(position: &Position, unit: UnitId) -> Result<(), Refusal> {
        require(!position[unit].posted(), Refusal::Posted)?;
        position.has_march(unit)?;
        let to = position[unit].activity.won.ok_or(Refusal::NothingWon)?;
        require(!position.enemy_held(position.scenario()[unit].side, to), Refusal::EnemyHeld(to))?;
        let from = position[unit].hex();
        let bridge = position.map().link(from, to).and_then(|link| link.bridge);
        require(
            bridge.is_none_or(|bridge| position.passes(&[unit], bridge)),
            Refusal::BridgeFull(from),
        )?;
        require(position.can_make_room(unit, to), Refusal::NoRoom(to))
    }
}

pub(super) fn advance(
    order: Current<order::Advance>,
    position: Res<Position>,
    mut units: Units<(&mut Place, &mut Condition, &mut Activity)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let unit = order.unit;
    let (mut place, mut condition, mut activity) = units.get(unit);
    let Some(to) = activity.won else { return };
    journal.note(|| Event::Advanced { unit, from: place.hex, to });
    activity.cross(position.map(), place.hex, to);
    move_to(to, &mut place, &mut condition, &mut activity);
    agenda.next(MakeRoom::if_needed(&position, unit, to));
}

impl Dispatch for event::Advanced {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} advances into {}.", scenario[self.unit].name, scenario.locate(self.to))
    }
}
