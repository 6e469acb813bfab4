//! A side gives up the game, and loses it whatever the score.

use crate::engine::prelude::*;
use crate::{Clock, Score, Side};

impl OrderRule for order::Resign {
    const FORM: Form = Form::new("resign", "union|confederate", "Resign").given_by(Giver::Umpire);
    type Step = Self;

    fn read(line: &Line) -> Result<Self, String> {
        let sides = [("union", Side::Union), ("confederate", Side::Confederate)];
        line.keyword(line.text.trim(), &sides).map(|side| Self { side })
    }

    fn write(&self, _: &Scenario) -> Vec<String> {
        vec![self.side.to_string().to_lowercase()]
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, _: &Position) -> Result<Self, Refusal> {
        Ok(self)
    }
}

pub(super) fn resign(
    order: Current<order::Resign>,
    position: Res<Position>,
    mut score: ResMut<Score>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
) {
    *score = Score { winner: Some(order.side.enemy()), ..position.score_now() };
    clock.over = true;
    journal.note(|| Event::Resigned { side: order.side });
    journal.note(|| Event::GameEnded { winner: score.winner });
}

impl Dispatch for event::Resigned {
    fn sentence(&self, _: &Scenario) -> String {
        format!("The {} side resigns.", self.side)
    }
}
