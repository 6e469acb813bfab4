//! Playing many games. Each depends on its seed alone, so threads never change a result.

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;
use std::sync::Mutex;

use rayon::prelude::*;
use skedaddle_ai::{Commander, Skill};
use skedaddle_files::{Players, Problem, Record, ScenarioFile, write_order};
use skedaddle_rules::{Game, Side, Snapshot};

use crate::Outcome;

/// Why a batch stopped.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// A record could not be written.
    #[error("{0}")]
    File(Problem),
    /// The threads could not be started.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// A built-in commander broke a rule, which is a fault in Skedaddle.
    #[error("in game {seed} the {side} commander gave an illegal order: {cause}")]
    Illegal {
        /// The game.
        seed: u64,
        /// The commander's side.
        side: Side,
        /// The order, and the rule that it broke.
        cause: String,
    },
}

/// Games of one scenario between the same two commanders.
#[derive(Debug, Clone)]
pub struct Batch {
    /// What is played.
    pub file: ScenarioFile,
    /// The Union's commander, then the Confederacy's.
    pub commanders: [Skill; 2],
    /// A folder in which to write each game's record.
    pub records: Option<PathBuf>,
    /// How many games are played at once; 0 is one for each core.
    pub threads: usize,
}

/// What varies a commander's own choices in a game. It has half the seed's bits, mixed, so the
/// dice cannot be had from it.
pub fn whim(seed: u64, side: Side) -> u64 {
    use std::hash::Hasher;
    let mut hasher = fnv::FnvHasher::with_key(side as u64 + 1);
    hasher.write(&seed.to_le_bytes());
    hasher.write(b"whim");
    hasher.finish() >> 32
}

impl Batch {
    /// Plays a game for each seed, and hands over the outcomes in seed order until told to stop.
    pub fn run(
        &self,
        seeds: Range<u64>,
        mut each: impl FnMut(&Outcome) -> ControlFlow<()>,
    ) -> Result<(), Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build()?;
        let (idle, opening) = (Mutex::new(Vec::new()), Snapshot::opening(&self.file.scenario));
        let play = |seed| {
            let spare = idle.lock().ok().and_then(|mut idle| idle.pop());
            let mut game = spare.unwrap_or_else(|| Game::new(self.file.scenario.clone(), seed));
            game.restore(&opening);
            let outcome = self.play(&mut game, seed);
            idle.lock().into_iter().zip([game]).for_each(|(mut idle, game)| idle.push(game));
            outcome
        };
        // Going a round at a time keeps memory flat.
        let round = pool.current_num_threads() as u64 * 64;
        for first in seeds.clone().step_by(round as usize) {
            let last = first.saturating_add(round).min(seeds.end);
            let outcomes: Vec<_> =
                pool.install(|| (first..last).into_par_iter().map(play).collect());
            for outcome in outcomes {
                if each(&outcome?).is_break() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Plays one game, on this thread.
    pub fn play_one(&self, seed: u64) -> Result<Outcome, Failure> {
        self.play(&mut Game::new(self.file.scenario.clone(), seed), seed)
    }

    fn play(&self, game: &mut Game, seed: u64) -> Result<Outcome, Failure> {
        let mut commanders: [Box<dyn Commander>; 2] =
            Side::BOTH.map(|side| self.commanders[side as usize].commander(whim(seed, side)));
        let [union, confederate] = self.commanders.map(|skill| Some(skill.to_string()));
        let mut record = self
            .records
            .as_ref()
            .map(|_| Record::begin(&self.file, seed, Players { union, confederate }));
        game.reseed(seed);
        game.keep_events(record.is_some());
        let mut orders = 0;
        while let Some(side) = game.position().to_act() {
            let commander = &mut commanders[side as usize];
            let order = commander.order(game.position());
            let done = match &mut record {
                Some(record) => {
                    let roles = commander
                        .new_roles()
                        .into_iter()
                        .map(|(unit, role)| (unit, role.to_string()));
                    record.apply(game, &order, roles.collect())
                }
                None => game.apply(&order),
            };
            let cause =
                |refusal| format!("`{}`: {refusal}", write_order(&order, &self.file.scenario));
            done.map_err(|refusal| Failure::Illegal { seed, side, cause: cause(refusal) })?;
            orders += 1;
        }
        if let Some((record, folder)) = record.zip(self.records.as_ref()) {
            record.save(&folder.join(format!("game-{seed:06}.jsonl"))).map_err(Failure::File)?;
        }
        Ok(Outcome::of(game.position(), seed, orders))
    }
}
