//! Fitting the veterans to a study: they go on with their training, on its variants.
//!
//! One judgment learns them all, since it is shown the rules. A fit for each would have its own
//! luck, and that would be taken for the effect of a rule.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use rayon::ThreadPoolBuilder;
use skedaddle_ai::{Pupil, Skill};
use skedaddle_files::{Playable, Problem, Problems};

use crate::study::Variant;
use crate::training::{Match, Regimen};
use crate::{Run, Study};

/// Far from any seed that is likely to be reported.
const FIRST_SEED: u64 = 1 << 56;
/// The counters times turns that it may play through, and the fewest and the most rounds.
const BUDGET: u64 = 6_000_000;
const ROUNDS: (u64, u64) = (4, 300);
const BATTLES: u64 = 8;

impl Study {
    /// The same study with its veterans fitted to its variants, on seeds of its own.
    /// The results then hold the plain veterans' games too. It comes out the same for
    /// each shard of a run. `progress` is told how many of how many parts are done.
    pub fn fitted(
        mut self,
        run: &Run,
        mut progress: impl FnMut(u64, u64) + Send,
    ) -> Result<Self, Problems> {
        let fail = |cause: String| Problems::from(Problem::with_file("--fit", cause));
        let commanders = self.variants.iter().flat_map(|variant| &variant.commanders);
        if !commanders.into_iter().any(|entrant| entrant.skill() == Some(Skill::Veteran)) {
            return Err(fail("only a veteran can be fitted, and neither side has one".into()));
        }
        if matches!(self.variants[0].file, Playable::Dots(_)) {
            return Err(fail(
                "it trains the commanders of battles, and not of a campaign on dots".into(),
            ));
        }
        let pool = ThreadPoolBuilder::new().num_threads(run.threads).build();
        let pool = pool.map_err(|error| fail(format!("its threads cannot be started: {error}")))?;
        let matches: Vec<Match> = self.variants.iter().map(Variant::sparring).collect();
        let scenario = &matches[0].scenario;
        let size = scenario.formations.len() as u64 * u64::from(scenario.calendar.turns);
        // To learn from more games than will be reported is seldom worth the wait.
        let rounds = (BUDGET / (size * BATTLES * Regimen::GAMES).max(1))
            .min(run.seeds.end.saturating_sub(run.seeds.start))
            .clamp(ROUNDS.0, ROUNDS.1);
        let regimen = Regimen {
            first: FIRST_SEED,
            rounds,
            battles: BATTLES,
            pace: 0.001,
            curiosity: [0.15; 2],
        };
        let mut pupil = Pupil::graduate();
        for round in 0..rounds {
            if run.stop.load(Ordering::Relaxed) {
                return Err(fail("it was stopped before any game was counted".into()));
            }
            let any = |number: u64| matches[(number % matches.len() as u64) as usize].clone();
            pool.install(|| regimen.round(&mut pupil, round, any)).map_err(fail)?;
            progress(round + 1, rounds);
        }
        let judgment = Arc::new(pupil.judgment());
        self.plain.clone_from(&self.variants);
        for variant in &mut self.variants {
            variant.commanders =
                variant.commanders.each_ref().map(|entrant| entrant.fitted(&judgment));
        }
        Ok(self)
    }
}

impl Variant {
    /// A veteran stands in for a general or a bot, either of which would take too long.
    fn sparring(&self) -> Match {
        let quick = |skill: &Skill| matches!(skill, Skill::Random | Skill::Recruit);
        let others = self.commanders.each_ref().map(|entrant| entrant.skill().filter(quick));
        Match { scenario: self.file.scenario().clone(), others }
    }
}
