//! The umpire's own hand, which no section of the rulebook binds: he places units, corrects them,
//! and calls the game.

mod correct;
mod place;
mod resign;

pub use correct::Correction;

use super::combat::casualties;
use super::embarkation::forfeit_places;
use crate::engine::prelude::*;
use crate::engine::schedule::ENDING;

pub(super) fn plugin(schedule: &mut TurnSchedule) {
    schedule
        .add::<order::Place, _>(Prepare, forfeit_places::<order::Place>)
        .add::<order::Place, _>(Resolve, place::place)
        .add::<order::Correct, _>(Resolve, correct::correct)
        .add::<order::Correct, _>(Aftermath, casualties())
        .add::<order::Conclude, _>(Resolve, conclude)
        .add::<order::Resign, _>(Resolve, resign::resign);
}

impl OrderRule for order::Conclude {
    const FORM: Form = Form::new("conclude", "", "End the game").given_by(Giver::Umpire);
    type Step = Self;

    fn read(line: &Line) -> Result<Self, String> {
        line.words.is_empty().then_some(Self {}).ok_or_else(|| line.misshapen())
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        Vec::new()
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, _: &Position) -> Result<Self, Refusal> {
        Ok(self)
    }
}

fn conclude(mut agenda: ResMut<Agenda>) {
    agenda.next(ENDING);
}
