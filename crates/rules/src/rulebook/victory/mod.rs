//! Section 11: winning. `score` counts what the withdrawing army has saved, and `par` what it
//! should have.

mod par;
mod score;

use serde::{Deserialize, Serialize};

pub use score::{Score, Tally};

use crate::engine::prelude::*;
use crate::engine::schedule::{EndGame, MoveClock};
use crate::{Clock, Decimal, State};

pub(super) fn plugin(schedule: &mut TurnSchedule) {
    schedule.add::<MoveClock, _>(Prepare, keep_score).add::<EndGame, _>(Resolve, give_verdict);
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Numbers {
    pub gun: u16,
    pub train: u16,
    pub good_order: u16,
    pub disordered: u16,
    pub without_equipment: u16,
    pub stragglers: u16,
    pub left_behind: u16,
    pub train_taken: u16,
    pub inflicted: u16,
    pub par: u16,
    pub draw: Decimal,
}

/// At the end of each turn: credits the aims that fall due, and counts again.
fn keep_score(position: Res<Position>, mut score: ResMut<Score>, mut journal: ResMut<Journal>) {
    let scenario = position.scenario();
    let mut aims = score.aims;
    for (place, aim) in scenario.victory.aims.iter().enumerate() {
        let holds = |&id: &UnitId| {
            scenario[id].side == scenario.withdrawing
                && position[id].state() != State::Routed
                && !scenario.rules.is_remnant(position[id].strength)
        };
        if aim.turn == position.clock().turn && position.stack(aim.hex).iter().any(holds) {
            aims += aim.points;
            journal.note(|| Event::AimHeld { aim: place });
        }
    }
    *score = Score::of(scenario, &position.snapshot().units, aims);
}

fn give_verdict(
    position: Res<Position>,
    mut score: ResMut<Score>,
    mut clock: ResMut<Clock>,
    mut journal: ResMut<Journal>,
) {
    let scenario = position.scenario();
    *score = Score::of(scenario, &position.snapshot().units, score.aims);
    score.winner = score.leader(scenario);
    clock.over = true;
    journal.note(|| Event::GameEnded { winner: score.winner });
}

impl Dispatch for event::AimHeld {
    fn sentence(&self, scenario: &Scenario) -> String {
        let aim = &scenario.victory.aims[self.aim];
        format!("Aim achieved, for {} points: {}.", aim.points, aim.name)
    }

    fn fits(&self, scenario: &Scenario) -> bool {
        self.aim < scenario.victory.aims.len()
    }
}

impl Dispatch for event::GameEnded {
    fn sentence(&self, _: &Scenario) -> String {
        match self.winner {
            Some(side) => format!("The game ends in a {side} victory."),
            None => "The game ends in a draw.".into(),
        }
    }
}
