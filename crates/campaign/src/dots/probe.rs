//! Probing a campaign for tricks: openings that do better than the veteran's own.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus as Rng;
use skedaddle_ai::{Probe, Trick};
use skedaddle_rules::dots::{Position, Theatre};
use skedaddle_rules::{Score, Side};

use super::Gambit;
use super::playout::{scores, veterans};

/// The units times turns that may be played through for each side, and the least and the most games.
const BUDGET: u64 = 1_200_000;
const GAMES: (u64, u64) = (500, 6000);
const TRICKS: usize = 3;
/// From so many games up, two standard errors are at least Student's 95% margin.
const FEWEST_CONFIRMING: u64 = 62;
/// The search has seeds far from those that confirm it, which count from 1 as `sim`'s do.
const SEARCH_SEED: u64 = 0x7072_6f62_0000_0000;
/// The games of each opening in a round. A third of the field goes on to the next.
const ROUNDS: [u64; 3] = [4, 12, 36];

/// Races openings that are drawn by chance, and confirms the best on other seeds. It runs on the
/// threads of the pool that it is called in. `effort` is in per cent of the usual, and `progress` is
/// told the per cent that is done.
pub fn probe(
    theatre: &Arc<Theatre>,
    sides: &[Side],
    effort: u64,
    mut progress: impl FnMut(u64),
) -> Probe<Gambit> {
    let (start, roll) = (Position::opening(theatre.clone()), &theatre.roll);
    let size = roll.formations.len() as u64 * u64::from(roll.calendar.turns);
    let allowed = ((BUDGET / size.max(1)).min(GAMES.1) * effort / 100).max(GAMES.0);
    let confirming = (allowed / 5 / (TRICKS as u64 + 1)).max(FEWEST_CONFIRMING);
    let searching = allowed.saturating_sub(confirming * (TRICKS as u64 + 1));
    let mut found = Probe { tricks: Vec::new(), confirming, games: 0 };
    let mut play = |side: Side, field: &[Gambit], seeds: std::ops::Range<u64>| -> Vec<Vec<Score>> {
        let each = field.iter().map(|gambit| {
            let seeds: Vec<u64> = seeds.clone().collect();
            found.games += seeds.len() as u64;
            progress((found.games * 100 / (allowed * sides.len() as u64)).min(99));
            scores(&start, &seeds, |&seed| (seed, veterans(seed, side, gambit)))
        });
        each.collect()
    };
    let mut tricks = Vec::new();
    for &side in sides {
        let withdraws = side == roll.withdrawing;
        let mut rng = Rng::seed_from_u64(SEARCH_SEED + side as u64);
        let mut field: Vec<Gambit> = Vec::new();
        for _ in 0..searching / (ROUNDS[0] * ROUNDS.len() as u64) {
            let gambit = Gambit::by_chance(&start, side, &mut rng);
            field.extend(gambit.filter(|gambit| !field.contains(gambit)));
        }
        let mut first = SEARCH_SEED;
        for games in ROUNDS {
            let total = |scores: &Vec<Score>| {
                scores.iter().map(|score| score.total().thousandths()).sum::<i64>()
            };
            let totals = play(side, &field, first..first + games);
            let mut ranked: Vec<(i64, Gambit)> = totals.iter().map(total).zip(field).collect();
            ranked.sort_by_key(|&(total, _)| if withdraws { -total } else { total });
            ranked.truncate((ranked.len() / 3).max(TRICKS));
            field = ranked.into_iter().map(|(_, gambit)| gambit).collect();
            first += games;
        }
        field.truncate(TRICKS);
        let scores = play(side, &[&field[..], &[Gambit::default()]].concat(), 1..confirming + 1);
        tricks.extend(Trick::confirm(side, withdraws, field, scores));
    }
    tricks.sort_by(|one, other| other.gain.total_cmp(&one.gain));
    Probe { tricks, ..found }
}
