//! The umpire's own hand.

use super::prelude::*;
use crate::dots::schedule::MakeRoom;
use crate::rulebook::guns;

pub(super) struct Lose {
    pub unit: UnitId,
    pub fallen: Men,
    pub captured: Men,
}

pub(super) struct Place {
    pub unit: UnitId,
    pub dot: DotId,
}

pub(super) fn plugin(steps: &mut Steps) {
    steps.add::<Lose, _>(Resolve, lose).add::<Place, _>(Resolve, place);
}

fn lose(
    order: Current<Lose>,
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut Strength, &Condition)>,
    mut journal: ResMut<Journal>,
) {
    let Lose { unit, fallen, captured } = *order;
    let (mut station, mut strength, condition) = units.get(unit);
    strength.fell(fallen);
    strength.capture(captured);
    let served = guns::served(&position.roll().rules, strength.men, condition.state);
    strength.guns = strength.guns.min(served);
    journal.note(Event::Lost { unit, dot: station.dot, fallen, captured });
    if strength.men == Men::NONE {
        station.leave(Status::Destroyed, position.hour());
    }
}

fn place(
    order: Current<Place>,
    position: Res<Position>,
    mut units: Units<(&mut Station, &mut March)>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let Place { unit, dot } = *order;
    let (mut station, mut march) = units.get(unit);
    station.move_to(dot, position.hour());
    (station.status, station.came) = (Status::OnMap, None);
    march.route.clear();
    journal.note(Event::Placed { unit, dot });
    agenda.next([Step::MakeRoom(MakeRoom(unit))]);
}
