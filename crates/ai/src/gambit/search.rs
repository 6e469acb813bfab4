//! Looking for a side's best gambits by play. Each generation is a field that is cut to a third
//! again and again, and the next is bred from those that lasted longest.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use skedaddle_rules::{Position, Side};

use super::ideas::Ideas;
use super::{Gambit, Trials};

/// Each generation's share of the games, in per cent.
const GENERATIONS: [u64; 3] = [46, 30, 24];
/// The games that each gambit gets in each round. A third of the field goes on to the next.
const ROUNDS: [u64; 4] = [6, 16, 40, 100];
/// How many of a generation the next is bred from.
const PARENTS: usize = 6;
/// What each idea must add to earn its place, in thousandths of a point.
const KEEP: i64 = 250;

pub struct Search {
    pub side: Side,
    /// About how many games it may play.
    pub games: u64,
    /// Its games have the seeds from this one up, and fewer than a thousand of them.
    pub first_seed: u64,
}

/// A gambit, and what it has scored for its own side.
struct Runner {
    gambit: Gambit,
    sum: i64,
    games: i64,
}

impl Search {
    /// The gambits that lasted longest, best first.
    pub fn run(&self, start: &Position, trials: &mut Trials) -> Vec<Gambit> {
        let ideas = Ideas::new(start, self.side);
        let mut rng = Rng::seed_from_u64(self.first_seed);
        let mut seed = self.first_seed;
        let mut best: Vec<Gambit> = Vec::new();
        let cost: u64 =
            ROUNDS.iter().zip(0..).map(|(games, round)| games * 81 / 3u64.pow(round)).sum();
        for share in GENERATIONS {
            let size = (self.games * share / 100 * 81 / cost).max(1) as usize;
            let parents = &best[..best.len().min(PARENTS)];
            let mut field = parents.to_vec();
            for _ in 0..size * 8 {
                // The better a parent, the more children it has.
                let mut parent = || {
                    parents
                        .get(..=rng.random_range(0..PARENTS as u32) as usize)
                        .unwrap_or(parents)
                        .choose(&mut rng)
                };
                let child = match parent().zip(parent()) {
                    Some((one, other)) => ideas.vary(one, other, &mut rng),
                    None => ideas.fresh(&mut rng),
                };
                field.extend(child.filter(|child| field.len() < size && !field.contains(child)));
            }
            let ranked = self.race(field, trials, &mut seed);
            // Earlier winners come after, as tricks of other kinds.
            best.retain(|gambit| !ranked.contains(gambit));
            best.splice(..0, ranked);
        }
        best
    }

    /// Those of a field that reach its last two rounds, best first. All meet the same dice.
    fn race(&self, field: Vec<Gambit>, trials: &mut Trials, seed: &mut u64) -> Vec<Gambit> {
        let mut field: Vec<Runner> =
            field.into_iter().map(|gambit| Runner { gambit, sum: 0, games: 0 }).collect();
        let mut running = field.len();
        let mut placed = running;
        for games in ROUNDS {
            let gambits: Vec<&Gambit> =
                field[..running].iter().map(|runner| &runner.gambit).collect();
            let scores = trials.scores(self.side, &gambits, *seed..*seed + games);
            *seed += games;
            for (runner, scores) in field.iter_mut().zip(scores) {
                runner.sum += scores.iter().map(|score| trials.gain(self.side, score)).sum::<i64>();
                runner.games += games as i64;
            }
            field[..running].sort_by_key(|runner| {
                runner.gambit.ideas.len() as i64 * KEEP - runner.sum / runner.games
            });
            if games < ROUNDS[ROUNDS.len() - 1] {
                placed = running;
            }
            running = running.div_ceil(3);
        }
        field.into_iter().take(placed).map(|runner| runner.gambit).collect()
    }
}
