//! A round of training: some battles are played, and then the weights move once.

use std::sync::Arc;

use rayon::prelude::*;
use skedaddle_ai::{Drill, Lessons, Pupil, Skill};
use skedaddle_rules::Scenario;

/// A battle, and by side any commander who is not the pupil.
#[derive(Clone)]
pub struct Match {
    pub scenario: Arc<Scenario>,
    pub others: [Option<Skill>; 2],
}

/// How long and how hard judgment is trained.
pub struct Regimen {
    /// The number of its first battle, from which the dice follow.
    pub first: u64,
    pub rounds: u64,
    /// Those of each round.
    pub battles: u64,
    /// How far the weights move at most. It rises from nothing, and falls to nothing by the end.
    pub pace: f32,
    /// As [`Drill::play`] has it, in the first round and in the last.
    pub curiosity: [f32; 2],
}

impl Regimen {
    /// The games of each battle, since setting it up costs about one.
    pub const GAMES: u64 = 3;

    /// Gives the points by which its forecasts usually missed.
    pub fn round(
        &self,
        pupil: &mut Pupil,
        round: u64,
        battle: impl Fn(u64) -> Match + Sync,
    ) -> Result<f32, String> {
        let done = round as f32 / self.rounds as f32;
        let curiosity = self.curiosity[0] + (self.curiosity[1] - self.curiosity[0]) * done;
        let judgment = Arc::new(pupil.judgment());
        let fight = |place: usize| {
            let number = self.first + round * self.battles + place as u64;
            let Match { scenario, others } = battle(number);
            let mut drill = Drill::new(pupil, &judgment, scenario);
            let mut lessons = Lessons::default();
            for seed in number * Self::GAMES..(number + 1) * Self::GAMES {
                let refused = |refusal| format!("an order was refused in game {seed}: {refusal:?}");
                drill.play(seed, others, curiosity, &mut lessons).map_err(refused)?;
            }
            Ok(lessons)
        };
        let each = (0..self.battles as usize).into_par_iter().with_max_len(1).map(fight);
        // Floats add up alike only in one order.
        let mut all = Lessons::default();
        each.collect::<Result<Vec<_>, String>>()?.iter().for_each(|lessons| all.add(lessons));
        let warming = ((round + 1) as f32 / 50.0).min(1.0);
        pupil.learn(&all, self.pace * warming * ((1.0 - done) * 1.5).min(1.0));
        Ok(all.usual_miss())
    }
}
