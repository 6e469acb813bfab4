//! Drill: games that judgment plays against itself, and what it learns from each.
//!
//! As each half begins, the final score is foretold. A half's choices are made likelier as far as
//! the later forecasts, and at last the score, turn out better for their side than that one.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{Detail, Game, Position, Refusal, Scenario, Side};

use crate::gambit::Ideas;
use crate::judgment::{Choice, Gradient};
use crate::prospect::{Prospect, Share};
use crate::{Commander, Judgment, Pupil, Skill, Veteran};

/// A surprise counts for no more than so many points.
const MOST_SURPRISE: f32 = 20.0;
/// The share of each half's surprise that is also put down to the half before.
const CREDIT: f32 = 0.79;
/// The share of the games between veterans in which one opens with a gambit drawn by chance, so
/// that judgment does not come to count on its own habits.
const GAMBITS: (u32, u32) = (1, 5);

/// What some games have taught.
#[derive(Default)]
pub struct Lessons {
    pub(crate) gradient: Gradient,
    halves: u32,
    /// The sum of the squares by which their forecasts missed the score.
    misses: f32,
}

/// One battle, set up to be played again and again.
pub struct Drill<'a> {
    pupil: &'a Pupil,
    judgment: &'a Arc<Judgment>,
    opening: Position,
    game: Game,
}

struct Half {
    /// In points.
    forecast: f32,
    shares: Vec<Share>,
    /// Each unit's part in the score so far, and last the part that is no unit's.
    credits: Vec<f32>,
    /// By side.
    choices: [Vec<Choice>; 2],
    units: [usize; 2],
}

impl<'a> Drill<'a> {
    /// `judgment` is the pupil's own.
    pub fn new(pupil: &'a Pupil, judgment: &'a Arc<Judgment>, scenario: Arc<Scenario>) -> Self {
        let opening = Position::opening(scenario);
        let mut game = Game::from_position(opening.clone(), 0);
        game.keep_events(Detail::Nothing);
        Self { pupil, judgment, opening, game }
    }

    /// Plays one game, in which `others` have any side that is not the pupil's. `curiosity` is the
    /// points that it is worth to keep all of a half's choices open.
    pub fn play(
        &mut self,
        seed: u64,
        others: [Option<Skill>; 2],
        curiosity: f32,
        lessons: &mut Lessons,
    ) -> Result<(), Refusal> {
        let mut rng = Rng::seed_from_u64(seed);
        let mut others = others.map(|skill| skill.map(|skill| skill.commander(rng.random())));
        let odd = Side::BOTH[usize::from(rng.random::<bool>())];
        let mut veterans = Side::BOTH.map(|side| {
            let is_odd = side == odd && rng.random_ratio(GAMBITS.0, GAMBITS.1);
            let gambit = is_odd.then(|| Ideas::new(&self.opening, side).fresh(&mut rng));
            let mut veteran = Veteran::judging(self.judgment.clone(), rng.random());
            (veteran.staff.chooser.whimsy, veteran.staff.chooser.notes) = (100, Some(Vec::new()));
            veteran.with(gambit.flatten().unwrap_or_default())
        });
        let game = &mut self.game;
        game.restore(self.opening.snapshot());
        game.reseed(seed);

        let withdrawing = self.opening.scenario().withdrawing;
        let mut prospect = Prospect::default();
        let mut halves: Vec<Half> = Vec::new();
        while !game.position().clock().over {
            let (clock, mut shares) = (game.position().clock(), Vec::new());
            let intentions = &veterans[withdrawing as usize].staff.intentions;
            let forecast = prospect
                .score(self.judgment, game.position(), intentions, |share| shares.push(share));
            let credits = credits(game.position());
            let units = Side::BOTH.map(|side| game.position().on_map(side).count());
            while let Some(side) =
                game.position().to_act().filter(|_| game.position().clock() == clock)
            {
                let order = match &mut others[side as usize] {
                    Some(other) => other.order(game.view()),
                    None => veterans[side as usize].order(game.view()),
                };
                game.apply(&order)?;
            }
            let choices = veterans
                .each_mut()
                .map(|veteran| veteran.staff.chooser.notes.replace(Vec::new()).unwrap_or_default());
            halves.push(Half {
                forecast: forecast as f32 / 1000.0,
                shares,
                credits,
                choices,
                units,
            });
        }
        let score = game.position().snapshot().score.total().thousandths() as f32 / 1000.0;
        let last = credits(game.position());
        self.review(&halves, &last, score, others.iter().all(Option::is_none), curiosity, lessons);
        Ok(())
    }

    /// Forecasts are of games between veterans, and learn from no others.
    fn review(
        &self,
        halves: &[Half],
        last: &[f32],
        score: f32,
        is_usual: bool,
        curiosity: f32,
        lessons: &mut Lessons,
    ) {
        // The next half's credits, and for each unit what was then hoped of it and its surprises since.
        let (mut later, mut units) = (last, vec![[0.0; 2]; last.len()]);
        let (mut next, mut surprise) = (score, 0.0);
        for half in halves.iter().rev() {
            surprise = next - half.forecast + surprise * CREDIT;
            let gain = surprise.clamp(-MOST_SURPRISE, MOST_SURPRISE);
            for (choices, units) in half.choices.iter().zip(half.units) {
                let curiosity = curiosity / units.max(4) as f32;
                for choice in choices {
                    let gain = if choice.head.1 { gain } else { -gain };
                    self.pupil.review(
                        self.judgment,
                        choice,
                        gain,
                        curiosity,
                        &mut lessons.gradient,
                    );
                }
            }

            // A withdrawing unit's own fate teaches far more than the army's does. A pursuer's
            // prospect is for whatever those leave unexplained.
            let gained = |place: usize| later[place] - half.credits[place];
            let all: i64 =
                half.shares.iter().filter(|share| share.seen.0).map(|share| share.points).sum();
            for share in &half.shares {
                let (points, mut error) =
                    (share.points as f32, gain * share.points as f32 / 100_000.0);
                if share.seen.0 {
                    let [hoped, surprise] = &mut units[share.unit.index()];
                    let hope = share.hope as f32 / 1000.0;
                    let common = gained(last.len() - 1) * points / all.max(1) as f32;
                    *surprise =
                        gained(share.unit.index()) + common + *hoped - hope + *surprise * CREDIT;
                    *hoped = hope;
                    error = *surprise + error / 2.0;
                } else {
                    error *= 10.0;
                }
                if is_usual {
                    self.pupil.correct(self.judgment, &share.seen, error, &mut lessons.gradient);
                }
            }
            (later, next) = (&half.credits, half.forecast);
            if is_usual {
                lessons.halves += 1;
                lessons.misses += (score - half.forecast) * (score - half.forecast);
            }
        }
    }
}

fn credits(position: &Position) -> Vec<f32> {
    let scenario = position.scenario();
    let points = |points: skedaddle_rules::Decimal| points.thousandths() as f32 / 1000.0;
    let credit = |unit| {
        if scenario[unit].side == scenario.withdrawing {
            points(position.credit_for(unit))
        } else {
            0.0
        }
    };
    let score = position.score_now();
    scenario.units().map(credit).chain([points(score.inflicted + score.aims)]).collect()
}

impl Lessons {
    /// Adds another's to them.
    pub fn add(&mut self, other: &Self) {
        self.gradient.add(&other.gradient);
        self.halves += other.halves;
        self.misses += other.misses;
    }

    /// The points by which a forecast missed the final score, as a root mean square.
    pub fn usual_miss(&self) -> f32 {
        (self.misses / self.halves.max(1) as f32).sqrt()
    }
}
