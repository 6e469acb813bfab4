//! The final score that judgment expects from an unfinished position.

use skedaddle_rules::{Position, Side, Status, UnitId};

use crate::features::{PLACE, circumstances};
use crate::judgment::{Circumstances, Judgment, Matter, Offer, TWICE};
use crate::plan::{Intentions, appreciate};
use crate::reckoning::stake;
use crate::situation::Situation;

/// The merit of a unit that will add all its worth to the score.
const WHOLE: i64 = 16 * TWICE as i64;
/// The per cent of its worth that a unit is taken to add, before judgment has its say.
const USUALLY: i64 = 50;
/// No pursuer counts for more than a unit of so many thousandths of a point.
const MOST_HARM: i64 = 30_000;

/// The score so far, and for each unit the share of its worth that it is expected to add.
#[derive(Default)]
pub struct Prospect {
    situations: [Situation; 2],
}

/// One unit's part in that, to learn from.
pub struct Share {
    pub unit: UnitId,
    pub seen: (bool, Circumstances, Offer),
    /// Its whole worth, in thousandths of a point.
    pub points: i64,
    /// What it is expected to add.
    pub hope: i64,
}

impl Prospect {
    /// In thousandths of a point. The position must be the truth, or a whole guess at it.
    pub fn score(
        &mut self,
        judgment: &Judgment,
        position: &Position,
        intentions: &Intentions,
        mut each: impl FnMut(Share),
    ) -> i64 {
        let scenario = position.scenario();
        let so_far = position.score_now().total().thousandths();
        if position.clock().over {
            return position.snapshot().score.total().thousandths();
        }
        let worth = scenario.worth();
        let points = |unit: UnitId| stake(position, unit) * 1000 / worth;
        let awaited = scenario
            .army(scenario.withdrawing)
            .filter(|&unit| position[unit].place.status == Status::Awaited);
        let mut score = so_far + awaited.map(|unit| points(unit) * USUALLY / 100).sum::<i64>();
        for (side, situation) in Side::BOTH.into_iter().zip(&mut self.situations) {
            appreciate(position, side, situation, &mut intentions.clone(), None);
            let withdrawing = situation.withdrawing;
            for &unit in &situation.units {
                let circumstances = circumstances(position, situation, unit);
                let offer = Offer::new(0, [&[0], &circumstances[circumstances.len() - PLACE..]]);
                let merit = i64::from(
                    judgment
                        .weighing((Matter::Prospect, withdrawing), &circumstances)
                        .merit(&offer),
                );
                let (points, merit) = if withdrawing {
                    (points(unit), merit + WHOLE * USUALLY / 100)
                } else {
                    (points(unit).min(MOST_HARM) / 4, merit)
                };
                let hope = points * merit / WHOLE;
                score += hope;
                each(Share { unit, seen: (withdrawing, circumstances, offer), points, hope });
            }
        }
        score
    }
}
