//! Fitting the veterans to each variant of a study.
//!
//! They are fitted to all the variants together, and then further to each. Every variant then
//! takes the best doctrine for each side from one pool, so that luck in one fit is not taken for
//! the effect of a rule.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use skedaddle_ai::{Doctrine, Skill, Veteran};
use skedaddle_files::{Problem, Problems};

use crate::sparring::{Bout, Match, Regimen};
use crate::study::Variant;
use crate::{Run, Study};

/// Far from any seed that is likely to be reported.
const FIRST_SEED: u64 = 1 << 56;
/// The counters times turns that the shared fit may play through.
const BUDGET: usize = 4_000_000;
/// The most variants whose doctrines are offered to one.
const POOL: usize = 4;

impl Study {
    /// The same study with each veteran's doctrine fitted to each variant, on seeds of its own.
    /// The results then hold the plain veterans' games too. Of `run`, only the threads and the
    /// flag to stop are used. `progress` is told how many of how many parts are done.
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
        let pool = ThreadPoolBuilder::new().num_threads(run.threads).build();
        let pool = pool.map_err(|error| fail(format!("its threads cannot be started: {error}")))?;
        let matches: Vec<Match> = self.variants.iter().map(Variant::sparring).collect();
        let doctrines = pool.install(|| fit(&matches, &run.stop, &mut progress));
        if run.stop.load(Ordering::Relaxed) {
            return Err(fail("it was stopped before any game was counted".into()));
        }
        self.plain.clone_from(&self.variants);
        for (variant, doctrine) in self.variants.iter_mut().zip(doctrines) {
            variant.commanders =
                variant.commanders.each_ref().map(|entrant| entrant.fitted(&doctrine));
        }
        Ok(self)
    }
}

impl Variant {
    /// A veteran stands in for a general or a bot, either of which would take too long.
    fn sparring(&self) -> Match {
        let quick = |skill: &Skill| matches!(skill, Skill::Random | Skill::Recruit);
        let others = self.commanders.each_ref().map(|entrant| entrant.skill().filter(quick));
        Match { scenario: self.file.scenario.clone(), others }
    }
}

fn fit(matches: &[Match], stop: &AtomicBool, progress: &mut impl FnMut(u64, u64)) -> Vec<Doctrine> {
    let scenario = &matches[0].scenario;
    let size = scenario.formations.len() * usize::from(scenario.calendar.turns);
    let games = (BUDGET / size.max(1)).clamp(256, 8192) as u64;
    let count = matches.len() as u64;
    let shared =
        Regimen { first_seed: FIRST_SEED, rounds: games / 128, matches_a_round: 16, pace: 150 };
    let own = Regimen { first_seed: FIRST_SEED * 2, rounds: shared.rounds / 2, pace: 80, ..shared };
    let mut done = 0;
    let mut tick = |parts: u64| {
        done += parts;
        progress(done, shared.rounds + count * own.rounds * 2);
    };

    let any = |number: u64| matches[(number % count) as usize].clone();
    let common = shared.fit(&Doctrine::default(), any, stop, |_, _| tick(1));
    let further = |each: &Match| own.fit(&common, |_| each.clone(), stop, |_, _| tick(1));
    let fitted: Vec<Doctrine> = matches.iter().map(further).collect();

    let choose = |(place, each): (usize, &Match)| {
        let nearest = place.saturating_sub(POOL / 2).min(fitted.len().saturating_sub(POOL));
        let plain = Doctrine::default();
        let pool = [&plain, &common].into_iter().chain(fitted[nearest..].iter().take(POOL));
        let total = |doctrine: &Doctrine| total_score(each, doctrine, games / 16, stop);
        let pursuers = pool.clone().map(|pursuer| pursuer.withdrawing_as(&common));
        let pursuer = pursuers.min_by_key(total).unwrap_or_default();
        let best = pool.map(|other| pursuer.withdrawing_as(other)).max_by_key(total);
        tick(own.rounds);
        best.unwrap_or_default()
    };
    matches.iter().enumerate().map(choose).collect()
}

/// Every doctrine meets the same dice.
fn total_score(battle: &Match, doctrine: &Doctrine, games: u64, stop: &AtomicBool) -> i64 {
    let seeds = (0..games as usize)
        .into_par_iter()
        .with_min_len(16)
        .filter(|_| !stop.load(Ordering::Relaxed));
    let score = |bout: &mut Bout, game| {
        bout.score(FIRST_SEED * 16 + game as u64, |own| Veteran::new(doctrine, own)).thousandths()
    };
    seeds.map_init(|| Bout::new(battle.clone()), score).sum()
}
