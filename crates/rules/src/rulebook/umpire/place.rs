//! The umpire puts a unit in a hex.

use crate::engine::prelude::*;
use crate::rulebook::stacking::MakeRoom;
use crate::{Activity, Condition, Place, Status};

impl OrderRule for order::Place {
    const FORM: Form = Form::new("place", "UNIT HEX", "Place").given_by(Giver::Umpire).anywhere();
    type Step = Self;

    fn read(line: &Line) -> Result<Self, String> {
        let [who, hex] = line.words[..] else { return Err(line.misshapen()) };
        Ok(Self { unit: line.unit(who)?, hex: Line::hex(hex)? })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        vec![self.hex.to_string()]
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, position: &Position) -> Result<Self, Refusal> {
        let Self { unit, hex } = self;
        let row = &position[unit];
        require(row.in_play(), Refusal::NotOnMap(row.place.status))?;
        position.has_hex(hex)?;
        require(position.map().has_footing(hex), Refusal::NotLand(hex))?;
        require(!(row.on_map() && row.hex() == hex), Refusal::AlreadyThere)?;
        let side = position.scenario()[unit].side;
        require(!position.enemy_held(side, hex), Refusal::EnemyHeld(hex))?;
        Ok(self)
    }
}

/// It is no march, so the unit keeps its points, its rest and its post.
pub(super) fn place(
    order: Current<order::Place>,
    position: Res<Position>,
    mut units: Units<(&mut Place, &mut Condition, &mut Activity)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let order::Place { unit, hex } = *order;
    let (mut place, mut condition, mut activity) = units.get(unit);
    journal.note(|| match place.status {
        Status::Awaited => Event::Arrived { unit, hex },
        _ => Event::Placed { unit, from: place.hex, to: hex },
    });
    place.status = Status::OnMap;
    place.hex = hex;
    condition.crowded = false;
    activity.won = None;
    agenda.next(MakeRoom::if_needed(&position, unit, hex));
}

impl Dispatch for event::Placed {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} is placed at {}.", scenario[self.unit].name, scenario.locate(self.to))
    }
}
