//! The umpire's own hand.

use super::prelude::*;
use crate::dots::schedule::MakeRoom;
use crate::rulebook::guns;
use crate::{Clock, Score};

pub(super) struct Lose {
    pub unit: UnitId,
    pub fallen: Men,
    pub captured: Men,
}

pub(super) struct Place {
    pub unit: UnitId,
    pub dot: DotId,
}

pub(super) struct Resign(pub Side);

pub(super) fn plugin(steps: &mut Steps) {
    steps
        .add::<Lose, _>(Resolve, lose)
        .add::<Place, _>(Resolve, place)
        .add::<Resign, _>(Resolve, resign);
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

/// Any battle that is waiting is never fought.
fn resign(
    order: Current<Resign>,
    position: Res<Position>,
    mut score: ResMut<Score>,
    mut clock: ResMut<Clock>,
    mut agenda: ResMut<Agenda>,
    mut journal: ResMut<Journal>,
) {
    let Resign(side) = *order;
    *score = Score { winner: Some(side.enemy()), ..position.score_now() };
    clock.over = true;
    agenda.0.clear();
    journal.note(Event::Resigned { side });
    journal.note(Event::GameEnded { winner: score.winner });
}
